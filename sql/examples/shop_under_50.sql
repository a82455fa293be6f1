-- Books and discs for less than 50 reais, the cheapest first.
SELECT 'book' AS product, title, author AS made_by, price FROM books WHERE price < 50 AND price_unit = 'BRL'
UNION ALL
SELECT 'disc', title, artist, price FROM discs WHERE price < 50 AND price_unit = 'BRL'
ORDER BY price, title;

-- The best price for one unit of each currency on each day, and who offers it.
-- A bank that pays the most is best to sell to; one that asks the least is best to buy from.
WITH unit_rates AS (
    -- "* 1.0" keeps SQLite from dividing whole numbers as integers.
    SELECT date, quoted_in, currency, kind, bank,
           buy * 1.0 / coalesce(per, 1) AS buy,
           sell * 1.0 / coalesce(per, 1) AS sell
    FROM rates
),
ranked AS (
    SELECT unit_rates.*,
           row_number() OVER (market ORDER BY buy DESC NULLS LAST, bank) AS buy_rank,
           row_number() OVER (market ORDER BY sell NULLS LAST, bank) AS sell_rank
    FROM unit_rates
    WINDOW market AS (PARTITION BY date, quoted_in, currency, kind)
)
SELECT date, quoted_in, currency, kind,
       round(max(buy), 6) AS best_buy,
       max(CASE WHEN buy_rank = 1 AND buy IS NOT NULL THEN bank END) AS sell_to,
       round(min(sell), 6) AS best_sell,
       max(CASE WHEN sell_rank = 1 AND sell IS NOT NULL THEN bank END) AS buy_from
FROM ranked
GROUP BY date, quoted_in, currency, kind
ORDER BY date, quoted_in, currency, kind;

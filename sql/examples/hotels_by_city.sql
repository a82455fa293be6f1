-- Every hotel under its region and city, the best first, with its price to the nearest whole unit.
SELECT regions.name AS region,
       cities.name AS city,
       hotels.name AS hotel,
       substr('*****', 1, coalesce(hotels.stars, 0)) AS stars,
       coalesce(hotels.phone, '') AS phone,
       coalesce(hotels.price_unit || ' ' || CAST(round(hotels.price) AS integer), '') AS price
FROM hotels
LEFT JOIN cities ON cities.id = hotels.city_id
LEFT JOIN regions ON regions.id = cities.region_id
ORDER BY regions.name NULLS LAST, cities.name NULLS LAST, hotels.stars DESC NULLS LAST, hotels.name;

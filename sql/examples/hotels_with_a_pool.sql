-- Pages say "piscina", "swimming pool" or "游泳池"; the ontology stores them all as "pool".
SELECT hotels.name AS hotel, hotels.address, hotels.phone
FROM hotels
JOIN hotels_amenities ON hotels_amenities.hotels_id = hotels.id
WHERE hotels_amenities.value = 'pool'
ORDER BY hotels.name;

"""Common units: by dimension, each one's symbol, exact size in SI units, and names in the six languages.

A dimension is spelt as `units.py` spells Pint's, so that the two can be mixed. A name's plural in -s is understood.
"""

UNITS: dict[str, tuple[tuple[str, str, str], ...]] = {
    "mass1": (
        ("kg", "1", "kilo|kilogram|kilogramme|kilogramo|quilo|quilograma|kilogramm|千克|公斤"),
        ("g", "1e-3", "gr|gram|gramme|gramo|grama|gramm|克"),
        ("mg", "1e-6", "milligram|milligramme|miligramo|miligrama|milligramm|毫克"),
        ("µg", "1e-9", "ug|mcg|microgram|微克"),
        ("t", "1000", "tonne|tonnen|metric ton|metric_ton|tonelada|吨|噸|公吨"),
        ("lb", "0.45359237", "pound|libra|磅"),
        ("oz", "0.028349523125", "ounce|onza|onca|unze|unzen|盎司"),
        ("stone", "6.35029318", "st"),
        ("short ton", "907.18474", "short_ton"),
        ("long ton", "1016.0469088", "long_ton"),
        ("斤", "0.5", "市斤"),
    ),
    # Short, long or metric: the word does not say, so it converts to nothing.
    "ton": (("ton", "1", ""),),
    "length1": (
        ("m", "1", "meter|metre|metro|metern|hohenmeter|mts|msnm|masl|米|公尺"),
        ("km", "1000", "kilometer|kilometre|kilometro|quilometro|kilometern|千米|公里"),
        ("cm", "0.01", "centimeter|centimetre|centimetro|zentimeter|厘米|公分"),
        ("mm", "0.001", "millimeter|millimetre|milimetro|毫米"),
        ("µm", "1e-6", "um|micron|micrometer|micrometre|微米"),
        ("in", "0.0254", "\"|''|inch|inches|pulgada|polegada|pouce|zoll|英寸"),
        ("ft", "0.3048", "'|foot|feet|pie|pes|pied|fuss|英尺"),
        ("yd", "0.9144", "yard|yarda|jarda"),
        ("mi", "1609.344", "mile|milla|milha|meile|meilen|英里"),
        ("nmi", "1852", "nautical mile|milla nautica|millas nauticas|seemeilen|海里"),
    ),
    "length2": (
        ("m²", "1", "sq m|sqm|sq mt|sq mtr|sq meter|sq metre|qm|square meter|square metre|metros cuadrados|"
         "metros quadrados|metres carres|quadratmeter|平方米|平米"),
        ("km²", "1e6", "sq km|qkm|square kilometer|square kilometre|kilometros cuadrados|quilometros quadrados|"
         "kilometres carres|quadratkilometer|平方公里|平方千米"),
        ("cm²", "1e-4", "sq cm|平方厘米"),
        ("ha", "1e4", "hectare|hectarea|hektar|公顷"),
        ("ft²", "0.09290304", "sq ft|sqft|sq feet|sq foot|square ft|square foot|square feet|square footage|"
         "pies cuadrados|pes quadrados|pieds carres|平方英尺"),
        ("yd²", "0.83612736", "sq yd|sqyd|sq yard|square yard"),
        ("in²", "0.00064516", "sq in|square inch|square inches"),
        ("mi²", "2589988.110336", "sq mi|square mile"),
        ("acre", "4046.8564224", "英亩"),
        ("亩", "2000/3", ""),
    ),
    "length3": (
        ("l", "1e-3", "lt|ltr|liter|litre|litro|升|公升"),
        ("ml", "1e-6", "milliliter|millilitre|mililitro|毫升"),
        ("cl", "1e-5", "centiliter|centilitre"),
        ("dl", "1e-4", "deciliter|decilitre"),
        ("hl", "0.1", "hectoliter|hectolitre|hektoliter"),
        ("cm³", "1e-6", "cc|ccm"),
        ("m³", "1", "cubic meter|cubic metre|metros cubicos|metres cubes|kubikmeter|立方米"),
        ("ft³", "0.028316846592", "cu ft|cubic feet"),
        ("gal", "0.003785411784", "gallon|us gal|galon|galones|加仑"),
        ("imp gal", "0.00454609", "imperial gallon"),
        ("fl oz", "0.0000295735295625", "fluid ounce"),
    ),
    "time1": (
        ("s", "1", "sec|seg|sek|second|segundo|seconde|sekunde|sekunden|秒"),
        ("ms", "1e-3", "millisecond|毫秒"),
        ("min", "60", "minute|minuto|minuten|分钟|分鐘"),
        ("h", "3600", "hr|hs|hour|hora|heure|std|stunde|stunden|小时|小時|个小时"),
        ("day", "86400", "d|dia|jour|tag|tage|天"),
        ("week", "604800", "wk|semana|semaine|woche|wochen|周"),
        ("month", "2629800", "mes|meses|mois|monat|monate|个月"),
        ("year", "31557600", "yr|ano|ans|jahr|jahre|岁"),
    ),
    # Before speeds, so that "KN" and "Kn" are knots.
    "length1 mass1 time-2": (("kN", "1e3", "kilonewton"),),
    "length1 time-1": (
        ("m/s", "1", "米/秒"),
        ("km/h", "5/18", "kph|kmh|km/hr|公里/小时|千米/小时"),
        ("mph", "0.44704", "mi/h|miles per hour"),
        ("kn", "463/900", "knot|nudo|noeud|knoten"),
    ),
    "temperature1": (
        ("K", "1", "kelvin"),
        ("°C", "1", "c|oc|° c|degc|celsius|degrees celsius|degree_celsius|摄氏度"),
        ("°F", "5/9", "f|° f|degf|fahrenheit|degrees fahrenheit|degree_fahrenheit|华氏度"),
    ),
    "length2 mass1 time-3": (
        ("W", "1", "watt|vatio|瓦"),
        ("mW", "1e-3", "milliwatt"),
        ("kW", "1e3", "kilowatt|千瓦"),
        ("MW", "1e6", "megawatt|兆瓦"),
        ("GW", "1e9", "gigawatt"),
        ("hp", "745.69987158227022", "bhp|horsepower"),
        ("PS", "735.49875", "cv|ch"),
    ),
    "length2 mass1 time-2": (
        ("J", "1", "joule"),
        ("kJ", "1e3", "kilojoule|千焦"),
        ("kcal", "4184", "kilocalorie|千卡"),
        ("Wh", "3600", ""),
        ("mWh", "3.6", ""),
        ("kWh", "3.6e6", "千瓦时"),
        ("MWh", "3.6e9", ""),
        ("GWh", "3.6e12", ""),
    ),
    "time-1": (("Hz", "1", "hertz"), ("kHz", "1e3", ""), ("MHz", "1e6", ""), ("GHz", "1e9", "")),
    "information": (
        ("byte", "1", "B|octet|字节"),
        ("kB", "1e3", "kilobyte|ko"),
        ("MB", "1e6", "megabyte|mo"),
        ("GB", "1e9", "gigabyte|go"),
        ("TB", "1e12", "terabyte"),
        ("KiB", "1024", ""),
        ("MiB", "1048576", ""),
        ("GiB", "1073741824", ""),
    ),
    "proportion": (
        ("%", "1e-2", "percent|per cent|pct|por ciento|por cento|pour cent|prozent|vol.-%|vol-%|vol%|vol %"),
        ("‰", "1e-3", "permille|per mille|promille"),
        ("ppm", "1e-6", ""),
    ),
}  # fmt: skip

# Units only where one is due: "Hotels in SF" states none.
ABBREVIATIONS = {
    **dict.fromkeys(("sf", "s f", "sft", "rsf", "gsf", "usf"), "ft²"),
    **dict.fromkeys(("mt2", "mts2", "metros2", "metros²"), "m²"),
    "ac": "acre",
    "cbm": "m³",
    "cft": "ft³",
    "mth": "month",
    "mths": "month",
    "mos": "month",
}

# Symbols that are a common one in another case. Each has its name, that unit, and its size in that unit.
OTHER_CASES = {
    **dict.fromkeys(("ML", "Ml"), ("megalitres", "ml", "1e9")),
    "Mg": ("megagrams", "mg", "1e9"),
    "Mm": ("megametres", "mm", "1e9"),
    "Ms": ("megaseconds", "ms", "1e9"),
    "mHz": ("millihertz", "MHz", "1e-9"),
    "mw": ("milliwatts", "MW", "1e-9"),
    "mwh": ("milliwatt hours", "MWh", "1e-9"),
    "Kb": ("kilobits", "kB", "1/8"),
    "Mb": ("megabits", "MB", "1/8"),
    "Gb": ("gigabits", "GB", "1/8"),
    "Tb": ("terabits", "TB", "1/8"),
}

# Pint knows the first meaning of each, and pages more often have the second.
TWO_MEANINGS = {
    "hm": "hectometres or metres of ascent",
    "nm": "nanometres or nautical miles",
    "cal": "calories or kilocalories",
    "mt": "millitonnes, metric tons or metres",
    **dict.fromkeys(("Mm2", "Mm²", "Mm3", "Mm³"), "megametres, or millions of metres, raised to that power"),
}

# Where zero lies, in kelvins.
OFFSETS = {"°C": "273.15", "°F": "45967/180"}

"""The parts of schema.org that decide how things are flattened. Every other name is only passed on.

A product's "aggregate rating" is a wrapper, so its "rating value" is the product's; its "review" is another thing.
"""

# Properties that lead to other records, of which nothing is the holder's.
OTHER_THINGS = frozenset({
    "is related to", "is similar to", "is accessory or spare part for", "is consumable for", "review", "reviews",
    "comment", "comments", "breadcrumb", "potential action",
})  # fmt: skip
# Properties that lead to what a page or a review is about.
SUBJECTS = ("main entity", "main entity of page", "item reviewed")
# Properties whose thing only groups some of the holder's properties.
WRAPPERS = frozenset(
    {"address", "geo", "aggregate rating", "review rating", "star rating", "contact point", "nutrition"}
)
# Properties whose thing has the address at which the holder is found.
PLACES = frozenset({"location", "job location"})
VARIANTS = ("has variant", "offers")
# Properties whose things are parts of the holder, and no records of their own.
PARTS = frozenset({*WRAPPERS, *VARIANTS, "price specification", "additional property", "recipe instructions", "step"})
LINK_KEYS = frozenset({
    "url", "same as", "image", "logo", "item", "content url", "thumbnail url", "download url", "has map",
    "main entity of page",
})  # fmt: skip

ADDRESS_KEYS = {
    "street address": "address",
    "address locality": "city",
    "address region": "region",
    "address country": "country",
}

LIST_TYPES = frozenset({"Item List", "Offer Catalog"})
STEP_TYPES = frozenset({"How To Step", "How To Direction", "How To Tip"})
MEDIA_TYPES = frozenset({"Image Object", "Media Object"})
# Things that tell of another of their name, and have an author, a date and a publisher of their own.
ACCOUNTS = frozenset({"Web Page", "Item Page", "Profile Page", "Web Site", "Review", "Video Object"})
# Things that are a value, or belong to the site's frame or its visitors.
NO_RECORDS = frozenset({
    *STEP_TYPES, "How To Section", "Image Object", "Property Value", "Quantitative Value", "Breadcrumb List",
    "Breadcrumb", "Site Navigation Element", "WP Header", "WP Footer", "WP Side Bar", "Comment", "User Comments",
})  # fmt: skip

# Properties that are not what their words suggest, and so fill only an attribute that is named for them.
MISLEADING_KEYS = frozenset({
    "best rating", "worst rating", "rating count", "content rating", "serving size", "door time", "previous start date",
    "price valid until", "low price", "high price", "date modified", "eligible quantity", "eligible region",
    "applicable country",
})  # fmt: skip
# Properties for which a template writes 0 when it has no value.
NEVER_ZERO = frozenset({"rating value", "total time", "number of pages"})

# Price types, in lower case, of what the buyer does not pay.
FORMER_PRICES = frozenset({"list price", "strikethrough price", "msrp", "srp", "minimum advertised price"})

# The UN/CEFACT codes that `unitCode` most often holds.
UNITS = {
    "MGM": "mg", "GRM": "g", "KGM": "kg", "TNE": "t", "ONZ": "oz", "LBR": "lb",
    "MMT": "mm", "CMT": "cm", "MTR": "m", "KMT": "km", "INH": "in", "FOT": "ft", "YRD": "yd", "SMI": "mi",
    "MTK": "m²", "FTK": "ft²", "MTQ": "m³", "CMQ": "cm³", "MLT": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l",
    "G21": "cup", "G24": "tbsp", "G25": "tsp", "OZA": "fl oz", "GLL": "gal",
    "SEC": "s", "MIN": "min", "HUR": "h", "DAY": "days", "WEE": "weeks", "MON": "months", "ANN": "years",
    "CEL": "°C", "FAH": "°F", "WTT": "W", "KWT": "kW", "KWH": "kWh", "VLT": "V", "BHP": "hp", "KMH": "km/h",
    "HM": "mph", "P1": "%", "C62": "", "H87": "", "EA": "",
}  # fmt: skip

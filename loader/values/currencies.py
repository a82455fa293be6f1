"""Currencies by code, sign and name."""

from loader.text import fold

CODES = frozenset(
    """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF
    CLF CLP CNY COP CRC CUC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL
    HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA
    MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB
    RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU
    UZS VES VND VUV WST XAF XAG XAU XCD XCG XDR XOF XPF YER ZAR ZMW ZWG
    ATS BEF BYR CYP DEM EEK ESP FIM FRF GRD HRK IEP ITL LTL LUF LVL MRO MTL NLG PTE SIT SKK SLL VEF ZWL""".split()  # noqa: SIM905
)

_DOLLARS = "USD CAD AUD NZD HKD SGD TWD BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD"
_PESOS = "MXN ARS CLP COP UYU DOP CUP PHP"
# Signs that several currencies share.
_FAMILIES = {
    "$": f"{_DOLLARS} {_PESOS}".split(),
    "dollar": _DOLLARS.split(),
    "peso": _PESOS.split(),
    "¥": ["CNY", "JPY"],
    "元": ["CNY", "TWD", "HKD", "MOP"],
    "£": ["GBP", "EGP", "GIP", "FKP"],
    "kr": ["SEK", "NOK", "DKK", "ISK"],
    "Rs": ["INR", "PKR", "LKR", "NPR", "MUR"],
    "franc": ["CHF", "FRF", "XOF", "XAF", "XPF"],
}
_USUAL = {"元": "CNY", "£": "GBP"}
_USUAL_BY_LANGUAGE = {
    "¥": {"zh": "CNY", "ja": "JPY"},
    "kr": {"sv": "SEK", "da": "DKK", "nb": "NOK", "no": "NOK", "is": "ISK"},
}

_SPELLINGS = {
    "$": "$",
    "dollar": "dollar|dollars|dolar|dolares",
    "peso": "pesos",
    "¥": "¥",
    "元": "元|圆|块|元整",
    "£": "£",
    "kr": "kr|kr.",
    "Rs": "rs|rs.|₨|rupee|rupees",
    "franc": "fr.|franc|francs",
    "USD": "usd|us$|us $|u$s|u$|u.s.$|$us|$ us|us dollar|us dollars|u.s. dollars|us-dollar|美元|美金",
    "EUR": "eur|€|euro|euros|欧元|歐元",
    "GBP": "gbp|gb£|£gb|pounds sterling|sterling|英镑",
    "BRL": "brl|r$|reais",
    "CNY": "cny|rmb|cnh|cn¥|rmb¥|yuan|yuans|renminbi|人民币|元人民币|人民币元",
    "JPY": "jpy|jp¥|yen|円|日元",
    "CHF": "chf|sfr|sfr.|franken|瑞士法郎",
    "CAD": "c$|ca$|can$|cdn$|$ca|$ ca|加元",
    "AUD": "a$|au$|$au|$ au|澳元",
    "NZD": "nz$|$nz",
    "HKD": "hk$|$hk|港元|港币|港幣",
    "SGD": "s$|sg$",
    "TWD": "nt$|新台币|新台幣",
    "MXN": "mx$|mex$|$mx",
    "ARS": "ar$|$ar",
    "CLP": "cl$|clp$",
    "COP": "col$",
    "UYU": "$u|uy$",
    "DOP": "rd$",
    "PEN": "s/|s/.|soles",
    "INR": "inr|₹",
    "KRW": "₩|韩元|원",
    "RUB": "₽|руб|руб.|卢布",
    "PLN": "zl",
    "CZK": "kc",
    "TRY": "₺",
    "UAH": "₴|грн|грн.",
    "KZT": "₸|тг|тг.|тенге",
    "BGN": "лв|лв.",
    "RON": "lei",
    "BYN": "б.р.",
    "RSD": "дин|дин.",
    "GEL": "₾",
    "AZN": "₼",
    "SAR": "ر.س|ر.س.",
    "AED": "د.إ|د.إ.",
    "ILS": "₪",
    "VND": "₫",
    "THB": "฿|บาท",
    "PHP": "₱",
    "NGN": "₦",
    "PYG": "₲",
    "CRC": "₡",
    "IDR": "rp",
    "MYR": "rm",
}
SIGNS = {spelling: currency for currency, spellings in _SPELLINGS.items() for spelling in spellings.split("|")}

# The decimal mark of those who write each sign. The euro is written both ways.
DECIMAL_MARKS = dict.fromkeys(("$", "us$", "c$", "ca$", "a$", "au$", "nz$", "hk$", "£", "¥", "₹", "₩"), ".") | {
    "r$": ",",
    "rp": ",",
}


def currency_of(text: str) -> str | None:
    """The ISO code that the text stands for, or the sign where several currencies share it."""
    return text if text in CODES else SIGNS.get(fold(text))


def shares_sign(currency: str, sign: str) -> bool:
    return currency in _FAMILIES.get(sign, ())


def is_rupee(text: str) -> bool:
    """Whether the text is a currency that is counted in lakhs."""
    return currency_of(text) in ("Rs", "BDT", *_FAMILIES["Rs"])


def resolve(sign: str, stated: str | None, wanted: str | None, language: str | None, region: str | None) -> str:
    """The currency that a shared sign means, given the one that a label states and the one that the ontology wants.

    Where nothing tells, the sign is kept.
    """
    family = _FAMILIES.get(sign)
    if family is None:
        return sign
    local = next((code for code in family if code[:2] == region), None)
    for code in (stated, local, wanted):
        if code in family:
            return str(code)
    # In Spanish with no country, "$" is as likely a peso as a dollar.
    if "USD" in family and language and (region or language != "es" or sign != "$"):
        return "USD"
    return _USUAL.get(sign) or _USUAL_BY_LANGUAGE.get(sign, {}).get(language or "", sign)

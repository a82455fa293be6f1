"""Text into typed values, and the built-in formats. See docs/values.md."""

from loader.values.cells import is_blank
from loader.values.formats import FORMATS, Format
from loader.values.labels import bare_label, states_measure, unit_fits
from loader.values.lists import is_honour, split_list
from loader.values.partial_dates import find_partial_dates, is_partial_date
from loader.values.patterns import Pattern, PatternTimeout, compile_pattern
from loader.values.ranges import ends_of
from loader.values.readers import column_reader, fits, guess_kind
from loader.values.setting import Setting, Witness, check_locale
from loader.values.time_spans import find_time_spans
from loader.values.types import MOMENT_FORMATS, NUMBERS, Kind, Parsed, Refused, Scalar, ValueType
from loader.values.years import years_in
from loader.values.zones import names_zone

__all__ = [
    "FORMATS", "MOMENT_FORMATS", "NUMBERS", "Format", "Kind", "Parsed", "Pattern", "PatternTimeout",
    "Refused", "Scalar", "Setting", "ValueType", "Witness", "bare_label", "check_locale", "column_reader",
    "compile_pattern", "ends_of", "find_partial_dates", "find_time_spans", "fits", "guess_kind", "is_blank",
    "is_honour", "is_partial_date", "names_zone", "split_list", "states_measure", "unit_fits", "years_in",
]  # fmt: skip

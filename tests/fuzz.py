"""Fuzz a parser with atheris, which is not installed with the tests: `python -m tests.fuzz TARGET [LIBFUZZER OPTIONS]`.

Each target builds what is heavy once, and returns the check of one input. A check may raise only the product's own
errors. Keep what it finds as a small case in the tests.
"""

# ruff: noqa: SIM905
import copy
import math
import re
import sys
import tempfile
import tomllib
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

TESTS = Path(__file__).parent
SCRATCH = Path(tempfile.gettempdir(), "ontoload-fuzz")

VALUE_WORDS = (
    "0|1|5|12|31|60|99|250|000|2027|1.250|1,5|9999|.|,| |-|+|/|:|(|)|%|'|\n|e|e-9|e999|x10^|³|½|1/2|$|€|R$|USD|¢|元|"
    "k|m|bn|million|mil|cents|kg|lb|km|ft|in|h|min|°F|st|th|No.|▼|★|*|[1]|n/a|about|三|十|万|亿|点|第|负|年|月|日|下午|"
    "March|mar|Tue|de|T|Z|UTC|+05:30|pm|noon|24:00|10:30|03/04/05|9999-12-31|0001-01-01|yes|✓|x|٣|１|@|www.|.com|"
    "isbn |978|cpf |tel: |in thousands of |per "
).split("|")
CELLS = (
    "|Hotel|Name|Address|Phone|Stars|Rooms|Price|Price (USD)|Distance|City|Services|Total|Hotel Sol|Posada Luna|"
    "<b>Hotel Mar</b>|<a href=/a>El Faro</a>|12 Main Street|Av. Brasil 55|+598 4486 1234|4|★★★|1.250|$80|3 km|Rocha|"
    "wifi, pool|n/a|Phone: 555-0100|Hotel Rio<br>9 High Street|<s>9</s> 7|<img alt=5>|<sup>1</sup>|Source: a guide|2027"
).split("|")
SPANS = ("",) * 9 + (" colspan=2", " rowspan=2", " colspan=9", " rowspan=0", " colspan=0", " hidden", " rowspan=3")
BREAKS = ("<tr>",) * 9 + (
    "<thead><tr>", "<tbody><tr>", "<tfoot><tr>", "<tr hidden>", "<td><table><tr>", "</table>", "<caption>Rocha<tr>",
    "</table><h2>Hotels in Rocha</h2><table><tr>",
)  # fmt: skip
CSS_WORDS = (
    '{|}|;|:|,|(|)|[|]|"|\\|/*|*/|>|+|*|.a|#b|td|h2|:not(|:is(|:has(|:nth-child(|2n+1|::before|@media |@layer |print|'
    "(min-width:|9em|1e999px|.|200%|calc(|url(|display:|none|visibility:|hidden|font:|font-size:|font-weight:|bold|"
    "700|larger|text-decoration:|line-through|!important|²"
).split("|")


class Dice:
    """An input's bytes as choices, for formats that random bytes seldom spell."""

    def __init__(self, data):
        self.left = list(reversed(data))

    def pick(self, choices):
        return choices[self.left.pop() % len(choices) if self.left else 0]

    def text(self, words, most):
        return "".join(self.pick(words) for _ in range(1 + self.pick(range(most))))


def odl():
    """A schema that is read can be bound, described and drawn."""
    from loader.ontology import read_ontology
    from loader.schema import bind, describe
    from loader.schema.diagram.mermaid import as_mermaid
    from loader.schema.diagram.svg import as_svg
    from loader.schema.reader import parse_schema

    vocabulary = read_ontology(["hotels"])

    def check(data):
        model = bind(parse_schema(data.decode(errors="ignore"), "fuzzed.odl"), vocabulary)
        for entity in model.entities.values():
            assert set(entity.key) <= entity.required <= entity.members.keys()
            assert all(link.target in model.entities for link in entity.relationships)
        assert describe(model) and as_svg(model) and as_mermaid(model)

    return check


def values():
    """A value has its declared type, and reads as itself once it is written out. A found format lies in its text."""
    from loader.values import FORMATS, Kind, Parsed, Setting, ValueType, bare_label, column_reader, guess_kind

    types = dict(zip(Kind, (str, int, float, Decimal, bool, date, time, datetime), strict=True))
    kinds, formats = [*Kind, Kind.INTEGER, Kind.DECIMAL, Kind.DATE], list(FORMATS.values())

    def check(data):
        dice = Dice(data)
        kind, unit = dice.pick(kinds), dice.pick((None, None, None, "kg", "EUR", "min", "%", "°C"))
        setting, shape = Setting(language=dice.pick((None, "en", "es", "de", "zh"))), dice.pick(formats)
        label = dice.pick(("", "Size ", "Change ")) and dice.text(VALUE_WORDS, 4)
        cells = [dice.text(VALUE_WORDS, 9).strip() for _ in range(dice.pick((1, 1, 2)))]
        read = column_reader(ValueType(kind), cells, setting, labels=[label, label], unit=unit)
        for text in cells:
            guess_kind(text), bare_label(text), shape.matches(text), shape.fails_check(text)
            assert all(0 <= start < end <= len(text) for start, end in shape.find(text)), text
            if isinstance(found := read(text), Parsed):
                assert type(found.value) is types[kind], (text, found)
                assert kind is not Kind.FLOAT or math.isfinite(found.value), text
                written = format(found.value, "f") if kind is Kind.DECIMAL else str(found.value)
                again = column_reader(ValueType(kind), [written], Setting(locale="en"))(written)
                assert len(written) > 100 or again[0] == found.value, (text, found, again)

    return check


def css():
    """Whatever a style sheet says, a page is read, and it gains no text."""
    from loader.options import Html, Options
    from loader.reading import list_tables

    options = Options()

    def check(data):
        sheet, _, inline = data.decode(errors="ignore").replace("<", "").replace("'", "").partition("~~")
        table = f"<table id=b><tr><th>Hotel<th>Stars<tr><td style='{inline}'>Sol<td class=a>4</table>"
        listed = list_tables(Html(f"<style>{sheet}</style><p class=a style='{inline}'>Rocha</p>{table}"), options)
        cells = {cell for one in listed["tables"] for row in one["rows"] for cell in row}
        assert cells <= {"", "Hotel", "Stars", "Sol", "4"}, cells

    return check


def page():
    """The short cuts of `extract` give what `explain` does, and every row that is seen is accounted for."""
    import loader
    from loader.analysis import analyse
    from loader.options import Html, Options

    model, options = loader.read_model("hotels", "hotels"), Options()

    def check(data):
        found, slowly = (analyse(Html(data), model, options, prefiltered=one).extraction for one in (True, False))
        assert (found.objects, found.rejects) == (slowly.objects, slowly.rejects), data
        assert found.tally.rows_loaded == len(found.objects), data
        assert found.tally.rows_rejected.total() <= sum(one.whole for one in found.rejects), data
        assert found.tally.cells_rejected.total() <= len(found.rejects), data
        return found

    return check


def regions():
    """As `page`, over generated tables. Of a plain one, rows seen = loaded + skipped + rejected."""
    check_page = page()
    header = "<tr><th>Hotel<th>Address<th>Stars<th>Price<tr><td>Hotel Uno<td>1 Main Street<td>3<td>$50"
    values = ["", *CELLS[CELLS.index("Total") :]]  # a row of terms may head tables side by side, or turn one

    def check(data):
        dice = Dice(data)
        plain, rows = dice.pick((False, False, True)), []
        while dice.left and len(rows) < 6:
            if plain:
                rows.append("<tr>" + "".join(f"<td>{dice.pick(values)}" for _ in range(4)))
            else:
                tags = (f"<{dice.pick(('td', 'td', 'th'))}{dice.pick(SPANS)}>" for _ in range(dice.pick(range(6))))
                rows.append(dice.pick(BREAKS) + "".join(tag + dice.pick(CELLS) for tag in tags))
        html = f"<table>{header * (plain or len(data) % 2)}{''.join(rows)}</table>"
        found = check_page(html)
        if plain and found.objects and all(one.table == "1" for one in found.objects):
            assert found.tally.rows_seen == len(rows) + 2, (html, found.tally)

    return check


def rules():
    """A rule file with any setting changed is refused by name, or is listed and applied."""
    from loader.options import Html, Options
    from loader.reading import extract_page
    from loader.rules.folder import RuleFolder
    from loader.rules.lessons import alias_lesson, layout_lesson
    from loader.rules.models import kept_files, overlaid, with_rules
    from loader.rules.rule_files import read_rules

    stored = RuleFolder(TESTS / "rules" / "format-1")
    model, options, layouts = overlaid(stored, kept_files(stored)["goods"]), Options(), stored.names("layouts/*")
    files = {name: stored.toml(name) for name in (*layouts, "keys.toml", "sites.toml")}
    html = Html("<h2>Lamps</h2><table><tr><th>Art.<th>Tag<th>Left<tr><td>Lamp<td>1.250<td>12<tr><td>Gift<td>1<td>1")
    texts = (
        "|Product|urn:goods#Product|urn:goods#stock|name|price|shop|Lamp|Gift|Tag|de_DE|rows|columns|cards|record|"
        "cross|pairs|column|title|cells|section|read|class|discard|keep|taught|none|number|text|figure 9|\0"
    ).split("|")
    settings = (
        "class concept shape field action title needs titles rows header untidy locale record role kind marks length "
        "samples attribute has under key same_as same"
    ).split()

    class Changed(RuleFolder):
        def names(self, pattern):
            return layouts

        def toml(self, name):
            return changed[name] if name in files else super().toml(name)

    def change(table, dice):
        key = dice.pick([*table, *table, *settings])
        old, how = table.get(key), dice.pick(range(8))
        if how < 6 and isinstance(old, list) and old and isinstance(old[0], dict):
            old.append(copy.deepcopy(dice.pick(old))) if how == 5 else change(dice.pick(old), dice)
        elif how == 7:
            table.pop(key, None)
        else:
            text = dice.pick(texts)
            choices = (text, [text], [text, dice.pick(texts)], [], dice.pick((0, 1, -1, 2**62)), True, [{}])
            alike = [one for one in choices if type(one) is type(old)]
            table[key] = dice.pick(alike if alike and how else choices)

    changed, repository = {}, Changed(stored.folder)

    def check(data):
        dice = Dice(data)
        changed.update(copy.deepcopy(files))
        while dice.left:
            change(changed[dice.pick([*layouts * 5, *files])], dice)
        taught = read_rules(repository)
        assert all(lesson.id for lesson in (*map(layout_lesson, taught.layouts), *map(alias_lesson, taught.aliases)))
        found = extract_page(html, with_rules({"": model}, taught), options)
        assert found.tally.rows_loaded == len(found.objects) <= 3, changed

    return check


def _hints(name):
    """Seeds, the words of a dictionary, and the longest input worth trying."""
    if name == "odl":
        grammar = (TESTS.parent / "loader" / "schema" / "odl.lark").read_text(encoding="utf-8")
        seeds = [
            "class Hotel (extent hotels key name) { attribute string name; attribute set<long> rooms; };",
            "class City { relationship set<Hotel> h inverse Hotel::city; }; class Hotel { relationship City city; };",
            "struct A { string<9> city; }; typedef A B; enum E { a, b }; class Hotel { attribute B b; };",
            "module M { const long N = 3; interface I { attribute char name[N]; }; class Hotel : M::I { void f(); }; }",
            "class City (key name) { attribute string name; // concept: none\n}; class Hotel extends City { };",
        ]
        words = "Hotel City Region name price price_unit list< string< decimal unsigned :: //concept:<urn:a> /* */"
        return seeds, [*re.findall(r"/(\w+)\??\\b/", grammar), *words.split()], 240
    if name == "css":
        sheet = "@media (min-width: 9em) { p.a, #b td:not(.c) { font: bold 2em/1 x; display: none !important } }"
        return [f"{sheet}~~font-size: 120%; font-weight: 600"], CSS_WORDS, 160
    if name == "page":
        files = (path.read_text(encoding="utf-8") for path in (TESTS / "match" / "pages").glob("*.toml"))
        return [case["html"] for text in files for case in tomllib.loads(text).values()], CELLS + list(BREAKS), 2000
    return [], [], {"values": 32, "grids": 64, "rules": 30}[name]


def main():
    import atheris

    name, *options = sys.argv[1:]
    seeds, words, longest = _hints(name)
    corpus, dictionary = SCRATCH / f"{name}-corpus", SCRATCH / f"{name}.dict"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    entries = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in [*words, "~~"] if word)
    dictionary.write_text("".join(f'"{entry}"\n' for entry in entries), encoding="utf-8")
    with atheris.instrument_imports(include=["loader"]):
        from loader.errors import OntoloadError

        check = globals()[name]()
        with suppress(OntoloadError):
            check(b"x")  # for the modules that are imported at first use

    def run(data):
        with suppress(OntoloadError):
            check(data)

    defaults = [f"-artifact_prefix={SCRATCH}/{name}-", f"-dict={dictionary}", f"-max_len={longest}", "-len_control=0"]
    atheris.Setup([sys.argv[0], str(corpus), *defaults, "-timeout=20", *options], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

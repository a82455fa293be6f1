"""Fuzz a parser with atheris, which is not installed with the tests: `python -m tests.fuzz TARGET [LIBFUZZER OPTIONS]`.

A target may raise only the product's own errors. Keep what it finds as a small case in tests/test_hostile.py.
"""

import shutil
import sys
import tempfile
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path

TESTS = Path(__file__).parent
SCRATCH = Path(tempfile.gettempdir(), "ontoload-fuzz")


@cache
def _model(name):
    import loader

    return loader.read_model(name, name)


def odl(data):
    import loader

    (SCRATCH / "fuzzed.odl").write_bytes(data)
    loader.read_model("hotels", SCRATCH / "fuzzed.odl")


def values(data):
    from loader.values import FORMATS, Kind, Setting, ValueType, bare_label, column_reader, guess_kind, split_list

    label, *cells = data.decode(errors="ignore").split("|")
    for kind in Kind:
        for unit in (None, "kg"):
            read = column_reader(ValueType(kind), cells, Setting(language="es"), labels=[label, label], unit=unit)
            list(map(read, cells))
    for text in (label, *cells):
        bare_label(text), guess_kind(text), split_list(text)
        for one in FORMATS.values():
            one.matches(text), one.find(text), one.fails_check(text)


def css(data):
    style = data.decode(errors="ignore")
    page(f"<style>{style}</style><h2 class=a>Rocha</h2><table id=b><tr><th>Hotel<tr><td style='{style}'>Sol".encode())


def page(data):
    from loader import Html, Options
    from loader.reading import explain_page, extract_page, list_tables

    html, options = Html(data), Options()
    list_tables(html, options)
    explained = explain_page(html, _model("hotels"), options)
    assert explained["objects"] == len(extract_page(html, _model("hotels"), options).objects)


def rules(data):
    import loader

    folder = SCRATCH / "rules"
    shutil.copytree(TESTS / "rules" / "format-1", folder, dirs_exist_ok=True)
    name = "keys.toml" if b"[[same]]" in data else "layouts/fuzzed.toml"
    (folder / "layouts" / "fuzzed.toml").unlink(missing_ok=True)
    (folder / name).write_bytes(data)
    loader.lessons(folder)
    html = loader.Html("<table><tr><th>Art.<th>Tag<th>Left<tr><td>Lamp<td>1.250<td>12<tr><td>Gift<td>1<td>1</table>")
    for found in loader.read_pages(html, loader.read_model(rules=folder)):
        assert "a fault in ontoload" not in getattr(found, "message", ""), found


def _seeds(target):
    files = (TESTS / "match" / "pages").glob("*.toml")
    pages = [case["html"] for file in files for case in tomllib.loads(file.read_text(encoding="utf-8")).values()]
    return {
        "odl": [path.read_text(encoding="utf-8") for path in (*TESTS.parent.glob("schemas/*"), *TESTS.rglob("*.odl"))],
        "values": ["Weight (in thousands of lb)|1.250,50|$3 million|12 kg|9 March 2015 10:30 UTC|03/04/05|½|三万|yes"],
        "css": ["@media (min-width: 9em) { h2.a, #b td:not(.c) { font: bold 2em/1 x; display: none !important } }"],
        "page": pages,
        "rules": [path.read_text(encoding="utf-8") for path in (TESTS / "rules" / "format-1").rglob("*.toml")],
    }[target]


def main():
    import atheris

    name, *options = sys.argv[1:]
    corpus = SCRATCH / f"{name}-corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(_seeds(name)):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    with atheris.instrument_imports(include=["loader"]):
        import loader.api
        import loader.reading
        import loader.rules.listing
        import loader.schema.declarations

    def run(data):
        with suppress(loader.OntoloadError):
            globals()[name](data)

    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={SCRATCH}/", "-timeout=20", *options], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

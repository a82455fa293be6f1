"""The peers: `python peer.py NAME FOLDER [ARGUMENT]`. Each imports only its own library."""

import json
import sys
import tomllib
from contextlib import suppress
from pathlib import Path


def read_html(pages: list[Path]) -> None:
    import pandas

    for page in pages:
        with suppress(ValueError):  # it has no table
            pandas.read_html(page, flavor="lxml")


def to_sql(pages: list[Path], url: str) -> None:
    import pandas
    import sqlalchemy

    with sqlalchemy.create_engine(f"postgresql+psycopg://{url.partition('://')[2]}").begin() as connection:
        for page in pages:
            for frame in pandas.read_html(page, flavor="lxml", parse_dates=["Released"]):
                frame.to_sql("products", connection, if_exists="append", index=False)


def extruct(pages: list[Path]) -> None:
    from extruct import extract

    for page in pages:
        with suppress(ValueError):  # its JSON-LD is malformed
            extract(page.read_bytes())


def parsel(pages: list[Path], wrapper_file: str) -> None:
    """Prints a line for each record: the first text of each field, or its attribute."""
    from parsel import Selector

    wrapper = tomllib.loads(Path(wrapper_file).read_text(encoding="utf-8"))
    queries = {
        name: f"{field['css']}::attr({field['attribute']})" if "attribute" in field else f"{field['css']} ::text"
        for name, field in wrapper["fields"].items()
    }
    for page in pages:
        whole = Selector(body=page.read_bytes(), type="html")
        for record in whole.css(wrapper["record"]) if "record" in wrapper else [whole]:
            print(json.dumps({name: record.css(query).get("").strip() for name, query in queries.items()}))


if __name__ == "__main__":
    peer, folder, *arguments = sys.argv[1:]
    peers = {function.__name__: function for function in (read_html, to_sql, extruct, parsel)}
    peers[peer](sorted(Path(folder).rglob("*.htm*")), *arguments)

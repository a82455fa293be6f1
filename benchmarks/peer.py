"""The peer: `python peer.py FOLDER [URL]` reads each page with pandas, and with a URL stores its tables."""

import sys
from contextlib import suppress
from pathlib import Path

import pandas


def main(folder: str, url: str | None = None) -> None:
    pages = sorted(Path(folder).rglob("*.htm*"))
    if url is None:
        for page in pages:
            with suppress(ValueError):  # it has no table
                pandas.read_html(page, flavor="lxml")
        return
    import sqlalchemy

    with sqlalchemy.create_engine(f"postgresql+psycopg://{url.partition('://')[2]}").begin() as connection:
        for page in pages:
            for frame in pandas.read_html(page, flavor="lxml", parse_dates=["Released"]):
                frame.to_sql("products", connection, if_exists="append", index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])

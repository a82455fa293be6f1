"""One generated page with very many parts of one shape."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.pages import save, table, word
from benchmarks.shops import card, product

_ROWS = 2  # of each table


class Shape(NamedTuple):
    markup: Callable[[range], str]
    records: int  # of each part


def _tables(parts: range) -> str:
    return "".join(f"<h2>Shelf {word(part)}</h2>{_table(part)}" for part in parts)


def _tab_panes(parts: range) -> str:
    tabs = "".join(f'<li><a href="#pane-{part}">Shelf {word(part)}</a></li>' for part in parts)
    panes = "".join(f'<div class="tab-pane" id="pane-{part}">{_table(part)}</div>' for part in parts)
    return f'<ul class="nav-tabs">{tabs}</ul><div class="tab-content">{panes}</div>'


def _labelled_lines(parts: range) -> str:
    line = "<b>Name:</b> {}<br><b>Price:</b> ${}<br><b>Stock:</b> {}<br>"
    return "".join(line.format(*product(part)) for part in parts)


def _cards(parts: range) -> str:
    return f"<ul>{''.join(map(card, parts))}</ul>"


def _json_items(parts: range) -> str:
    items = [
        {"@type": "Product", "name": name, "offers": {"@type": "Offer", "price": price}}
        for name, price, _ in map(product, parts)
    ]
    data = {"@context": "https://schema.org", "@type": "ItemList", "itemListElement": items}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def _table(part: int) -> str:
    return table(range(part * _ROWS, (part + 1) * _ROWS))


SHAPES = {
    "titled tables": Shape(_tables, _ROWS),
    "tab panes": Shape(_tab_panes, _ROWS),
    "records of labelled lines": Shape(_labelled_lines, 1),
    "cards": Shape(_cards, 1),
    "JSON items": Shape(_json_items, 1),
}


def write(parent: Path, shape: str, count: int) -> Path:
    folder = parent / f"{shape.replace(' ', '-')}-{count}"
    folder.mkdir(exist_ok=True)
    save(folder, 0, f"<h1>Catalogue</h1>{SHAPES[shape].markup(range(count))}")
    return folder

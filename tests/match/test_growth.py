"""Ten times as much on a page takes about ten times the work, counted in steps and not in seconds."""

import json
import sys
from collections import Counter, defaultdict
from copy import copy
from functools import cache

import pytest

import loader
from loader.page.page import Page
from loader.reading import extract_page
from tests import pages

FEW, MANY = 10, 100
CACHED = type(cache(len))
HEADER = "<tr><th>Product</th><th>Price</th><th>Stock</th></tr>"
WRAPPER = """class = "Product"
site = "quay.example"
record = "tr:not([id]):has(td)"
[fields]
name = { column = "Product" }
price = { column = "Price" }
"""


def name(number):
    return "Blend " + "".join("bakedomilu"[int(digit)] for digit in str(number)).title()


def rows(number):
    return "".join(
        f"<tr><td>{name(at)}</td><td>${at}.50</td><td>{at % 9}</td></tr>" for at in (2 * number, 2 * number + 1)
    )


def table(number):
    return f"<table>{HEADER}{rows(number)}</table>"


def card(number):
    return f'<div class="card"><h3>{name(number + 50_000)}</h3><p>Price: ${number}.50</p><p>Stock: {number}</p></div>'


def labelled(number):
    return f"<b>Name:</b> {name(number)}<br><b>Price:</b> ${number}.50<br><b>Stock:</b> {number}<br>"


def item(number):
    return json.dumps({"@type": "Product", "name": name(number), "price": number + 0.5, "stock": number})


def shelf(number):
    return f'{{"products": [{", ".join(item(3 * number + at) for at in range(3))}]}}'


# What holds the parts, one part, and the records in that part.
SHAPES = {
    "titled tables": ("{}", lambda at: f"<h2>Shelf {at}</h2>{table(at)}", 2),
    "untitled tables": ("{}", table, 2),
    "tables beside a column of titles": (
        "<table>{}</table>",
        lambda at: f"<tr><td><b>Shelf {at}</b><br>Open</td><td>{table(at)}</td></tr>",
        2,
    ),
    "tables between cards": ("{}", lambda at: f"<h2>Shelf {at}</h2>{table(at)}{card(2 * at)}{card(2 * at + 1)}", 4),
    "sections that state a currency": (
        f"<table>{HEADER}{{}}</table>",
        lambda at: f"<tr><th colspan=3>{name(at)} (in USD)</th></tr>{rows(at)}",
        2,
    ),
    "labelled lines": ("{}", labelled, 1),
    "cards": ("{}", card, 1),
    "cards with one figure": ("{}", lambda at: f'<div><h3>{name(at)}</h3><span class="price">${at}.50</span></div>', 1),
    "headings": ("{}", lambda at: f"<h2>{name(at)}</h2><p>Price: ${at}.50</p><p>Stock: {at}</p>", 1),
    "nested lists": (
        "<ul>{}</ul>",
        lambda at: f"<li>Shelf {at}<ul><li>{labelled(2 * at)}</li><li>{labelled(2 * at + 1)}</li></ul></li>",
        2,
    ),
    "definitions": ("{}", lambda at: f"<dl><dt>Name<dd>{name(at)}<dt>Price<dd>${at}.50<dt>Stock<dd>{at}</dl>", 1),
    "JSON-LD items": ("{}", lambda at: f'<script type="application/ld+json">{item(at)}</script>', 1),
    "JSON arrays": ('<script type="application/json">{{"shelves": [{}{{}}]}}</script>', lambda at: f"{shelf(at)},", 3),
}


def read(body, model):
    html = loader.Html(f"<h1>Products</h1>{body}", source="page.html", url="https://quay.example/")
    return extract_page(html, model, loader.Options()).objects


class Tally:
    steps = 0

    def count(self, _frame, _event, _value):
        self.steps += 1


def steps_of(action):
    """Its result, and how many calls and lines each function has run for it."""
    tallies = defaultdict(Tally)

    def count(frame, _event, _value):
        tally = tallies[frame.f_code.co_qualname]
        tally.steps += 1
        return tally.count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        result = action()
    finally:
        sys.settrace(earlier)
    return result, Counter({function: tally.steps for function, tally in tallies.items()})


def forget_texts():
    """What earlier pages have left in the caches would lower one count and not the other."""
    for module in [module for path, module in sys.modules.items() if path.startswith("loader.")]:
        for member in vars(module).values():
            if isinstance(member, CACHED) and member.cache_info().currsize > FEW:
                member.cache_clear()


def assert_in_step(holder, part, records=None, model=None):
    def work(count):
        forget_texts()
        fresh = copy(model or pages.model("goods"))
        first, body = (holder.format("".join(map(part, at))) for at in (range(3), range(1000, 1000 + count)))
        read(first, fresh)  # so that what is done only once is in neither count
        objects, steps = steps_of(lambda: read(body, fresh))
        assert records is None or len(objects) == records * count
        return steps

    few, many = work(FEW), work(MANY)
    assert many.total() <= 12 * few.total()
    # At this size a quadratic step is still a small part of the whole, but it has grown a hundredfold.
    steep = {function for function in few if many[function] > max(40 * few[function], MANY**2)}
    assert not steep


@pytest.mark.parametrize("shape", SHAPES)
def test_the_work_grows_in_step_with_the_page(shape):
    assert_in_step(*SHAPES[shape])


def test_and_with_the_labels_in_one_line():
    assert_in_step("{}", lambda at: labelled(at).replace("<br>", " "))


def test_and_with_the_prices_in_pieces_in_one_line():
    assert_in_step("<p>Price: {}</p>", lambda at: f"<i class=a>$</i><i class=b>{at}</i><i class=c>50</i> ")


@pytest.mark.parametrize(
    ("setting", "holder", "part", "records"),
    [
        ("", "<table>{}</table>", lambda at: HEADER + rows(at), 2),
        ('discover = ["stock"]\n', "{}", lambda at: table(at) + table(at + 5000).replace("<tr>", "<tr id=x>"), 4),
    ],
    ids=["whose header recurs", "that leaves tables to the ordinary reading"],
)
def test_and_with_the_rows_under_a_wrapper(setting, holder, part, records, tmp_path):
    (tmp_path / "wrappers").mkdir()
    (tmp_path / "wrappers" / "quay.toml").write_text(setting + WRAPPER, encoding="utf-8")
    model = loader.read_model(pages.MODELS / "goods.ttl", pages.MODELS / "goods.odl", rules=tmp_path)
    assert_in_step(holder, part, records, model)


class Searched:
    """A tree that counts how often it is searched, since each search reads all of it in one step."""

    def __init__(self, tree):
        self._tree, self.searches = tree, 0

    def __getattr__(self, method):
        self.searches += method.startswith("css")
        return getattr(self._tree, method)


@pytest.mark.parametrize("tie", ['id="pane-{}"', 'aria-labelledby="tab-{}"'])
def test_the_page_is_not_searched_for_the_tab_of_each_pane(tie):
    tabs = "".join(f'<a id="tab-{at}" href="#pane-{at}">Shelf {at}</a>' for at in range(MANY))
    page = Page(tabs + "".join(f'<div role="tabpanel" {tie.format(at)}>{table(at)}</div>' for at in range(MANY)))
    tree = page.document.tree = Searched(page.document.tree)
    labels = [list(page.document.labels_of(one.node)) for one in page.tables]
    assert labels == [[f"Shelf {at}"] for at in range(MANY)]
    assert tree.searches == 1

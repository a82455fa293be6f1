"""A generated shop: pages of one product, listings of cards, and a wrapper for those."""

import json
import random
from pathlib import Path

from benchmarks.pages import save, word

_CARDS = 24  # of a listing
_WRAPPER = """\
class = "Product"
record = "li.card"

[fields]
name = { css = "h3" }
price = { css = ".price" }
stock = { css = ".stock" }
"""


def write_products(parent: Path, pages: int) -> Path:
    """Each has its product in its text and in JSON-LD, a description and a few related items."""
    folder = parent / f"products-{pages}"
    folder.mkdir(exist_ok=True)
    for page in range(pages):
        chance = random.Random(page)
        name, price, stock = product(page)
        offer = {"@type": "Offer", "price": price, "priceCurrency": "USD"}
        data = {"@context": "https://schema.org", "@type": "Product", "name": name, "offers": offer}
        prose = "".join(f"<p>{_words(chance, 60)}.</p>" for _ in range(8))
        related = "".join(card(pages + chance.randrange(5000)) for _ in range(6))
        main = (
            f'<script type="application/ld+json">{json.dumps(data)}</script>'
            f'<div class="product"><h1>{name}</h1><p class="price">${price}</p><p>Stock: {stock}</p>{prose}</div>'
            f'<section class="related"><h2>You may also like</h2><ul>{related}</ul></section>'
        )
        save(folder, page, _framed(main, chance))
    return folder


def write_listings(parent: Path, pages: int) -> Path:
    folder = parent / f"listings-{pages}"
    folder.mkdir(exist_ok=True)
    for page in range(pages):
        cards = "".join(map(card, range(page * _CARDS, (page + 1) * _CARDS)))
        save(folder, page, _framed(f"<h1>Catalogue</h1><ul>{cards}</ul>", random.Random(page)))
    return folder


def write_wrapper(folder: Path) -> Path:
    path = folder / "listings.toml"
    path.write_text(_WRAPPER, encoding="utf-8")
    return path


def product(number: int) -> tuple[str, str, int]:
    """Its name, price and stock."""
    return f"{word(number)} {word(number % 997)}", f"{(number * 7919 % 99_900 + 100) / 100:.2f}", number * 31 % 900


def card(number: int) -> str:
    name, price, stock = product(number)
    return (
        f'<li class="card"><img src="/pictures/{number}.jpg" alt=""><h3><a href="/items/{number}">{name}</a></h3>'
        f'<p>Price: <span class="price">${price}</span></p><p>Stock: <span class="stock">{stock}</span></p></li>\n'
    )


def _framed(main: str, chance: random.Random) -> str:
    """With about 70 kB of style, menus and script. Only the script differs from page to page."""
    rules = "".join(f".{word(number)} a{{margin:{number % 9}px;color:#333}}\n" for number in range(300))
    rules += ".card h3{font-size:20px}.price{font-weight:bold}.menu .closed{display:none}"
    script = f"<script>window.state = '{_words(chance, 3000)}';</script>"
    header, footer = "".join(map(_menu, range(12))), "".join(map(_menu, range(12, 16)))
    body = f"<header><nav>{header}</nav></header><main>{main}</main><footer>{footer}</footer>"
    return f"<style>{rules}</style>{body}{script}"


def _menu(number: int) -> str:
    names = map(word, range(number * 25, number * 25 + 25))
    links = "".join(f'<li class="menu-item"><a class="menu-link" href="/c/{name}">{name}</a></li>\n' for name in names)
    return f'<div class="menu"><span>{word(9000 + number)}</span><ul>{links}</ul></div>'


def _words(chance: random.Random, count: int) -> str:
    return " ".join(word(chance.randrange(5000)).lower() for _ in range(count))

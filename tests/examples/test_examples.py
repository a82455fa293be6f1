"""Each bundled example gives exactly the rows that its pages show, and each example query gives its answer."""

from functools import cache
from pathlib import Path

import pytest

import loader
from loader.ontology import read_ontology
from loader.sources import read_list

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
QUERIES = ROOT / "sql" / "examples"
DAY = "2027-03-15"


@cache
def model(domain):
    return loader.read_model(domain, domain)


@pytest.fixture
def load(db):
    def run(domain, sources=None, **values):
        summary = loader.load(sources or EXAMPLES / domain, model(domain), db, options=loader.Options(values=values))
        assert not summary.failures
        assert not summary.tally.rows_rejected and not summary.tally.cells_rejected
        return summary

    return run


@pytest.fixture
def load_banks(load):
    return lambda: load("rates", read_list(str(EXAMPLES / "rates" / "banks.csv")))


@pytest.fixture
def answer(rows):
    return lambda name: rows((QUERIES / f"{name}.sql").read_text(encoding="utf-8"))


@pytest.fixture
def lines(rows):
    """The rows of a query as sorted text, with "-" for NULL, so that a failure shows the cell that differs."""
    return lambda sql: sorted(" | ".join(map(_text, row)) for row in rows(sql))


def _text(value):
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


@pytest.mark.parametrize("domain", ["hotels", "rates", "shop", "branches"])
def test_a_bundled_model_has_no_warning(domain):
    assert model(domain).warnings == read_ontology([domain]).warnings == ()


def test_hotels(load, lines):
    load("hotels")
    assert lines(
        "SELECT h.name, address, c.name, phone, stars, rooms, price, price_unit"
        " FROM hotels h LEFT JOIN cities c ON c.id = h.city_id"
    ) == [
        "Albergue da Tainha | Servidão dos Coqueiros, 58 | Florianópolis | - | - | - | 89.9 | BRL",
        "Hostería Las Toninas | Calle 24 esq. 27 | Punta del Este | 4244 0130 | 3 | - | - | -",
        "Hotel Brisa Mansa | Av. Gorlero 815 | Punta del Este | 4244 0101 | 4 | 64 | 185 | USD",
        "Hotel Faro Viejo | Av. Solari 1140 | La Paloma | 4479 0144 | 3 | 32 | 3400 | UYU",
        "Hotel Ponte Serena | Av. Beira-Mar Norte, 2200 | Florianópolis | (48) 3555-0142 | 5 | - | 1150 | BRL",
        "Posada del Aljibe Azul | Calle Real 170 | Colonia del Sacramento | - | 3 | 14 | 95 | USD",
        "Posada del Ñandú | Ruta 10 km 222 | La Paloma | - | 2 | - | - | -",  # it has only a fax
        "Pousada Maré de Lua | Rua das Gaivotas, 410 | Florianópolis | (48) 3555-0110 | 3 | - | 320 | BRL",
        "The Lobos Lookout | Rambla Artigas 302 | Punta del Este | - | 5 | 112 | 340 | USD",
        "听橹宾馆 | 平江路215号 | Suzhou | 0512-65550115 | 4 | 98 | 620 | CNY",
        "柳荫湖畔饭店 | 北山街128号 | Hangzhou | 0571-85550101 | 5 | 286 | 1280 | CNY",
        "桂雨客栈 | 满觉陇路36号 | Hangzhou | 0571-85550136 | 3 | 24 | 360 | CNY",
    ]
    assert lines(
        "SELECT name, email, website, distance FROM hotels"
        " WHERE coalesce(email, website) IS NOT NULL OR distance IS NOT NULL"
    ) == [
        "Hotel Brisa Mansa | stay@brisamansa.example.com | - | -",
        "Hotel Faro Viejo | reservas@faroviejo.example.com | https://faroviejo.example.com/ | 0.6",
        "The Lobos Lookout | desk@lobos.example.com | - | -",
    ]
    amenities = {
        "Albergue da Tainha": ["Wi-Fi", "laundry"],
        "Hotel Faro Viejo": ["breakfast", "parking", "pool"],
        "Hotel Ponte Serena": ["gym", "parking", "restaurant"],
        "Pousada Maré de Lua": ["Wi-Fi", "breakfast", "pool"],
    }
    assert lines("SELECT name, value FROM hotels JOIN hotels_amenities ON hotels_id = hotels.id") == [
        f"{hotel} | {amenity}" for hotel, offered in amenities.items() for amenity in offered
    ]


def test_hotel_places_and_the_demo_query(load, lines, answer):
    summary = load("hotels")
    assert lines("SELECT c.name, r.name FROM regions r LEFT JOIN cities c ON r.id = c.region_id") == [
        "Colonia del Sacramento | Colonia",
        "Florianópolis | Santa Catarina",
        "Hangzhou | Zhejiang",
        "La Paloma | Rocha",
        "Punta del Este | Maldonado",
        "Suzhou | Jiangsu",
    ]
    assert not summary.conflicts and not summary.warnings
    listed = answer("hotels_by_city")
    assert len(listed) == 12
    assert listed[2:5] == [
        ("Maldonado", "Punta del Este", "The Lobos Lookout", "*****", "", "USD 340"),
        ("Maldonado", "Punta del Este", "Hotel Brisa Mansa", "****", "4244 0101", "USD 185"),
        ("Maldonado", "Punta del Este", "Hostería Las Toninas", "***", "4244 0130", ""),
    ]


def test_hotel_queries(load, answer):
    load("hotels")
    assert answer("hotels_on_several_pages") == [("Hotel Brisa Mansa", 2), ("Hotel Faro Viejo", 2)]
    assert answer("hotels_with_a_pool") == [
        ("Hotel Faro Viejo", "Av. Solari 1140", "4479 0144"),
        ("Pousada Maré de Lua", "Rua das Gaivotas, 410", "(48) 3555-0110"),
    ]


RATES = {
    "Banco del Estuario": [
        "cash | BRL | 1 | 6.7 | 8.4 | UYU",
        "cash | EUR | 1 | 42.35 | 47.2 | UYU",
        "cash | JPY | 100 | 25.4 | 28.9 | UYU",
        "cash | USD | 1 | 39.1 | 41.5 | UYU",
        "transfer | EUR | 1 | 43.1 | 46.3 | UYU",
        "transfer | USD | 1 | 39.65 | 40.95 | UYU",
    ],
    "Gaviota Exchange": [
        "cash | BRL | - | 6.85 | - | UYU",
        "cash | EUR | - | 42.1 | 46.85 | UYU",
        "cash | GBP | - | 49 | 55.25 | UYU",
        "cash | JPY | - | 0.2575 | 0.295 | UYU",
        "cash | USD | - | 39.3 | 41.7 | UYU",
    ],
    "Qinglan Bank": [
        "cash | EUR | 100 | 757.12 | 789.69 | CNY",
        "cash | HKD | 100 | 90.39 | 91.55 | CNY",
        "cash | USD | 100 | 704.47 | 713.9 | CNY",
        "transfer | EUR | 100 | 781.4 | 787.16 | CNY",
        "transfer | HKD | 100 | 91.12 | 91.48 | CNY",
        "transfer | USD | 100 | 710.25 | 713.26 | CNY",
    ],
}


@pytest.mark.parametrize("bank", RATES)
def test_rates(load_banks, lines, bank):
    load_banks()
    found = lines(f"SELECT date, kind, currency, per, buy, sell, quoted_in FROM rates WHERE bank = '{bank}'")
    assert found == [f"{DAY} | {rate}" for rate in RATES[bank]]


def test_best_rates_are_for_one_unit(load_banks, answer):
    load_banks()
    bank, bureau = "Banco del Estuario", "Gaviota Exchange"
    assert [row[2:] for row in answer("best_rates") if row[:2] == (DAY, "UYU")] == [
        ("BRL", "cash", 6.85, bureau, 8.4, bank),
        ("EUR", "cash", 42.35, bank, 46.85, bureau),
        ("EUR", "transfer", 43.1, bank, 46.3, bank),
        ("GBP", "cash", 49, bureau, 55.25, bureau),
        ("JPY", "cash", 0.2575, bureau, 0.289, bank),
        ("USD", "cash", 39.3, bureau, 41.5, bank),
        ("USD", "transfer", 39.65, bank, 40.95, bank),
    ]


def test_a_daily_load_of_one_page_keeps_every_day(db, rows, tmp_path):
    text = (EXAMPLES / "rates" / "gaviota-exchange.html").read_text(encoding="utf-8")
    page = tmp_path / "today.html"
    options = loader.Options(values={"bank": "Gaviota Exchange", "kind": "standard"})
    for day, price in [(15, "39.30"), (16, "39.45")]:
        page.write_text(text.replace("15 March", f"{day} March").replace("39.30", price), encoding="utf-8")
        loader.load(page, model("rates"), db, options=options, policy=loader.Policy(snapshot=f"2027-03-{day}"))
    assert rows("SELECT date, kind, buy FROM rates WHERE currency = 'USD' ORDER BY date") == [
        ("2027-03-15", "standard", 39.3),
        ("2027-03-16", "standard", 39.45),
    ]


def test_shop(load, lines, answer):
    load("shop", shop="Livraria Sabiá")
    assert lines("SELECT shop, price_unit FROM books UNION SELECT shop, price_unit FROM discs") == [
        "Livraria Sabiá | BRL"
    ]
    assert lines("SELECT title, author, publisher, year, pages, isbn, price FROM books") == [
        "Atlas das Aves do Litoral | Otávio de Brum | Restinga | - | - | 978-65-00-00102-0 | 1090",
        "Cartas da Serra | Lúcia Amarante | Restinga | 2021 | 208 | 978-65-00-00103-7 | 39.5",
        "Dicionário do Falar Ilhéu | Bento Sarmento | Maré Cheia | 1968 | 1120 | - | 120",
        "O Farol e a Neblina | Irene Valadares | Maré Cheia | - | - | 978-65-00-00101-3 | 44.9",
    ]
    # A keyword in a title picks the class, but one attribute's cell gives no value to another.
    assert lines("SELECT title, artist, label, year, medium, barcode, price FROM discs") == [
        "Ao Vivo no Trapiche | Banda Tarrafa | - | 2019 | DVD | 7890000100014 | 45",
        "Choros de Varanda (CD) | Trio Quintal | Ipê Roxo | - | - | - | 32",
        "Noite de Vento Sul (Vinil) | Banda Tarrafa | Ipê Roxo | - | - | - | 149.9",
        "Valsas de Inverno | Trio Quintal | - | 2023 | vinyl | 7890000100021 | 139",
    ]
    assert answer("shop_under_50") == [
        ("disc", "Choros de Varanda (CD)", "Trio Quintal", 32),
        ("book", "Cartas da Serra", "Lúcia Amarante", 39.5),
        ("book", "O Farol e a Neblina", "Irene Valadares", 44.9),
        ("disc", "Ao Vivo no Trapiche", "Banda Tarrafa", 45),
    ]


def test_branches(load, lines, answer):
    load("branches", company="Ferragens Araucária")
    assert lines("SELECT name, kind, address, city, state, cep FROM branches") == [
        "Batel | store | Av. do Batel, 1500 | Curitiba | PR | 80420-090",
        "Interior Paulista | warehouse | Estrada dos Amarais, 3100 | Campinas | SP | 13067-170",
        "Moinhos | store | Rua Padre Chagas, 88 | Porto Alegre | RS | 90570-080",
        "Norte Catarinense | warehouse | Rodovia BR-101, km 42 | Joinville | SC | 89219-500",
        "Trindade | store | Rua Lauro Linhares, 720 | Florianópolis | SC | 88036-001",
    ]
    assert lines("SELECT name, phone, cnpj, opens, closes FROM branches") == [
        "Batel | (41) 3555-0110 | 11.222.333/0002-62 | 08:30:00 | 19:00:00",
        "Interior Paulista | (19) 3555-0150 | 11.222.333/0006-96 | 07:15:00 | -",
        "Moinhos | (51) 3555-0130 | 11.222.333/0004-24 | 10:00:00 | 20:00:00",
        "Norte Catarinense | (47) 3555-0140 | 11.222.333/0005-05 | 06:00:00 | -",
        "Trindade | (48) 3555-0120 | 11.222.333/0003-43 | 09:00:00 | 18:30:00",
    ]
    # The footer's address is the company's, not a branch's.
    assert lines("SELECT DISTINCT company, district, email, hours FROM branches") == ["Ferragens Araucária | - | - | -"]
    assert answer("branches_open_early") == [
        ("Norte Catarinense", "warehouse", "Joinville", "SC", "06:00:00"),
        ("Interior Paulista", "warehouse", "Campinas", "SP", "07:15:00"),
        ("Batel", "store", "Curitiba", "PR", "08:30:00"),
    ]

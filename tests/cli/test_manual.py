"""The manual's examples, run as they are written."""

import re
import shlex
from types import SimpleNamespace

from loader.cli.arguments import COMMANDS, command_parser
from tests.cli.reference import PAGE, reference
from tests.commands import ontoload, save, table


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE.with_name(page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "regenerate it: python -m tests.cli.reference"


def test_every_option_has_help():
    assert [action.dest for name in COMMANDS for action in command_parser(name)._actions if not action.help] == []


def test_the_api_examples():
    names = {}
    for example in blocks("api.md", "python"):
        exec(example, names)
    url, html = "https://guide.example/", names["html"]
    assert len(list(names["parse"](SimpleNamespace(text=html, url=url)))) == 2
    tab = SimpleNamespace(goto=lambda url, wait_until: None, content=lambda: html)
    assert names["load_rendered"](tab, [url, url + "2"]).sources == {"loaded": 2}


def banks(site):
    (listed,) = blocks("loading.md", "csv")
    save("banks.csv", re.sub(r"https://\w+\.example", site.url(""), listed))

    def publish(sur, harbour):
        site.route("/cotizaciones", table(f"Dólar|38,50|{sur}", "Euro|41,00|45,00", header="Moneda|Compra|Venta"))
        site.route("/rates", table(f"US Dollar|38.00|{harbour}", "Euro|41.50|44.50", header="Currency|We buy|We sell"))

    return publish


def test_a_daily_load_of_several_banks_keeps_every_day(site, db, rows):
    publish = banks(site)
    command = blocks("loading.md", "sh")[0].partition("ontoload")[2].replace("\\\n", "")
    for day, sur, harbour in [
        (4, "40,50", "41.00"),
        (5, "40,75", "41.00"),
        (6, "4,10", "40.50"),
        (6, "41,00", "40.50"),
    ]:
        publish(sur, harbour)
        ran = ontoload(*shlex.split(command.replace("$day", f"2027-01-0{day}")), "--db", db, "--delay", "0")
        assert (ran.code, ran.err) == (0, "")
    assert rows(blocks("loading.md", "sql")[0]) == [
        ("2027-01-04", "Banco del Sur", 40.5, None),
        ("2027-01-04", "Harbour Exchange", 41, None),
        ("2027-01-05", "Banco del Sur", 40.75, 0.25),
        ("2027-01-05", "Harbour Exchange", 41, 0),
        ("2027-01-06", "Banco del Sur", 41, 0.25),
        ("2027-01-06", "Harbour Exchange", 40.5, -0.5),
    ]
    assert rows("select count(*) from rates") == [(12,)]


def test_the_settings_example(site):
    banks(site)("40,50", "41.00")
    save("ontoload.toml", blocks("loading.md", "toml")[0])
    ran = ontoload("load", "--json", "--set", "date=2027-01-04", "--delay", "0")
    assert ran.json["changes"]["rates"]["added"] == 4


def test_the_manual_has_every_key_of_the_summary(load):
    save("a.html", table("Rope|4.50", "Hook|1.20"))
    load("a.html", "--set", "shop=North")
    counts = load("a.html", save("b.html", "<p>Closed"), "--json").json
    assert (counts["empty"], counts["warnings"]["unset"]) == ({"sources": 1, "first": ["b.html"]}, 1)
    said = set(re.findall(r"`(\w+)`", PAGE.with_name("loading.md").read_text(encoding="utf-8")))
    assert {*counts, *counts["reasons"], *counts["empty"], "unset"} <= said

"""A next link that gives an earlier page or an empty one, under an address that is new, may hide the rest of a list."""

import pytest

from tests.commands import table
from tests.run.test_follow import details, linked, onward
from tests.webserver import Reply, redirect

PAGES = [["Rope|1", "Hook|2", "Tar|3"], ["Nail|3", "Lamp|4", "Wax|5"], ["Pump|5"]]


def publish(site, paths, pages=PAGES):
    """Each page leads to the next path, if there is one. Gives the first's URL."""
    for number, (path, records) in enumerate(zip(paths, pages, strict=False)):
        site.route(path, table(*records, after="".join(map(onward, paths[number + 1 : number + 2]))))
    return site.url(paths[0])


@pytest.mark.parametrize("stand_in", [redirect("/list"), redirect("/list?page=2"), table(*PAGES[0]), table(*PAGES[1])])
@pytest.mark.parametrize("address", ["/list?p=3", "/list?sort=1&p=3"])
def test_the_pages_behind_it_stay(site, load, prices, stand_in, address):
    second = "/list?page=2" + "&sort=1" * ("sort" in address)
    site.route("/list?page=2", table(*PAGES[1]))
    load(publish(site, ["/list", second, "/list?page=3"]), "--follow")
    start = publish(site, ["/list", second, address], PAGES[:2])
    site.route(address, stand_in)
    for _ in range(2):
        ran = load(start, "--follow")
        assert (ran.code, "only repeats an earlier page" in ran.err, len(prices())) == (1, True, 7)
    assert (load(start, "--follow", "--allow-withdrawal").code, len(prices())) == (0, 6)


@pytest.mark.parametrize("empty", [table(), "<p>No results found.</p>"])
def test_so_too_behind_an_empty_page(site, load, prices, empty):
    load(publish(site, ["/list", "/list?page=2", "/list?page=3"]), "--follow")
    for address in ("/list?p=3", "/list?p=3", "/list?after=wax"):
        site.route(address, empty)
        start = publish(site, ["/list", "/list?page=2", address], PAGES[:2])
        ran = load(start, "--follow")
        assert (ran.code, f"{address} has no record" in ran.err, len(prices())) == (1, True, 7)
    assert (load(start, "--follow", "--allow-withdrawal").code, len(prices())) == (0, 6)
    assert load(start, "--follow").code == 0


def test_a_list_that_always_ends_with_an_empty_page_may_move_and_shrink(site, load, prices):
    for key in ("page", "p"):
        paths = ["/list", *(f"/list?{key}={number}" for number in (2, 3, 4))]
        site.route(paths[3], table())
        assert load(publish(site, paths), "--follow").code == 0
    site.route(paths[2], table())
    ran = load(publish(site, paths[:3], [PAGES[0], ["Nail|3", "Lamp|4", "Pump|5"]]), "--follow")
    assert (ran.code, len(prices())) == (0, 6)


def test_so_too_if_the_first_page_has_changed_meanwhile(site, load, prices):
    load(publish(site, ["/list", "/list?page=2", "/list?page=3"]), "--follow")
    start = publish(site, ["/list", "/list?page=2", "/list?p=3"], PAGES[:2])
    site.route("/list?p=3", redirect("/list"))
    link = onward("/list?page=2")
    site.route("/list", table(*PAGES[0], after=link), table("Oar|9", *PAGES[0], after=link))
    assert (load(start, "--follow").code, len(prices())) == (1, 7)


def test_a_list_that_always_ends_so_may_move_its_pages_and_lose_records(site, load, prices):
    site.route("/item/Buoy", details("Buoy", 4))
    site.route("/item/Mast", Reply(status=404))
    first = [*PAGES[0], linked("Buoy", to="/item/Buoy"), linked("Mast", to="/item/Mast")]
    for end in ("/list?page=4", "/list?p=4"):
        site.route(end, redirect("/list"))
    load(publish(site, ["/list", "/list?page=2", "/list?page=3", "/list?page=4"], [first, *PAGES[1:]]), "--follow")
    assert len(prices()) == 9
    ran = load(publish(site, ["/list", "/list?p=2", "/list?p=3", "/list?p=4"]), "--follow")
    assert (ran.code, len(prices())) == (0, 7)


def test_a_link_that_names_the_first_page_is_the_lists_own_end(site, load, prices):
    load(publish(site, ["/list", "/list?page=2", "/list?page=3"]), "--follow")
    site.route("/list?page=1", redirect("/list"))
    ran = load(publish(site, ["/list", "/list?page=2", "/list?page=1"], PAGES[:2]), "--follow")
    assert (ran.code, len(prices())) == (0, 6)

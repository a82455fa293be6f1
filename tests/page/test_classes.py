"""Cell text under the conventional classes of CSS frameworks, with no style sheet."""

import pytest

from loader.page.page import Page


def cell(html, classes=""):
    return Page(f"<table><tr><td class='{classes}'>{html}</table>").tables[0].rows[0].cells[0]


def listed(table):
    return [entry.strip() for line in table.strip().splitlines() for entry in line.split(" | ")]


def badged(text):
    return text.replace("[", "<span class='badge bg-info'>").replace("]", "</span>")


@pytest.mark.parametrize(
    "classes",
    listed("""
    d-md-none | d-inline d-lg-none | d-none d-sm-inline d-xl-none | d-none d-xxl-inline | d-none d-print-inline
    visible-xs | visible-sm-inline visible-md-inline | hidden-lg | visible-phone | hidden-md-up | visible-print
    md:hidden | lg:hidden block | hidden 2xl:inline | hidden sm:inline lg:hidden | hidden hover:block | md:!hidden
    is-hidden-tablet | is-hidden-desktop | is-sr-only | show-for-small-only | hide-for-medium | hide-for-large
    show-for-sr | app-visually-hidden | u-sr-only | screen-reader-text | sr-only focus:not-sr-only | md:sr-only
    d-md-none collapse
    """),
)
def test_what_a_desktop_window_does_not_show(classes):
    assert cell(f"a<span class='{classes}'>b</span>").text == "a"


@pytest.mark.parametrize(
    "classes",
    listed("""
    d-none d-md-inline | d-md-inline d-none | d-xxl-none | d-print-none | d-block d-md-inline | hidden-xs | visible-lg
    visible-lg visible-md | hidden-md-down | hidden md:inline | max-md:hidden | 2xl:hidden | print:hidden
    inline-block | sr-only md:not-sr-only | not-sr-only | is-hidden-mobile | is-hidden-touch | is-hidden-tablet-only
    show-for-medium | show-for-large | hide-for-small-only | overflow-hidden | blocked | tagline | rounded-pill
    """),
)
def test_what_it_shows_in_line(classes):
    assert cell(f"A<span class='{classes}'>B</span>").text == "AB"


@pytest.mark.parametrize(
    "classes", listed("d-block | block | d-flex | is-block | d-none d-md-block | hidden md:block | visible-lg-block")
)
def test_a_block_class_makes_a_line(classes):
    assert cell(f"a<span class='{classes}'>b</span>c").text == "a\nb\nc"


def test_a_flex_column_stacks_its_elements():
    inner = "<span>a<b>b</b></span><span>c</span>"
    assert cell(inner, "flex flex-col").text == cell(f"<div class='d-flex flex-column'>{inner}</div>").text == "ab\nc"
    assert cell(inner, "flex flex-col md:flex-row").text == "abc"


def test_the_pages_own_style_outranks_a_plain_class():
    assert cell("<style>.block {display: inline}</style>a<span class=block>b</span>").text == "ab"


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("[Flu jab] [Travel clinic]", ["Flu jab", "Travel clinic"]),
        ("[red][blue], [green]", ["red", "blue", "green"]),
        ("[3][4]", ["3", "4"]),
        ("<a class=tag href=a>one</a><a class=ui-chip href=b><b>two</b></a>", ["one", "two"]),
        ("<span class=item-tag>[one][two]</span>", ["one", "two"]),
        ("12 Mill Lane [New]", ["12 Mill Lane", "New"]),
        ("Steel rope[new][-20%]", ["Steel rope", "new", "-20%"]),
        ("[New] 12 Mill Lane", ["New", "12 Mill Lane"]),
        ("£250,000 [Reduced]", ["£250,000", "Reduced"]),
        ("Rope [New<br>today]", ["Rope", "New", "today"]),
        ("Services: [Flu jab] [Travel clinic]", ["Services: Flu jab, Travel clinic"]),
        ("Price: [£5] [Sale]", ["Price: £5", "Sale"]),
    ],
)
def test_badges_are_lines(html, lines):
    assert cell(badged(html)).text.split("\n") == lines


@pytest.mark.parametrize(
    "text",
    listed("""
    £[5] | [£]5 | [£][5] | 4[.99] | 12 [kg] | [12] [kg] | 5 [USD] | USD [5] | [4.5] stars | [3] Bedrooms | 1[2]3
    Status: [Open] | from [£5] | Open until [5 pm] | Ships in [3] days | [Open] until noon | [9:00] - [17:00]
    It is [new]. | Steel [] rope | [New]\u3000
    """),
)
def test_a_badge_in_a_figure_or_a_sentence_parts_nothing(text):
    assert cell(badged(text)).text == " ".join(text.replace("[", "").replace("]", "").split())


def test_a_line_knows_that_it_is_a_badge():
    lines = cell(badged("Rope [<b>New</b>]<div class=chip>Sale</div>Ships in [3] days"), "tag").lines
    assert [line.badge for line in lines] == [False, True, True, False]


@pytest.mark.parametrize(
    ("classes", "sign"),
    [
        *((one, "✓") for one in listed("fa fa-check | bi bi-check-lg | glyphicon-ok | icon-check | fa-circle-check")),
        *((one, "✓") for one in listed("green checkmark icon | fa fa-2x fa-check-square-o | tick-icon")),
        *((one, "✗") for one in listed("fa fa-times | fa-solid fa-xmark | bi-x-circle-fill | glyphicon-remove")),
        *((one, "") for one in listed("fa fa-calendar-check | fa-user-times | fa-cross | fa-2x | form-check | close")),
    ],
)
def test_an_icon_gives_its_tick_or_cross(classes, sign):
    for html in ("<i class='{}'></i>", "<span class='{}'> </span>", "<svg class='{}'><path/></svg>"):
        assert cell(html.format(classes)).text == sign


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<i class=fa-check></i> Weekdays", "Weekdays"),
        ("<span class=icon-check>Weekdays</span>", "Weekdays"),
        ("<i class=fa-check title=Verified></i>", "Verified"),
        ("<i class=fa-times></i><span class=sr-only>Not offered</span>", "✗"),
        ("<i class=material-icons>check_circle</i>", "✓"),
        ("<button><i class=fa-times></i></button>", ""),
    ],
)
def test_an_icon_yields_to_words(html, text):
    assert cell(html).text == text

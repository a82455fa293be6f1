"""A style sheet is pruned to its page before it is parsed, and reads as the whole would."""

import pytest

from loader.page.page import Page

UNUSED = "".join(f".unused{number} p{{display:none}}.plain{number}{{margin:0}}" for number in range(50))
BODY = '<!doctype html><div id="Top" class="Box wide"><p class="a" title="x,y">Gone</p></div><p>Kept</p>'


def lines_under(rules: str) -> list[str]:
    return [line.text for line in Page(f"{BODY}<style>{UNUSED}{rules}{UNUSED}</style>").flow.lines]


@pytest.mark.parametrize(
    "rules",
    [
        ".Box .a{display:none}",
        "#Top>p{DISPLAY:none!important}",
        ".absent p,.wide p{display:none}",
        ".a:not(.absent){display:none}",
        ".a:not(:is(.absent,.other)){display:none}",
        ":is(.absent,.Box) p{display:none}",
        '[title="x,y"]{display:none}',
        "@media screen{.absent{display:block}.a{display:none}}",
        "/* .absent{ */.a{display:none}",
        "/* {} .absent{color:red */ .a{display:none}",
        '.absent{content:"}"}.a{display:none}',
        '.absent{content:"{"}.a{display:none}',
        ".absent{background:url(a;b)}.a{display:none}",
    ],
)
def test_a_rule_that_bears_on_the_page_is_kept(rules: str) -> None:
    assert lines_under(rules) == ["Kept"]


@pytest.mark.parametrize(
    "rules",
    [
        ".absent .a{display:none}",
        "/* .absent{color:red}.a{display:none} */",
        ".absent{color:red/*}.a{display:none}*/}",
        ".absent{color:rgb(0,0,0}.a{display:none}",
        "@media print{.absent{color:red}.a{display:none}}",
    ],
)
def test_pruning_brings_no_rule_to_life(rules: str) -> None:
    assert lines_under(rules) == ["Gone", "Kept"]

"""An examples file as people save it."""

import pytest

from tests.commands import MODEL, ontoload, save, table


def teach(text):
    save("a.html", table("Rope|1", "Hook|2", "Nail|3"))
    return ontoload("teach", "--examples", save("examples", text), "--rules", "rules", *MODEL)


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nsource,class,name,price\na.html,Product,Rope,1\n```",
        "Source,shop export\n\nsource,class,name,price,Remarks,# by\na.html,Product,Rope,1,checked,Ann",
    ],
)
def test_fences_titles_and_remarks_are_left_out(text):
    assert teach(text).code == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no example"),
        ("source,class,name,name\na.html,Product,Rope,Hook", "two columns"),
        ('{"class": "Product", "source": "a.html", "values": {"name": "Rope",}}', "a comma before"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    ran = teach(text)
    assert (ran.code, cause in ran.err) == (2, True)

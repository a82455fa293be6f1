import pytest

from loader.errors import SchemaError
from loader.values.types import Kind, ValueType

WHOLE = """
/* Every construct
   of the grammar. // concept: nothing */
module Shop {
    const unsigned short WIDTH = 12;
    const string NOTE = "a; // concept: b";
    typedef string<WIDTH> Code, Codes[4];
    enum Size { small, large };
    exception Gone { string why; };
    struct Place { string street; struct Point { double x, y; } at; };
    class Maker;
    interface Named { readonly attribute string name; void rename(in string to, out long n) raises (Gone); };
    module Stock {
        class Item : Shop::Named (extent items keys (code, maker)) {
            attribute Code code;
            attribute Codes others;
            attribute ::Shop::Size size;
            relationship Maker maker inverse Maker::items;
            oneway void touch() context ("x");
            set<Item> like(in Item other);
        };
    };
    class Maker : Named (extent makers key place) {
        attribute Place place;
        relationship list<Stock::Item> items;
    }
    class Tool extends Stock::Item : Named { attribute Maker mender; };
};
"""


def test_the_whole_grammar(schema):
    item, maker, tool = schema(WHOLE).classes
    assert (item.name, item.extent, item.key, item.bases) == ("Item", "items", ("code", "maker"), ("Named",))
    assert [(member.name, member.type, member.collection) for member in item.members] == [
        ("name", ValueType(Kind.STRING), None),
        ("code", ValueType(Kind.STRING, length=12), None),
        ("others", ValueType(Kind.STRING, length=12), "list"),
        ("size", ValueType(Kind.STRING, choices=("small", "large")), None),
        ("maker", None, None),
    ]
    assert maker.key == ("place.street", "place.at.x", "place.at.y")
    assert [(member.target, member.inverse) for member in (item.members[-1], maker.members[-1])] == [
        ("Maker", "items"),
        ("Item", "maker"),
    ]
    assert (tool.extent, tool.key, tool.bases) == (None, item.key, ("Item", "Named"))
    assert [(member.name, member.target, member.inverse) for member in tool.members[-2:]] == [
        ("maker", "Maker", None),
        ("mender", "Maker", None),
    ]


@pytest.mark.parametrize(
    ("written", "wanted", "collection"),
    [
        ("short", ValueType(Kind.INTEGER, -32768, 32767), None),
        ("unsigned  short", ValueType(Kind.INTEGER, 0, 65535), None),
        ("long", ValueType(Kind.INTEGER, -(2**31), 2**31 - 1), None),
        ("long long", ValueType(Kind.INTEGER, -(2**63), 2**63 - 1), None),
        ("unsigned long long", ValueType(Kind.INTEGER, 0, 2**63 - 1), None),
        ("long double", ValueType(Kind.FLOAT), None),
        ("char", ValueType(Kind.STRING, length=1), None),
        ("Timestamp", ValueType(Kind.TIMESTAMP), None),
        ("Set<string<5>>", ValueType(Kind.STRING, length=5), "set"),
        ("bag<long long>", ValueType(Kind.INTEGER, -(2**63), 2**63 - 1), "bag"),
        ("sequence<date, 3>", ValueType(Kind.DATE), "list"),
        ("array<boolean>", ValueType(Kind.BOOLEAN), "list"),
        ("enum E {a, b}", ValueType(Kind.STRING, choices=("a", "b")), None),
    ],
)
def test_types(schema, written, wanted, collection):
    [member] = schema(f"class A {{ attribute {written} x; }};").classes[0].members
    assert (member.type, member.collection) == (wanted, collection)


@pytest.mark.parametrize(
    "name",
    ["class", "key", "long", "double", "date", "attribute", "extent", "struct", "in", "set", "año", "名称", "नाम"],
)
def test_keywords_and_other_scripts_as_names(schema, name):
    [found] = schema(f"class A (extent {name} key {name}) {{ attribute long {name}; }};").classes
    assert (found.extent, found.key, found.members[0].name) == (name, (name,), name)


def test_concept_comments_belong_to_their_line(schema):
    [found] = schema("""
        class A  // concept: <urn:A>
        { attribute string a;  // the first // concept: <http://x/y#a> by hand
          attribute string b, c;  // concept: none
          // attribute string old;  // concept: <urn:old>
          attribute string d;  // no concept here
        };""").classes
    assert found.concept == "urn:A"
    assert [member.concept for member in found.members] == ["http://x/y#a", "none", "none", None]


def test_separate_keys_use_the_first_and_say_so(schema):
    found = schema("class A (keys a, b) { attribute string a, b; };")
    assert found.classes[0].key == ("a",)
    assert "write: key (a, b)" in found.warnings[0]


def test_a_class_may_repeat_an_attribute_of_its_interface(schema):
    found = schema("interface I { attribute string a; }; class A : I { attribute string a; };")
    assert [member.name for member in found.classes[0].members] == ["a"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("class A {\n attribute string a^\n attribute string b; };", "expected ',', ';' or '[', but found 'attribute'"),
        ("class A { attribute string a;^\n", "but found the end of the file"),
        ("^clas A {};", "expected 'class', 'enum', 'interface', 'module', 'struct', 'typedef' or the end"),
        ("class A { string a^; };", "a member starts with 'attribute'"),
        ("class A { attribute string ^2a; };", "a name"),
        ("class A (^extend a) {};", "'extent'"),
        ("class A { attribute varchar^(20) a; };", "write string<20> or plain decimal"),
        ("class A { attribute decimal^(8,2) a; };", "write string<20> or plain decimal"),
        ('enum E { a, ^"b" };', "without quotes"),
        ("^#include <x>", "no preprocessor"),
        ("^union U switch (long) {};", "unions are not supported"),
        ("class A {}; ^/* open", "must end with */"),
        ("class A { attribute ^strng a; };", "strng is not a known type; did you mean string?"),
        ("class B; class A { relationship ^B b; };", "B is not a known type"),
        ("class A { attribute ^dictionary<string, long> a; };", "not supported; use a class"),
        ("class A { attribute ^set a; };", "say what the set holds"),
        ("class A { attribute string<^0> a; };", "above 0"),
        ("class A { attribute ^long<3> a; };", "takes nothing"),
        ("class A { attribute set<list<long>> ^a; };", "collection of collections"),
        ("struct S { long x; }; class A { attribute set<S> ^a; };", "make S a class"),
        ("struct ^S { S x; }; class A { attribute S a; };", "in terms of itself"),
        ("typedef U ^T; typedef T U; class A { attribute T a; };", "in terms of itself"),
        ("interface I {}; class A { relationship I ^a; };", "an interface, which has no table"),
        ("interface I (extent ^all) {};", "make I a class"),
        ("class A { relationship string ^a; };", "make a an attribute"),
        ("class A extends ^Bse {}; class Base {};", "did you mean Base?"),
        ("class ^A extends B {}; class B extends A {};", "inherits from itself"),
        ("class A {};\nclass ^A {};", "already declared on line 1"),
        ("module M { class A {}; }; module N { class ^A {}; };", "already a class"),
        ("class A { attribute long a; attribute long ^A; };", "already a member"),
        ("class A { attribute long a; }; class B : A { attribute date ^a; };", "with another type"),
        ("class A (extent t) { attribute long a; }; class B (extent ^t) { attribute long a; };", "already a table"),
        ("class ^A {};", "nothing to store"),
        ("class A (key ^b) { attribute long a; };", "no member of A, which has: a"),
        ("class A (key ^a) { attribute set<long> a; };", "is a collection"),
        ("class A { relationship B b inverse ^B::x; }; class B { relationship A a; };", "write B::a"),
        ("class A { relationship B b inverse ^B::a; }; class B { attribute long a; };", "declare one in B"),
        (
            "class A { relationship B b inverse B::a; relationship B c inverse ^B::a; };class B { relationship A a; };",
            "inverse of both b and c",
        ),
        ("class A { attribute long a; ^// concept: price\n};", "whole IRI"),
        ("^// concept: <urn:A>\nclass A { attribute long a; };", "at the end of the line"),
    ],
)
def test_errors_name_the_place_marked_by_the_caret(schema, text, says):
    with pytest.raises(SchemaError) as caught:
        schema(text.replace("^", ""))
    before = text.partition("^")[0].split("\n")
    assert says in caught.value.message
    assert (caught.value.line, caught.value.column) == (len(before), len(before[-1]) + 1)
    assert caught.value.file.endswith("model.odl")


def test_an_empty_schema(schema):
    with pytest.raises(SchemaError, match=r"model\.odl: the schema has no class"):
        schema("// nothing yet")

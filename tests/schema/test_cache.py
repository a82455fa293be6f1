import subprocess
import sys
from pathlib import Path

import pytest

from loader.errors import SchemaError
from loader.schema import read_schema

EVERYTHING = """\
struct Address { string street; unsigned long long number; };
enum Grade { low, high };
interface Named { attribute string<20> name; };
class Inn : Named (extent inns key name) {  // concept: <urn:t:Inn>
    attribute Address address;  // concept: <urn:t:address>
    attribute list<Grade> grades;
    attribute decimal precio_día;
    relationship set<Room> rooms inverse Room::inn;
};
class Room { relationship Inn inn inverse Inn::rooms; };
"""


@pytest.fixture
def schema(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOLOAD_CACHE", str(tmp_path / "cache"))
    (tmp_path / "inns.odl").write_text(EVERYTHING, encoding="utf-8")
    return tmp_path / "inns.odl"


def test_a_second_process_reads_the_same_schema_with_no_parser(schema):
    script = "import sys, loader.schema as s; print(ascii(s.read_schema(sys.argv[1])), 'lark' in sys.modules)"
    parsed = read_schema(schema)
    printed = subprocess.check_output([sys.executable, "-c", script, schema], cwd=Path(__file__).parents[2], text=True)
    assert printed == f"{parsed!a} False\n"


def test_an_edit_is_seen(schema):
    read_schema(schema)
    schema.write_text(EVERYTHING.replace("inns", "pubs"), encoding="utf-8")
    assert read_schema(schema).classes[0].extent == "pubs"
    schema.write_text(EVERYTHING[:-3], encoding="utf-8")
    with pytest.raises(SchemaError):
        read_schema(schema)

import pytest

from loader.errors import UsageError
from loader.schema import Concepts
from loader.schema.editing import edited
from loader.schema.edits import CardinalityIs


def test_an_edit_takes_no_collection_from_a_member_declared_beside_it(tmp_path):
    file = tmp_path / "a.odl"
    file.write_text("class Hotel (key name) { attribute string name; attribute string phone[2], email; };")
    with pytest.raises(UsageError, match="phone is declared with it"):
        edited(file, Concepts(["hotels"]), CardinalityIs("Hotel", "email", "set"))

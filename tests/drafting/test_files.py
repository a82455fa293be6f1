"""The draft as files, and as a library's result."""

import pickle
from pathlib import Path

import pytest

from loader.drafting import Draft, draft_model, sketch_page
from loader.errors import UsageError
from loader.options import Html, Options
from tests.commands import ENVIRONMENT, finish, start

PAGES = sorted((Path(__file__).parent / "pages").iterdir())
DRAFT = Draft("turtle é\n", "odl\n", ())


def test_a_draft_is_the_same_in_any_process_and_with_any_jobs(tmp_path):
    sketches = [sketch_page(Html(page.read_bytes(), source=str(page)), Options(), ()) for page in PAGES]
    here = draft_model(pickle.loads(pickle.dumps(sketches)), (), Options())
    ran = finish(start("draft", *PAGES, "--out", tmp_path, "--jobs", 2, env=ENVIRONMENT | {"PYTHONHASHSEED": "7"}))
    assert ran.code == 0
    written = [(tmp_path / name).read_text(encoding="utf-8") for name in ("ontology.ttl", "schema.odl")]
    assert written == [here.ontology, here.schema]
    assert here.classes == ("Produto", "Disco", "Unidade")


def test_a_page_with_no_records_says_so():
    sketch = sketch_page(Html("<h1>Welcome</h1><p>Nothing here yet.</p>", source="home.html"), Options(), ())
    with pytest.raises(UsageError, match=r"nothing to draft a class from in home\.html"):
        draft_model([sketch], (), Options())


def test_an_edited_file_is_kept_unless_forced(tmp_path):
    (tmp_path / "schema.odl").write_text("mine")
    with pytest.raises(UsageError, match="--overwrite"):
        DRAFT.write(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"schema.odl": "mine"}
    paths = DRAFT.write(tmp_path, overwrite=True)
    assert [path.read_bytes() for path in paths] == ["turtle é\n".encode(), b"odl\n"]
    assert sorted(tmp_path.iterdir()) == list(paths)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(UsageError, match="choose another --out"):
        DRAFT.write(tmp_path / "taken")

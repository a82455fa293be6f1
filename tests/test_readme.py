"""The README's example gives what it shows, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from loader.cli import main

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.S)


@pytest.mark.parametrize(("page", "session"), list(zip(blocks("html"), blocks("console"), strict=True)))
def test_each_example_gives_the_rows_shown(page, session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(page, encoding="utf-8")
    Path("examples.jsonl").write_text(blocks("json")[0], encoding="utf-8")
    commands = [line for line in session.splitlines() if line.startswith("$ ")]
    for command in commands:
        capsys.readouterr()
        assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out.splitlines() == session.splitlines()[len(commands) :]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda path: path.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page_of_the_docs():
    assert set(re.findall(r"docs/(\w+\.md)", README)) == {page.name for page in (ROOT / "docs").glob("*.md")}

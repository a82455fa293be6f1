"""`python -m benchmarks` prints a Markdown table."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from benchmarks.bench import Bench, Corpus
from benchmarks.measure import hardware
from benchmarks.rows import HEADER, SUBJECTS

_MARK = "<!-- figures -->"
_PEERS = ("pandas", "lxml", "extruct", "parsel")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Time ontoload beside its peers.")
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help=f"any of {', '.join(SUBJECTS)} (all)")
    parser.add_argument("--corpus", type=Path, metavar="FOLDER", help="pages to use in place of generated articles")
    parser.add_argument("--ontology", help="the corpus's: a file, or a bundled name")
    parser.add_argument("--schema", help="likewise")
    parser.add_argument(
        "--products", nargs=3, metavar=("FOLDER", "ONTOLOGY", "SCHEMA"), help="in place of generated product pages"
    )
    parser.add_argument(
        "--wrapped",
        nargs=4,
        metavar=("FOLDER", "ONTOLOGY", "SCHEMA", "WRAPPER"),
        help="in place of generated listings; the wrapper is a file with only `record`, `css` and `attribute`",
    )
    parser.add_argument("--postgres", metavar="URL", help="a server to create databases on (a throwaway one)")
    parser.add_argument("--repeat", type=int, default=3, metavar="N", help="runs of each; the best counts (3)")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the size of what is generated (1)")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="put the figures into docs/performance.md too")
    given = parser.parse_args()
    if given.update and not (given.update.is_file() and given.update.read_text(encoding="utf-8").count(_MARK) == 2):
        parser.error(f"--update takes a page that has its figures between two lines of {_MARK}")
    if unknown := set(given.subjects) - set(SUBJECTS):
        parser.error(f"there is no subject {min(unknown)}; choose from {', '.join(SUBJECTS)}")
    if len({given.corpus is None, given.ontology is None, given.schema is None}) > 1:
        parser.error("give --corpus, --ontology and --schema together")
    if given.repeat < 1 or given.scale <= 0:
        parser.error("--repeat and --scale must be more than 0")
    corpus = [given.corpus, given.ontology, given.schema] if given.corpus else None
    named = {"corpus": corpus, "products": given.products, "wrapped": given.wrapped}
    corpora = {name: _corpus(*words) for name, words in named.items() if words}

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ontoload-bench-")))
        bench = Bench(folder, stack, given.repeat, given.scale, given.postgres, corpora)
        printed = []
        for line in _report(bench, given.subjects or list(SUBJECTS)):
            print(line, flush=True)
            printed.append(line)
    if given.update:
        before, _, after = given.update.read_text(encoding="utf-8").split(_MARK)
        given.update.write_text("\n".join([before + _MARK, "", *printed, "", _MARK + after]), encoding="utf-8")


def _report(bench: Bench, subjects: list[str]) -> Iterator[str]:
    rows = chain([HEADER, ("---",) * len(HEADER)], (row for subject in subjects for row in SUBJECTS[subject](bench)))
    yield from (f"| {' | '.join(cells)} |" for cells in rows)
    yield ""
    yield f"Wall time, with CPU time in brackets; the best of {bench.repeat}."
    yield from bench.notes
    yield ", ".join([hardware(), *(f"{peer} {version(peer)}" for peer in _PEERS)]) + "."


def _corpus(folder: str | Path, ontology: str, schema: str, wrapper: str | None = None) -> Corpus:
    model = ["--ontology", _located(ontology), "--schema", _located(schema)]
    return Corpus(Path(folder).resolve(), model, Path(wrapper).resolve() if wrapper else None)


def _located(name: str) -> str:
    """The commands run in another folder."""
    return str(Path(name).resolve()) if Path(name).exists() else name


if __name__ == "__main__":
    main()

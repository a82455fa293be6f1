"""`python -m benchmarks` prints a Markdown table."""

import argparse
import tempfile
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measure import hardware
from benchmarks.rows import HEADER, SUBJECTS


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Time ontoload beside pandas.")
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help=f"any of {', '.join(SUBJECTS)} (all)")
    parser.add_argument("--corpus", type=Path, metavar="FOLDER", help="pages to use in place of generated articles")
    parser.add_argument("--ontology", help="the corpus's: a file, or a bundled name")
    parser.add_argument("--schema", help="likewise")
    parser.add_argument("--postgres", metavar="URL", help="a server to create databases on (a throwaway one)")
    parser.add_argument("--repeat", type=int, default=3, metavar="N", help="runs of each; the best counts (3)")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the size of what is generated (1)")
    given = parser.parse_args()
    if unknown := set(given.subjects) - set(SUBJECTS):
        parser.error(f"there is no subject {min(unknown)}; choose from {', '.join(SUBJECTS)}")
    if len({given.corpus is None, given.ontology is None, given.schema is None}) > 1:
        parser.error("give --corpus, --ontology and --schema together")
    if given.repeat < 1 or given.scale <= 0:
        parser.error("--repeat and --scale must be more than 0")
    corpus = None
    if given.corpus:
        corpus = given.corpus.resolve(), ["--ontology", _located(given.ontology), "--schema", _located(given.schema)]

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ontoload-bench-")))
        bench = Bench(folder, stack, given.repeat, given.scale, given.postgres, corpus)
        _print(HEADER)
        _print(("---",) * len(HEADER))
        for subject in given.subjects or SUBJECTS:
            for line in SUBJECTS[subject](bench):
                _print(line)
    print(f"\nWall time, with CPU time in brackets; the best of {given.repeat}.", *bench.notes)
    print(f"{hardware()}, pandas {version('pandas')}, lxml {version('lxml')}.")


def _located(name: str) -> str:
    """The commands run in another folder."""
    return str(Path(name).resolve()) if Path(name).exists() else name


def _print(cells: tuple[str, ...]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

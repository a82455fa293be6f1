"""What is measured. Each function gives the lines of one subject."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import crowds, pages
from benchmarks.bench import Bench
from benchmarks.measure import Cost, least

Line = tuple[str, str, str, str, str, str]
Fresh = Callable[[], AbstractContextManager[str]]  # gives an empty database

HEADER: Line = ("Work", "Beside", "ontoload", "The other", "Ratio", "Target")
_ROWS = 1000


class Loads(NamedTuple):
    """One input, and where it goes."""

    bench: Bench
    source: Path
    model: Sequence[str]
    fresh: Fresh
    jobs: int | None
    rows: int | None = None

    def first(self, after: "Loads | None" = None) -> Cost:
        with self.fresh() as db:
            if after:
                after.into(db)
            return self.into(db)

    def twice(self) -> list[Cost]:
        with self.fresh() as db:
            return [self.into(db), self._replace(rows=0).into(db)]

    def into(self, db: str) -> Cost:
        return self.bench.load(self.source, self.model, db, self.jobs, self.rows)


def corpus(bench: Bench) -> Iterator[Line]:
    one = _corpus(bench, 1)
    ours, theirs = bench.best(one.first, partial(bench.peer, "read_html", one.source))
    yield _faster("The corpus into SQLite, `--jobs 1`", "`read_html`, storing nothing", ours, theirs, 2)


def products(bench: Bench) -> Iterator[Line]:
    folder, model, _ = bench.products
    costs = bench.best(Loads(bench, folder, model, bench.sqlite, 1).first, partial(bench.peer, "extruct", folder))
    yield _faster("Product pages into SQLite, `--jobs 1`", "`extruct.extract`, storing nothing", *costs, 1.5)


def wrapper(bench: Bench) -> Iterator[Line]:
    folder, model, file = bench.wrapped
    printed, loaded, theirs = bench.best(
        partial(bench.extract, folder, model),
        Loads(bench, folder, model, bench.sqlite, 1).first,
        partial(bench.peer, "parsel", folder, file),
    )
    _expect_records(printed, len(theirs.output.splitlines()))
    beside = "parsel with the same selectors, printing JSON lines"
    yield _faster("Pages under a wrapper as JSON lines, `--jobs 1`", beside, printed, theirs, 0.7)
    yield _faster("The same into SQLite", "the same", loaded, theirs, 0.7)


def jobs(bench: Bench) -> Iterator[Line]:
    two, one = bench.best(_corpus(bench, 2).first, _corpus(bench, 1).first)
    yield _faster("The corpus, `--jobs 2`", "`--jobs 1`", two, one, 1.6)


def postgres(bench: Bench) -> Iterator[Line]:
    loads = _lists(bench, bench.scaled(200))

    def peer() -> Cost:
        with bench.postgresql() as db:
            return bench.peer("to_sql", loads.source, db, in_postgres=True)

    work = f"{bench.scaled(200)} pages of 1,000 rows into PostgreSQL, `--jobs 2`"
    yield _faster(work, "`read_html` and `to_sql`", *bench.best(loads.first, peer), 2)


def reload(bench: Bench) -> Iterator[Line]:
    for name, loads in (("corpus", _corpus(bench, 1)), ("PostgreSQL load", _lists(bench, bench.scaled(200)))):
        first, again = least([loads.twice() for _ in range(bench.repeat)])
        yield _faster(f"The {name} again, unchanged", "its first run", again, first, 5)


def scaling(bench: Bench) -> Iterator[Line]:
    count, rows = bench.scaled(20), bench.scaled(10_000)
    usual, tenfold = _lists(bench, count), _lists(bench, count * 10)
    yield _slower(f"{count * 10} pages of 1,000 rows", f"{count} pages", *bench.best(tenfold.first, usual.first), 11)
    costs = bench.best(_lists(bench, 1, rows * 10).first, _lists(bench, 1, rows).first)
    yield _slower(f"One table of {rows * 10:,} rows", f"{rows:,} rows", *costs, 12)
    batch = _lists(bench, count, first=count * 10 * _ROWS)
    costs = bench.best(partial(batch.first, tenfold), partial(batch.first, usual))
    yield _slower(f"{count} pages into a database of {count * 10 * _ROWS:,} rows", f"of {count * _ROWS:,}", *costs, 1.5)


def crowding(bench: Bench) -> Iterator[Line]:
    count = bench.scaled(500)
    for shape in crowds.SHAPES:
        sizes = (count * 10, count)
        costs = bench.best(*(partial(bench.extract, crowds.write(bench.folder, shape, n), bench.model) for n in sizes))
        for cost, size in zip(costs, sizes, strict=True):
            _expect_records(cost, size * crowds.SHAPES[shape].records)
        yield _slower(f"{count * 10:,} {shape} on one page", f"{count:,}", *costs, 12)


def claims(bench: Bench) -> Iterator[Line]:
    """Each source has the same hundred keys, with values of its own."""
    counts = bench.scaled(300), bench.scaled(30)
    page = Loads(bench, pages.write_rivals(bench.folder, 1, first=counts[0]), bench.model, bench.sqlite, 1, 0)
    earlier = [page._replace(source=pages.write_rivals(bench.folder, count), rows=100) for count in counts]
    many, few = bench.best(*(partial(page.first, loads) for loads in earlier))
    work, beside = f"page whose keys {counts[0]} sources claim", f"{counts[1]} sources"
    yield _slower(f"One more {work}", beside, many, few, 1.3)
    yield _larger(f"Peak memory, one more {work}", beside, many, few, 1.3)


def ontology(bench: Bench) -> Iterator[Line]:
    """The time that more pages add is the time a page. The whole run also pays for reading the model."""
    values, count = bench.scaled(100_000), bench.scaled(1000)
    models = (bench.compiled(pages.write_model(bench.folder, max(values, 100))), bench.model)
    loads = [
        Loads(bench, pages.write_lists(bench.folder, size, 50), model, bench.sqlite, 1, size * 50)
        for model in models
        for size in (count + 1, 1)
    ]
    large, large_start, small, small_start = bench.best(*(one.first for one in loads))
    added = (
        Cost(many.wall - one.wall, many.cpu - one.cpu, 0) for many, one in ((large, large_start), (small, small_start))
    )
    yield _slower(f"{count:,} more pages of 50 rows, with {values:,} values", "with 100", *added, most=1.5)
    yield _slower(f"The first page, with {values:,} values", "with 100", large_start, small_start, None)


def memory(bench: Bench) -> Iterator[Line]:
    count = bench.scaled(20)
    whole, many, few = bench.best(_corpus(bench, 1).first, _lists(bench, count * 10).first, _lists(bench, count).first)
    yield "Peak memory on the corpus", "", f"{whole.memory:.0f} MB", "", "", _verdict("under 400", whole.memory < 400)
    yield _larger(f"Peak memory, {count * 10} pages of 1,000 rows", f"{count} pages", many, few, 1.2)


def startup(bench: Bench) -> Iterator[Line]:
    small = Loads(bench, pages.write_lists(bench.folder, 1, 10), bench.model, bench.sqlite, None, 10)
    helped, loaded, imported = bench.best(
        partial(bench.python, "-m", "loader", "--help"), small.first, partial(bench.python, "-c", "import pandas")
    )
    yield _slower("`--help`", "`import pandas`", helped, imported, 0.5)
    yield _slower("One small page into a new database", "`import pandas`", loaded, imported, 2)


_IN_ORDER = (corpus, jobs, products, wrapper, postgres, reload, scaling, crowding, claims, ontology, memory, startup)
SUBJECTS = {subject.__name__: subject for subject in _IN_ORDER}


def _corpus(bench: Bench, jobs: int) -> Loads:
    return Loads(bench, bench.corpus.folder, bench.corpus.model, bench.sqlite, jobs)


def _lists(bench: Bench, count: int, rows: int = _ROWS, first: int = 0) -> Loads:
    source = pages.write_lists(bench.folder, count, rows, first)
    return Loads(bench, source, bench.model, bench.postgresql, 2, count * rows)


def _expect_records(cost: Cost, count: int) -> None:
    """So that no figure comes from doing less."""
    if (printed := len(cost.output.splitlines())) != count:
        raise SystemExit(f"`extract` should print {count} records, and printed {printed}")


def _faster(work: str, beside: str, ours: Cost, theirs: Cost, fewest: float) -> Line:
    ratio = theirs.wall / ours.wall
    said = f"{ratio:.2f} ({theirs.cpu / ours.cpu:.2f}) times as fast"
    return work, beside, _time(ours), _time(theirs), said, _verdict(f"{fewest:g} or more", ratio >= fewest)


def _slower(work: str, beside: str, ours: Cost, theirs: Cost, most: float | None) -> Line:
    ratio = ours.wall / theirs.wall
    said = f"{ratio:.2f} ({ours.cpu / theirs.cpu:.2f}) times the time"
    return work, beside, _time(ours), _time(theirs), said, _verdict(f"{most:g} or less", ratio <= most) if most else ""


def _larger(work: str, beside: str, ours: Cost, theirs: Cost, most: float) -> Line:
    ratio = ours.memory / theirs.memory
    sizes = f"{ours.memory:.0f} MB", f"{theirs.memory:.0f} MB"
    return work, beside, *sizes, f"{ratio:.2f} times as much", _verdict(f"{most:g} or less", ratio <= most)


def _time(cost: Cost) -> str:
    return f"{cost.wall:.2f} s ({cost.cpu:.2f})"


def _verdict(target: str, met: bool) -> str:
    return target if met else f"{target}: **missed**"

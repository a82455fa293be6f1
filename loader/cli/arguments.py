"""The commands and their options. Imports nothing heavy, so that help is quick."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from loader.errors import UsageError
from loader.version import __version__

DEFAULT_DB = "ontoload.db"
LESSONS = ("a table of the page", "the domain; each may be repeated", "the repository", "wrappers")  # of `teach`
TERMS = {
    "synonym": "another term for a class, an attribute or a known value",
    "value": "a known value of a class or an attribute",
    "keyword": "a word that shows the concept and stays in the value",
    "marker": "a word that shows the concept and is dropped",
    "format": "a built-in format, such as Phone",
    "pattern": "a regular expression for a whole value",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


def _sources(parser: Parser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help="a file, folder, glob, archive or URL; - is standard input"
    )
    group = parser.add_argument_group("reading pages")
    group.add_argument("--from-list", metavar="FILE", help="take sources from a file: one a line, or CSV with settings")
    group.add_argument("--locale", help="settles numbers and dates that read two ways, as in pt_BR")
    group.add_argument("--encoding", help="decode pages with this, whatever they declare")
    group.add_argument("--parser", choices=["lexbor", "html5lib"], default="lexbor", help="the HTML parser (lexbor)")
    group.add_argument("--jobs", type=int, metavar="N", help="processes that read pages (all cores, for a large input)")
    group.add_argument("--max-size", type=float, default=100, metavar="MB", help="the largest page to read (100)")
    group = parser.add_argument_group("fetching URLs")
    group.add_argument(
        "--header", action="append", metavar="'[HOST] NAME: VALUE'", help="send this header; may be repeated"
    )
    group.add_argument("--timeout", type=float, default=30, metavar="SECONDS", help="for each request (30)")
    group.add_argument("--retries", type=int, default=3, metavar="N", help="further tries after a passing fault (3)")
    group.add_argument("--delay", type=float, default=1, metavar="SECONDS", help="between requests to one host (1)")
    group.add_argument("--ignore-robots", action="store_true", help="fetch even what robots.txt disallows")


def _model(parser: Parser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument("--ontology", action="append", help="an OWL or RDF file, or a bundled name; may be repeated")
    group.add_argument(
        "--schema", help="an ODL file, or a bundled name; with no --ontology, its names are the concepts"
    )
    group.add_argument("--rules", metavar="DIR", help="a repository of taught rules; alone, it gives the model too")
    group.add_argument("--model", metavar="NAME", help="with --rules alone: only this of the models that it keeps")


def _tables(parser: Parser) -> None:
    parser.add_argument("--rules", metavar="DIR", help="take the header rows that this repository was taught")


def _draft(parser: Parser) -> None:
    parser.add_argument("--out", metavar="DIR", help="the folder for ontology.ttl and schema.odl")
    parser.add_argument("--overwrite", action="store_true", help="replace those files if they exist")
    parser.add_argument("--ontology", action="append", help="reuse its concepts, and draft the rest; may be repeated")
    parser.add_argument("--rules", metavar="DIR", help="reuse the terms that this repository was taught for them")


def _teach(parser: Parser) -> None:
    add = parser.add_argument_group(LESSONS[3]).add_argument
    add("--examples", metavar="FILE", help="learn to read sites from a few of their records, in JSON Lines or CSV")
    add("--repair", action="store_true", help="relearn the wrappers that no longer fit, from the values in --db")
    add = parser.add_argument_group(LESSONS[0]).add_argument
    add("--table", metavar="LABEL", help="the table, list or `page` that is corrected, as `explain` names it")
    add("--field", action="append", metavar="FIELD=ATTRIBUTE", help="by number or header; FIELD=nothing leaves it out")
    add(
        "--here-only",
        action="store_true",
        help="make no synonym for other sites, of a header or by --add-synonym",
    )
    add("--class", dest="class", metavar="NAME", help="the table, or the record, is of this class")
    add("--discard", action="store_true", help="leave the table, or the record, out")
    add("--restore", action="store_true", help="take a table or record that was discarded or passed over")
    add("--record", metavar="RECORD", help="narrows those three to one record: its row from 0, or a cell's text")
    add("--everywhere", action="store_true", help="a discard, a restore or FIELD=nothing holds on every site")
    add("--header-row", metavar="ROW", help="this row, counted from 0, is the header; `none` if there is none")
    add("--site-locale", metavar="LOCALE", help="how the page's site writes numbers and dates, as in pt_BR")
    add = parser.add_argument_group(LESSONS[1]).add_argument
    for kind, meaning in TERMS.items():
        add(f"--add-{kind}", action="append", metavar="CONCEPT=TEXT", help=meaning)
    add("--site", metavar="HOST", help="those synonyms hold only on this site")
    add("--same", action="append", nargs=3, metavar="TEXT", help="CLASS KEY KEY: store the first key under the second")
    add = parser.add_argument_group(LESSONS[2]).add_argument
    add("--list", action="store_true", help="list what it holds")
    add("--remove", action="append", metavar="ID", help="remove a lesson; may be repeated")
    add("--dry-run", action="store_true", help="show what would change on the pages or in --db, and write nothing")
    add("--suggest", action="store_true", help="list what the pages have that the model lacks, and likely duplicates")
    add = parser.add_argument_group("database").add_argument
    add(
        "--db",
        help=f"for --repair ({DEFAULT_DB}); --suggest searches it for duplicates, and --dry-run rereads its sources",
    )
    add("--db-schema", metavar="NAME", help="the PostgreSQL schema to use")


def _limits(parser: Parser) -> None:
    parser.add_argument(
        "--limit",
        action="append",
        metavar="NAME=N",
        help="change a limit: depth, tables, cells, text, styles, pattern or ontology; may be repeated",
    )


def _set(parser: Parser) -> None:
    parser.add_argument(
        "--set", action="append", metavar="ATTRIBUTE=VALUE", help="a value that the pages do not state; may be repeated"
    )


def _follow(parser: Parser) -> None:
    group = parser.add_argument_group("following links")
    group.add_argument("--follow", action="store_true", help="also read next pages and detail pages on the same host")
    group.add_argument(
        "--max-depth", type=int, default=50, metavar="N", help="links from a list, next pages apart (50)"
    )
    group.add_argument("--max-pages", type=int, default=1000, metavar="N", help="links followed in all (1000)")


def _database(parser: Parser) -> None:
    group = parser.add_argument_group("database")
    group.add_argument("--db", default=DEFAULT_DB, help=f"a SQLite path or a postgresql:// URL ({DEFAULT_DB})")
    group.add_argument("--db-schema", metavar="NAME", help="the PostgreSQL schema to use")


def _json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _verbose(parser: Parser) -> None:
    parser.add_argument("--verbose", action="store_true", help="print every warning, not only the first of each kind")


def _load(parser: Parser) -> None:
    parser.add_argument("--snapshot", metavar="LABEL", help="keep this load beside others of the same sources")
    parser.add_argument(
        "--priority", type=int, default=0, metavar="N", help="the higher wins where sources disagree (0)"
    )
    parser.add_argument("--force", action="store_true", help="read sources again even if they are unchanged")
    parser.add_argument("--strict", action="store_true", help="store no source that has a reject or contradicts itself")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
    parser.add_argument(
        "--allow-withdrawal", action="store_true", help="let a source lose an attribute, or most of its objects"
    )


def _workers(parser: Parser) -> None:
    add = parser.add_argument_group("workers").add_argument
    add("--scheduler", metavar="ADDRESS", help="read pages on this Dask cluster, as in tcp://HOST:8786")
    add("--page-timeout", type=float, metavar="SECONDS", help="for a worker to read a page; it gets two tries (300)")


def _extract(parser: Parser) -> None:
    parser.add_argument(
        "--format", choices=["jsonl", "csv", "xml", "turtle"], default="jsonl", help="how to print the objects (jsonl)"
    )
    parser.add_argument("--strict", action="store_true", help="print nothing of a source that has a reject, and exit 1")


def _workbench(parser: Parser) -> None:
    parser.add_argument("--port", type=int, default=0, metavar="N", help="the port on 127.0.0.1 (any that is free)")
    parser.add_argument("--no-browser", action="store_true", help="print the address, and open no browser")


def _check(parser: Parser) -> None:
    parser.add_argument(
        "--ddl", action="store_true", help="print the SQL that creates the tables, for --db's kind of database"
    )
    parser.add_argument("--db", default=DEFAULT_DB, help="chooses the SQL dialect; it is not opened")
    parser.add_argument(
        "--reason", action="store_true", help="find contradictions and implied subclasses with HermiT; needs Java"
    )
    parser.add_argument("--diagram", metavar="FILE", help="draw the model: as SVG to a .svg file, as Mermaid to .mmd")


def _query(parser: Parser) -> None:
    parser.add_argument("sql", metavar="SQL", help="a read-only query; - reads it from standard input")
    parser.add_argument(
        "--format", choices=["table", "csv", "json"], default="table", help="how to print the rows (table)"
    )


def _forget(parser: Parser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a file, folder, archive or URL that was loaded, or a glob of their names",
    )
    parser.add_argument("--snapshot", metavar="LABEL", help="forget this snapshot of it")
    parser.add_argument("--all-snapshots", action="store_true", help="forget every snapshot of it")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")


def _status(parser: Parser) -> None:
    parser.add_argument(
        "--max-age",
        type=float,
        default=8,
        metavar="DAYS",
        help="a source that no load has reached for so long is unseen (8)",
    )
    parser.add_argument("--json", action="store_true", help="print every source, each as a line of JSON")
    parser.add_argument("--verbose", action="store_true", help="also list the sources that are well, and every warning")


def _prune(parser: Parser) -> None:
    parser.add_argument("--keep-days", type=float, metavar="N", help="keep the history of the last N days")
    parser.add_argument("--before", metavar="DATE", help="drop what is older than this, as in 2027-01-31; in UTC")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")


def _migrate(parser: Parser) -> None:
    parser.add_argument(
        "--rename",
        action="append",
        metavar="OLD=NEW",
        help="of a table or table.column; the schema's names serve too; may be repeated",
    )
    parser.add_argument(
        "--drop",
        action="append",
        metavar="TABLE",
        help="drop a table that the schema no longer has, or a table.column whose name another takes",
    )
    parser.add_argument("--apply", action="store_true", help="carry the plan out; without this it is only shown")
    parser.add_argument("--allow-data-loss", action="store_true", help="carry it out even if it loses stored values")


COMMANDS: dict[str, tuple[str, tuple[Callable[[Parser], None], ...]]] = {
    "load": (
        "Read pages and store their objects in a database.",
        (_model, _database, _sources, _workers, _follow, _set, _load, _json, _verbose),
    ),
    "extract": (
        "Print the objects of pages, unmerged, with no database.",
        (_model, _sources, _follow, _set, _extract, _verbose),
    ),
    "tables": ("Show the tables of pages, with no ontology.", (_sources, _tables, _json)),
    "explain": ("Show each decision about a page, with its evidence.", (_model, _sources, _set, _json)),
    "check": ("Find faults in an ontology and a schema, and show their mapping.", (_model, _check)),
    "draft": ("Write an ontology and a schema that load the given pages.", (_draft, _sources)),
    "teach": ("Teach a site by example, or correct how a page is read.", (_model, _teach, _sources, _set, _json)),
    "workbench": (
        "Open a local web app to see how pages are read, and to correct that.",
        (_workbench, _model, _database, _sources, _set),
    ),
    "query": ("Run read-only SQL.", (_database, _query)),
    "status": ("Show the sources that are not well, and exit 1 if there are any.", (_database, _status)),
    "prune": ("Drop old history.", (_database, _prune)),
    "forget": ("Withdraw all that a source said.", (_database, _forget)),
    "migrate": ("Change stored tables to fit a changed schema.", (_model, _database, _migrate)),
}


def main_parser() -> Parser:
    listed = "\n".join(f"  {name:11}{summary}" for name, (summary, _) in COMMANDS.items())
    parser = Parser(
        prog="ontoload",
        usage="ontoload COMMAND [OPTION ...]",
        description=f"Load HTML pages into SQL, guided by an ontology.\n\ncommands:\n{listed}",
        epilog="Try: ontoload load page.html --ontology hotels --schema hotels",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"ontoload {__version__}")
    return parser


def command_parser(name: str) -> Parser:
    summary, parts = COMMANDS[name]
    subject = " SOURCE ..." if _sources in parts or name == "forget" else " SQL" * (name == "query")
    parser = Parser(
        prog=f"ontoload {name}", usage=f"%(prog)s{subject} [OPTION ...]", description=summary, allow_abbrev=False
    )
    for add in (*parts, *([_limits] if _sources in parts or _model in parts else ())):
        add(parser)
    return parser

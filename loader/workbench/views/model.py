"""The Model view: classes, concepts, lessons, and a first draft."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.responses import Response

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal
from loader.workbench.jobs import Job
from loader.workbench.views.cautions import rivals_for
from loader.workbench.views.texts import text_of

_MOST_CONCEPTS, _MOST_VALUES, _MOST_MATCHES = 200, 80, 60


def model(bench: Bench) -> dict[str, Any]:
    changes, project = bench.changes, bench.project
    current, stage = changes.model(), changes.now
    try:
        sql = project.database().ddl(current)
    except loader.SchemaError as error:
        sql = f"-- {error}"
    return {
        "classes": [_class(current, name) for name in current.entities],
        "ontology": [_named(path, bench) for one in changes.files for path in one.ontology],
        "schema": [_named(one.schema, bench) for one in changes.files],
        "bundled": changes.is_bundled(),
        "editable": stage.schema is not None,
        "odl": "\n".join(one.odl for one in changes.taught_files()),
        "sql": sql,
        "warnings": [one.replace(str(stage.schema), Path(stage.schema or "").name) for one in current.warnings],
        "lessons": [one._asdict() for one in tools.Repository(stage.rules).lessons() if one.kind != "model"],
        "formats": tools.FORMATS,
    }


def diagram(bench: Bench, revision: str = "") -> Response:
    """`revision` only makes the browser ask again."""
    with TemporaryDirectory(dir=bench.scratch) as folder:
        tools.draw(bench.changes.model(), file := Path(folder, "model.svg"))
        return Response(file.read_bytes(), media_type="image/svg+xml")


def concepts(bench: Bench, search: str = "") -> dict[str, Any]:
    """Those of the schema first, by the names that a correction takes; then the rest of the ontology."""
    found: dict[str, tuple[str, str | None, tools.Meaning]] = {}
    current = bench.changes.model()
    for entity in sorted(current.entities.values(), key=lambda one: -len(one.members)):
        found[entity.meaning.iri] = ("class", entity.name, entity.meaning)
        for member in entity.members.values():
            if member.meaning:
                found.setdefault(member.meaning.iri, ("property", f"{entity.name}.{member.name}", member.meaning))
    for files in bench.changes.taught_files():
        for kind, meanings in (("class", files.classes()), ("property", files.properties())):
            found |= {one.iri: (kind, None, one) for one in meanings if one.iri not in found}
    wanted = tools.fold(search.strip())
    kept = [
        (kind, name, one) for kind, name, one in found.values() if wanted in tools.fold(f"{name or ''}\n{_words(one)}")
    ]
    return {"total": len(kept), "concepts": [_concept(current, *one, wanted) for one in kept[:_MOST_CONCEPTS]]}


def trial(bench: Bench, page: str, pattern: str | None = None, format: str | None = None) -> dict[str, Any]:
    cells = bench.view(page)[1].matches(pattern=pattern, format=format)
    matches, others = ([text for text in cells if cells[text] is wanted] for wanted in (True, False))
    return {
        "tried": len(cells),
        "count": len(matches),
        "matches": list(map(text_of, matches[:_MOST_MATCHES])),
        "others": list(map(text_of, others[:_MOST_MATCHES])),
    }


def draft(bench: Bench) -> dict[str, Any]:
    pages, project = bench.pages.readable(), bench.project
    if not pages:
        raise Refusal("open some pages first; the draft is made from them")

    def work(job: Job) -> dict[str, Any]:
        failures: list[loader.SourceError] = []
        sources = job.through("Reading pages", pages.values())
        drafted = loader.draft(sources, ontology=project.ontology, options=project.options, failed=failures.append)
        bench.changes.adopt(drafted.write)
        return {"notes": [*drafted.notes, *map(str, failures)]}

    return bench.jobs.start(work).as_json()


def _named(path: Path, bench: Bench) -> str:
    given = (*bench.project.ontology, bench.project.schema)
    is_bundled = path.stem in given and all(Path(one).resolve() != path for one in given if one)
    return f"{path.stem} (bundled)" if is_bundled else bench.project.shown(path)


def _class(model: loader.Model, class_name: str) -> dict[str, Any]:
    entity = model.entities[class_name]
    types = {one.name: one.type.kind.value for one in entity.attributes}
    types |= {one.name: f"→ {one.target}" for one in entity.relationships}
    units = {one.name: one.unit_of for one in entity.attributes}
    members = [
        {
            "name": name,
            "type": types[name],
            "collection": member.collection,
            "required": name in entity.required,
            "concept": member.meaning and member.meaning.label,
            "iri": member.meaning and member.meaning.iri,
            "unit_of": units.get(name),
        }
        for name, member in entity.members.items()
    ]
    return {
        "name": entity.name,
        "iri": entity.meaning.iri,
        "key": entity.key,
        "bases": entity.bases,
        "members": members,
    }


def _words(meaning: tools.Meaning) -> str:
    values = (term for value in meaning.values for term in value.terms)
    return "\n".join((*meaning.terms, *meaning.keywords, *meaning.markers, *meaning.formats, *values))


def _concept(model: loader.Model, kind: str, name: str | None, meaning: tools.Meaning, wanted: str) -> dict[str, Any]:
    values = sorted(meaning.values, key=lambda value: wanted not in tools.fold("\n".join(value.terms)))
    return {
        "kind": kind,
        "name": name,
        "iri": meaning.iri,
        "label": meaning.label,
        "unit": meaning.unit,
        "synonym": meaning.terms,
        "shared": [
            (term, rivals) for term in meaning.terms if name and (rivals := rivals_for(model, meaning.iri, term))
        ],
        "value": [value.label for value in values[:_MOST_VALUES]],
        "more_values": max(0, len(values) - _MOST_VALUES),
        "keyword": meaning.keywords,
        "marker": meaning.markers,
        "format": meaning.formats,
        "pattern": meaning.patterns,
    }

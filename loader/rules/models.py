"""A model with what a repository adds to it, and the copies of the models that a repository was taught with."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from loader import bundled
from loader.bundled import locate
from loader.errors import RuleError, SchemaError
from loader.model import Model
from loader.ontology import read_ontology
from loader.options import Files
from loader.rules.corrections import Lesson
from loader.rules.folder import RuleFolder, numbered, slug
from loader.rules.overlay import overlays
from loader.rules.rule_files import read_rules, typed
from loader.rules.union import united
from loader.rules.wrapper_files import fitted
from loader.schema import Concepts, read_schema
from loader.taught import Rules, TaughtModel

_PLAIN_STEMS = ("schema", "model")  # such a file goes by its folder's name


@dataclass(frozen=True)
class Kept:
    """What a model's `model.toml` says."""

    number: int  # models that came earlier keep their classes' names
    ontology: tuple[str, ...]
    schema: str
    classes: tuple[str, ...]  # IRIs


def taught_model(repository: RuleFolder, files: Files | None, name: str | None = None) -> TaughtModel:
    """With no files, the kept model of that name, else all that are kept."""
    chosen = {"": files} if files else kept_files(repository, name)
    models = {key: overlaid(repository, one) for key, one in chosen.items()}
    model = with_rules(models, rules_for(repository, list(models.values())))
    if model.rules.aliases:
        from loader.analysis import prepared

        prepared(model)  # a key that no longer fits is no fault of any page
    return model


def rules_for(repository: RuleFolder, models: Sequence[Model]) -> Rules:
    """With only the wrappers of the models' classes."""
    rules = read_rules(repository)
    return replace(rules, wrappers=tuple(fitted(rules.wrappers, models, repository))) if rules.wrappers else rules


def with_rules(models: dict[str, Model], rules: Rules) -> TaughtModel:
    model, parts = united(models) if len(models) > 1 else (next(iter(models.values())), {})
    concepts = {entity.meaning.iri for entity in model.entities.values()}
    known = set(_iris(model)) if rules.synonyms else set()
    # A lesson about another domain is no reason to read this one's pages again.
    rules = replace(
        rules,
        layouts=tuple(one for one in rules.layouts if one.concept in concepts),
        aliases=tuple(one for one in rules.aliases if one.concept in concepts),
        synonyms=tuple(one for one in rules.synonyms if one.concept in known),
    )
    fingerprint = model.fingerprint
    if rules != Rules():
        fingerprint = hashlib.sha256(ascii((fingerprint, rules)).encode()).hexdigest()
    return replace(TaughtModel(**vars(model), rules=rules, parts=parts), fingerprint=fingerprint)


def overlaid(repository: RuleFolder, files: Files) -> Model:
    schema, concepts = read_schema(files.schema), Concepts(files.ontology)
    vocabulary = concepts.vocabulary(schema)
    if taught := overlays(repository, vocabulary):
        return Concepts(files.ontology, taught).model(schema)
    return concepts.model(schema, vocabulary)


def kept_files(repository: RuleFolder, name: str | None = None) -> dict[str, Files]:
    kept = _kept(repository)
    if not kept:
        raise RuleError(
            "the repository keeps no model; give --schema, and its --ontology if it has one", str(repository.folder)
        )
    if name is not None and name not in kept:
        raise RuleError(f"the repository keeps no model {name!r}; it has {', '.join(kept)}", str(repository.folder))
    return {
        key: Files(
            [repository.path(f"models/{key}/{file}") for file in one.ontology],
            repository.path(f"models/{key}/{one.schema}"),
        )
        for key, one in kept.items()
        if name in (None, key)
    }


def keep(repository: RuleFolder, files: Files, model: Model) -> Lesson | None:
    """Copy a model's files, its imports too. Returns the lesson unless the copy was there already."""
    schema, kept = locate(files.schema, "schemas", SchemaError).resolve(), _kept(repository)
    classes = tuple(sorted({entity.meaning.iri for entity in model.entities.values()}))
    stem = slug(schema.parent.name if schema.stem.lower() in _PLAIN_STEMS else schema.stem, "model")
    # An edited model takes its own place, but never that of another domain's namesake.
    name = next(one for one in numbered(stem) if one not in kept or not set(classes).isdisjoint(kept[one].classes))
    own = (bundled.folder("ontologies") / "ol.ttl").resolve()
    ontologies = read_ontology(files.ontology).files if files.ontology else ()
    paths = [path for path in (Path(one).resolve() for one in ontologies) if path != own]
    copies: dict[str, bytes] = {}
    for path in (*paths, schema):
        taken = path.name.lower() in ("model.toml", *map(str.lower, copies)) or path.name.startswith(".")
        copies[f"{len(copies)}-{path.name}" if taken else path.name] = path.read_bytes()
    number = kept[name].number if name in kept else max((one.number for one in kept.values()), default=0) + 1
    entry = Kept(number, tuple(copies)[:-1], tuple(copies)[-1], classes)
    stored = {PurePosixPath(one).name: repository.path(one) for one in repository.names(f"models/{name}/*")}
    if kept.get(name) == entry and all(file in stored and stored[file].read_bytes() == copies[file] for file in copies):
        return None
    drop_model(repository, name)
    for file, content in copies.items():
        repository.put(f"models/{name}/{file}", content)
    repository.put_toml(_entry(name), vars(entry), "A copy of a model that this repository was taught with.")
    return _lesson(name, entry)


def kept_models(repository: RuleFolder) -> list[Lesson]:
    return [_lesson(name, entry) for name, entry in _kept(repository).items()]


def drop_model(repository: RuleFolder, name: str) -> None:
    if entry := _kept(repository).get(name):
        for file in ("model.toml", *entry.ontology, entry.schema):
            repository.drop(f"models/{name}/{file}")


def _iris(model: Model) -> Iterator[str]:
    """Of all that can have a synonym."""
    for entity in model.entities.values():
        for meaning in filter(None, (entity.meaning, *(member.meaning for member in entity.members.values()))):
            yield from (meaning.iri, *meaning.ranges, *(value.iri for value in meaning.values))


def _kept(repository: RuleFolder) -> dict[str, Kept]:
    found = {}
    for file in repository.names(_entry("*")):
        entry = found[PurePosixPath(file).parent.name] = typed(Kept, repository.toml(file), repository, file)
        if any(Path(name).name != name or "\\" in name for name in (*entry.ontology, entry.schema)):
            raise repository.fault(file, "it may name only files that stand beside it")
    return dict(sorted(found.items(), key=lambda pair: (pair[1].number, pair[0])))


def _entry(name: str) -> str:
    return f"models/{name}/model.toml"


def _lesson(name: str, entry: Kept) -> Lesson:
    return Lesson(f"model-{name}", "model", f"{name}: {', '.join((*entry.ontology, entry.schema))}", _entry(name))

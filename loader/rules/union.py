"""Several models as one, so that one run can store or export the objects of any of them."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from loader.model import Entity, Model
from loader.text import words_of_name


def united(models: Mapping[str, Model]) -> tuple[Model, dict[str, Model]]:
    """The union and its parts. A class with the name or table of an earlier model's gains its own model's name."""
    entities: dict[str, Entity] = {}
    parts: dict[str, Model] = {}
    warnings: list[str] = []
    for name, model in models.items():
        prefix = name.replace("-", "_")
        renamed = {one: f"{prefix}_{one}" for one in _clashing(model, entities)}
        own = [_renamed(entity, renamed, prefix) for entity in model.entities.values()]
        parts[name] = replace(model, entities={entity.name: entity for entity in own})
        entities |= parts[name].entities
        warnings += model.warnings
        warnings += (
            f"the class {old} of the model {name} is called {new} here, since another model has its name or table"
            for old, new in renamed.items()
        )
    fingerprint = hashlib.sha256(ascii([(name, one.fingerprint) for name, one in models.items()]).encode()).hexdigest()
    renamings = tuple(one for model in models.values() for one in model.renamings)
    return Model(entities, fingerprint, tuple(warnings), renamings=renamings), parts


def _clashing(model: Model, earlier: Mapping[str, Entity]) -> list[str]:
    """A class that is the same in both is shared, unless it leads to one that is not."""
    tables = {_table(entity) for entity in earlier.values()}
    met = [entity for entity in model.entities.values() if entity.name in earlier or _table(entity) in tables]
    clashing = [entity.name for entity in met if earlier.get(entity.name) != entity]
    for name in clashing:  # the list grows
        leading = (one.name for one in met if any(link.target == name for link in one.relationships))
        clashing += [one for one in leading if one not in clashing]
    return clashing


def _renamed(entity: Entity, names: Mapping[str, str], prefix: str) -> Entity:
    return replace(
        entity,
        name=names.get(entity.name, entity.name),
        extent=f"{prefix}_{entity.extent}" if entity.extent and entity.name in names else entity.extent,
        relationships=tuple(replace(one, target=names.get(one.target, one.target)) for one in entity.relationships),
        bases=tuple(names.get(base, base) for base in entity.bases),
    )


def _table(entity: Entity) -> tuple[str, ...]:
    return words_of_name(entity.extent or entity.name)

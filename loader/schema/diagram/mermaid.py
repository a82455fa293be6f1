"""The conceptual model as a Mermaid class diagram."""

from loader.model import Model
from loader.schema.diagram.elements import links, rows

_GENERIC = str.maketrans("<>", "~~")  # Mermaid draws string~40~ as string<40>


def as_mermaid(model: Model) -> str:
    lines = ["classDiagram"]
    for entity in model.entities.values():
        box = _id(entity.name)
        lines.append(f"  class {box}" if box == entity.name else f'  class {box}["{entity.name}"]')
        lines += [
            f"  {box} : {row.type.translate(_GENERIC)} {row.name} [{row.cardinality}]{' «key»' * row.key}"
            for row in rows(entity, model)
        ]
    for link in links(model):
        source, target = _id(link.source), _id(link.target)
        if link.name:
            line, label = ("--", f"{link.name} / {link.inverse}") if link.inverse else ("-->", link.name)
            lines.append(f'  {source} "{link.sources}" {line} "{link.targets}" {target} : {label}')
        else:
            lines.append(f"  {target} <|-- {source}")
    return "\n".join(lines) + "\n"


def _id(name: str) -> str:
    """Mermaid needs accents quoted, and refuses its own words, such as `note`, even in quotes."""
    return name if name.isascii() and name[0].isupper() else f"`{name}_`"

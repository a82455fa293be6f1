"""The conceptual model as a Mermaid class diagram."""

from loader.model import Model
from loader.schema.conceptual import links, rows


def as_mermaid(model: Model) -> str:
    """Class names are quoted, since `link` and `note` are words of Mermaid."""
    lines = ["classDiagram"]
    for entity in model.entities.values():
        lines.append(f"  class `{entity.name}`")
        lines += [
            f"  `{entity.name}` : {row.type} {row.name} [{row.cardinality}]{' «key»' * row.key}"
            for row in rows(entity, model)
        ]
    for link in links(model):
        if link.name:
            line, label = ("--", f"{link.name} / {link.inverse}") if link.inverse else ("-->", link.name)
            lines.append(f'  `{link.source}` "{link.sources}" {line} "{link.targets}" `{link.target}` : {label}')
        else:
            lines.append(f"  `{link.target}` <|-- `{link.source}`")
    return "\n".join(lines) + "\n"

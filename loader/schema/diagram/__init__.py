"""Save the conceptual model in the form that a file's name asks for."""

from pathlib import Path

from loader.errors import UsageError
from loader.model import Model
from loader.schema.diagram.mermaid import as_mermaid
from loader.schema.diagram.svg import as_svg

_FORMS = {".svg": as_svg, ".mmd": as_mermaid, ".mermaid": as_mermaid}


def write_diagram(model: Model, path: Path) -> None:
    form = _FORMS.get(path.suffix.lower())
    if form is None:
        raise UsageError("end a diagram's name with .svg for SVG, or with .mmd or .mermaid for Mermaid", str(path))
    try:
        path.write_bytes(form(model).encode())
    except OSError as fault:
        raise UsageError(f"the diagram cannot be written: {fault.strerror}", str(path)) from None

"""Find the book's pages, and read a chapter's source."""

from pathlib import Path
from typing import Any

from sphinx_external_toc.parsing import parse_toc_yaml

from ..core import checks

# A wheel carries the book inside the package; a checkout has it beside lib/.
_PACKAGED = Path(__file__).parents[1] / "_book"
ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3]
BOOK = ROOT / "book"


def names() -> list[str]:
    """The executable pages, in the order of the table of contents."""
    pages = (Path(page).name for page in parse_toc_yaml(ROOT / "_toc.yml"))
    return [name for name in pages if (BOOK / f"{name}.py").is_file()]


def source(name: str) -> Path:
    """The path of a chapter's text source."""
    return BOOK / f"{checks.choice('chapter', name, names())}.py"


def as_notebook(text: str) -> Any:
    """Turn a py:percent source into a notebook that has not been run."""
    import jupytext

    notebook = jupytext.reads(text, "py:percent")
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # random ids would change the file at every refresh
        cell.metadata = {key: v for key, v in cell.metadata.items() if key in ("tags", "points")}
        if {"prose", "hide-input"} & set(cell.metadata.get("tags", [])):
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def title(name: str) -> str:
    """A chapter's first heading."""
    lines = source(name).read_text("utf-8").splitlines()
    return next(line.removeprefix("# # ") for line in lines if line.startswith("# # "))

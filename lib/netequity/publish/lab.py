"""Give a reader their own copy of the chapters, and open it in JupyterLab."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from . import chapters, downloads, links


def copy_chapters(folder: Path) -> list[str]:
    """Add the pages that `folder` lacks, and return their names. No file is ever replaced."""
    plain = {path.name: path.read_text("utf-8") for path in chapters.BOOK.glob("*.md")}
    plain = {name: text for name, text in plain.items() if "```{" not in text}  # needs no Sphinx
    notebooks = [f"{name}.ipynb" for name in chapters.names()]
    beside = [*notebooks, *plain]
    missing = [name for name in beside if not os.path.lexists(folder / name)]
    folder.mkdir(parents=True, exist_ok=True)
    for name in missing:
        text = links.detached(plain[name], beside) if name in plain else _notebook(name, beside)
        with suppress(FileExistsError), (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
    return missing


def require_jupyterlab() -> None:
    """Refuse at once if there is nothing to open the copy with."""
    if not find_spec("jupyterlab"):
        raise ValueError(
            'lab needs JupyterLab: in a clone, run pip install ".[lab]", '
            "or uv run --extra lab netequity lab"
        )


def command(folder: Path, chapter: str) -> list[str]:
    """The command that opens a chapter of the copy."""
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{chapter}.ipynb",
    ]


def _notebook(name: str, beside: list[str]) -> str:
    notebook = downloads.for_reader(nbformat.read(chapters.BOOK / name, as_version=4), beside)
    text = nbformat.writes(notebook)
    with NotebookNotary() as notary:  # an untrusted notebook shows its charts as stills
        notary.sign(nbformat.reads(text, as_version=4))
    return text

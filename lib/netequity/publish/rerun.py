"""Run a notebook with a reader's parameters, and save everything it produced."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import chapters, parameters, records
from .flags import with_flags
from .folders import deliver_numbered, new_folder, scratch_for


def rerun(
    source: str | Path,
    given: Mapping[str, Any],
    out: Path | None = None,
    *,
    name: str | None = None,
    flags: Mapping[str, str] | None = None,
    recorded: Mapping[str, Any] | None = None,
    report: bool = False,
) -> Path:
    """Write the notebook, page, tables, figures and record of one run. Return the page's path.

    Parameters
    ----------
    source
        A chapter's name, or the path of any .ipynb or py:percent notebook.
    given
        Values for its parameters, as text or in their own types.
    out
        A new or empty folder. The default is the first free out/NAME-N.
    name
        What the files are called, if not after the source.
    flags
        What the user types for each name that an error may mention, if not `-p name`.
    recorded
        Values to store in place of those that were used, such as a file's name for its path.
    report
        Leave the code, and the list of what was changed, off the page.
    """
    name = name or chapters.source(source).stem
    changed = parameters.convert(source, parameters.injected(source) | dict(given), flags)
    defaults = {key: p.default for key, p in parameters.declared(source).items()}
    stored = changed | dict(recorded or {})
    flags = flags or {key: f"-p {key}" for key in defaults}

    def write(folder: Path) -> None:
        from .execute import execute  # this loads slowly, so a mistake is reported first

        try:
            notebook = execute(source, changed, tables=folder, progress=True)
        except chapters.ChapterError as error:
            error.args = (with_flags(str(error), flags.get),)
            raise
        _show_values(notebook, stored)
        note = "" if report or not defaults else _changes(stored, defaults)
        _save(notebook, folder / name, note, code=not report)
        records.write(
            folder / "run.json", Path(source).stem if report else str(source), defaults | stored
        )

    if out:
        with new_folder(out) as folder:
            write(folder)
    else:
        with scratch_for(Path("out")) as folder:
            write(folder)
            out = deliver_numbered(folder, Path("out", name))
    return out / f"{name}.html"


def _show_values(notebook: Any, values: Mapping[str, Any]) -> None:
    """Put this run's values in the parameters cell, instead of in papermill's cell after it."""
    notebook.cells = [c for c in notebook.cells if "injected-parameters" not in chapters.tags(c)]
    for cell in notebook.cells:
        if "parameters" in chapters.tags(cell):
            cell.source = parameters.with_values(cell.source, values)


def _changes(values: Mapping[str, Any], defaults: Mapping[str, Any]) -> str:
    def code(text: str) -> str:  # as entities, which neither Markdown nor HTML acts on
        return f"<code>{''.join(c if c.isalnum() else f'&#{ord(c)};' for c in text)}</code>"

    changes = [
        f"{code(f'{name} = {value!r}')} instead of {code(repr(defaults[name]))}"
        for name, value in values.items()
        if value != defaults[name]
    ]
    said = f"Run with {'; '.join(changes)}." if changes else "Run with the default parameters."
    return f'<p class="changed">{said}</p>'


def _save(notebook: Any, stem: Path, note: str, *, code: bool) -> None:
    import nbformat

    from . import layout, links, page, pictures

    links.detach(notebook)
    if not pictures.add_pictures(notebook, stem.parent):
        print(
            "netequity: the page has every chart, but vl-convert could not draw their still "
            "pictures. Under ulimit -v it cannot start; the page's own links save SVG.",
            file=sys.stderr,
        )
    nbformat.write(notebook, f"{stem}.ipynb")
    text = page.as_page(layout.lay_out(notebook, under_title=note, code=code), stem.name)
    Path(f"{stem}.html").write_text(text, "utf-8")

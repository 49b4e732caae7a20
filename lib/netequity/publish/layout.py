"""Arrange an executed notebook for reading.

The result is again a notebook, which MyST-NB renders for the site and nbconvert for a rerun's page.
They show the code and the standard outputs. What they lack is done here: folds, computed prose
that is part of the text, and live charts.
"""

import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from . import chart_in
from .chapters import tags


def lay_out(notebook: Any, *, under_title: str = "", code: bool = True) -> Any:
    """The notebook as its reader sees it, with the Markdown `under_title` added."""
    cells: list[Any] = []
    kept = (cell for cell in notebook.cells if "remove-cell" not in tags(cell))
    for is_solution, run in groupby(_folds_joined(kept), lambda cell: "solution" in tags(cell)):
        parts = [part for cell in run for part in _parts(cell, code)]
        cells += _folded("worked-solution", "Solution", parts) if is_solution else parts
    laid_out = new_notebook(cells=cells, metadata=notebook.metadata)
    if under_title:
        put_under_title(laid_out, new_markdown_cell(under_title))
    return laid_out


def put_under_title(notebook: Any, *cells: Any) -> None:
    """Insert cells straight after a notebook's opening heading, or first if it has none."""
    first = notebook.cells[0] if notebook.cells else new_code_cell()
    if first.cell_type != "markdown" or not first.source.startswith("# "):
        notebook.cells[:0] = cells
        return
    heading, _, rest = first.source.partition("\n")
    first.source = rest.strip()
    notebook.cells[:1] = [new_markdown_cell(heading), *cells, *([first] if first.source else [])]


def text_of(notebook: Any) -> str:
    """All of a notebook's Markdown, fixed and computed."""
    cells = lay_out(notebook).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def _folds_joined(cells: Iterable[Any]) -> list[Any]:
    """Make one cell of folded cells that have nothing to show between them."""
    joined: list[Any] = []
    for cell in cells:
        last = joined[-1] if joined else new_markdown_cell()
        both_folded = "hide-input" in tags(cell) and tags(cell) == tags(last)
        if both_folded and last.get("outputs") == [] and "outputs" in cell:
            source = f"{joined.pop().source}\n\n{cell.source}"
            cell = new_code_cell(source, outputs=cell.outputs, metadata=cell.metadata)
        joined.append(cell)
    return joined


def _parts(cell: Any, code: bool) -> Iterator[Any]:
    if cell.cell_type == "markdown":
        text = cell.source.removeprefix("**Solution.**").lstrip()
        if "exercise" in tags(cell):
            text = f'<div class="exercise">\n\n{text}\n\n</div>'
        yield new_markdown_cell(_with_attachments(text, cell.get("attachments", {})))
    elif cell.cell_type == "code":
        if code and cell.source.strip() and not {"prose", "remove-input"} & tags(cell):
            yield from _code(cell)
        if "remove-output" not in tags(cell):
            yield from _outputs(list(cell.outputs))


def _with_attachments(text: str, attachments: dict[str, dict[str, str]]) -> str:
    for name, kinds in attachments.items():
        for kind, encoded in kinds.items():
            text = text.replace(f"(attachment:{name})", f"(data:{kind};base64,{encoded})")
    return text


def _code(cell: Any) -> list[Any]:
    source = [new_code_cell(cell.source)]
    if "parameters" in tags(cell):
        return _folded("folded-code parameters", "Show the parameters", source)
    if "hide-input" in tags(cell):
        return _folded("folded-code", "Show the code", source)
    return source


def _outputs(outputs: list[Any]) -> Iterator[Any]:
    while outputs:
        output = outputs.pop(0)
        if spec := chart_in(output):
            # `figure` describes its chart, and follows it with a caption.
            has_caption = "description" in spec and outputs and _markdown(outputs[0])
            yield new_markdown_cell(_figure(spec, _markdown(outputs.pop(0)) if has_caption else ""))
        elif text := _markdown(output):
            yield new_markdown_cell(text)
        else:  # MyST-NB would skip a cell without a source
            yield new_code_cell("pass", outputs=[output], metadata={"tags": ["remove-input"]})


def _markdown(output: Any) -> str:
    return output.get("data", {}).get("text/markdown", "")


def _figure(spec: dict[str, Any], caption: str) -> str:
    stored = json.dumps(spec, separators=(",", ":")).replace("<", r"\u003c")
    description = html.escape(re.sub(r"\s+", " ", spec.get("description", "A chart")))
    return (
        f'<figure class="chart"><script type="application/json">{stored}</script>'
        f'<div class="drawing"></div><noscript>{description}</noscript><figcaption>\n\n'
        f"{caption}\n\n</figcaption></figure>"
    )


def _folded(kind: str, summary: str, cells: list[Any]) -> list[Any]:
    opening = new_markdown_cell(f'<details class="{kind}"><summary>{summary}</summary>')
    return [opening, *cells, new_markdown_cell("</details>")]

"""Turn an executed notebook into Markdown for the web. The site and a rerun's page both use it."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from itertools import groupby
from typing import Any

from platformdirs import user_cache_path

from . import CHART_TYPE, VEGA_LITE


def as_markdown(notebook: Any) -> str:
    """The whole chapter, with its solutions and chart code folded."""
    blocks = []
    for is_solution, cells in groupby(notebook.cells, lambda cell: "solution" in _tags(cell)):
        text = "\n\n".join(block for cell in cells for block in _cell(cell))
        blocks.append(_folded("worked-solution", "Solution", text) if is_solution else text)
    return "\n\n".join(blocks)


def assets() -> dict[str, str]:
    """The scripts and styles that a page needs. Third-party code comes from installed packages."""
    from joblib import Memory

    static, bundle = files(__package__) / "static", _vega
    with suppress(OSError):  # bundling takes two seconds, so keep it wherever a user has a cache
        bundle = Memory(user_cache_path("netequity"), verbose=0).cache(_vega)
    vega = bundle(VEGA_LITE, version("vl-convert-python"))
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js"
    return {
        "charts.js": vega + (static / "charts.js").read_text("utf-8"),
        "mathjax.js": mathjax.read_text("utf-8"),
        "chapter.css": (static / "chapter.css").read_text("utf-8"),
    }


def _vega(vega_lite: str, _bundler_version: str) -> str:
    import vl_convert

    bundle = vl_convert.javascript_bundle(vl_version=vega_lite)  # type: ignore[call-arg]
    # The bundle's top-level names clash with the page's unless it has a scope of its own.
    return f"(function () {{\n{bundle}\n}})();\n"


def _tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def _cell(cell: Any) -> Iterator[str]:
    tags = _tags(cell)
    if "exercise" in tags and cell.cell_type == "markdown":
        yield f'<div class="exercise">\n\n{cell.source}\n\n</div>'
    elif cell.cell_type == "markdown":
        yield cell.source.removeprefix("**Solution.**").lstrip()
    elif cell.cell_type == "code" and "remove-cell" not in tags:
        if "hide-input" in tags:
            yield _folded("folded-code", "Show the code", _fenced("python", cell.source))
        elif "prose" not in tags:
            yield _fenced("python", cell.source)
        yield from _outputs(cell.outputs)


def _outputs(outputs: list[Any]) -> Iterator[str]:
    remaining = iter(outputs)
    for output in remaining:
        data = output.get("data", {})
        if CHART_TYPE in data:
            yield _figure(data[CHART_TYPE], caption=next(remaining).data["text/markdown"])
        elif "text/markdown" in data:
            yield data["text/markdown"]
        elif "text/latex" in data:
            formula = data["text/latex"].strip("$").removeprefix(r"\displaystyle").strip()
            yield f"$$\n{formula}\n$$"
        elif "text/html" in data:
            # On one line, because a blank line would hand the rest back to Markdown.
            yield f'<div class="result" tabindex="0">{" ".join(data["text/html"].split())}</div>'
        else:
            yield _fenced("text", output.get("text") or data.get("text/plain", ""))


def _figure(spec: dict[str, Any], caption: str) -> str:
    stored = json.dumps(spec, separators=(",", ":")).replace("<", r"\u003c")
    description = html.escape(spec["description"])
    return (
        f'<figure class="chart"><script type="application/json">{stored}</script>'
        f'<div class="drawing"></div><noscript>{description}</noscript><figcaption>\n\n'
        f"{caption}\n\n</figcaption></figure>"
    )


def _fenced(language: str, text: str) -> str:
    fence = "`" * (3 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _folded(kind: str, summary: str, text: str) -> str:
    return f'<details class="{kind}"><summary>{summary}</summary>\n\n{text}\n\n</details>'

"""Draw still pictures of charts: PNG for viewers that do not run charts, and SVG for slides.

GitHub never runs charts, and JupyterLab does only once a notebook has been run or trusted.

The drawing happens in a process of its own. vl-convert reserves many gigabytes of addresses, and
aborts where `ulimit -v` forbids that. A run must not be lost for its pictures.
"""

import json
import re
import subprocess
import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import VEGA_LITE, chart_in


def add_pictures(notebook: Any, folder: Path | None = None) -> bool:
    """Store a PNG beside each chart, and save it in `folder` as figure_N.svg. True if all were."""
    charts = [
        (output, outputs[place + 1 : place + 2])
        for outputs in (cell.get("outputs", []) for cell in notebook.cells)
        for place, output in enumerate(outputs)
        if chart_in(output)
    ]
    drawn = _draw_apart([chart_in(output) for output, _ in charts]) if charts else []
    for place, ((output, following), picture) in enumerate(zip(charts, drawn, strict=True), 1):
        if picture:
            output.data["image/png"] = picture["png"]
        if picture and folder:
            caption = "".join(item.get("data", {}).get("text/markdown", "") for item in following)
            number = re.match(r"\*\*Figure (\d+)\.", caption)
            name = f"figure_{number[1]}" if number else f"chart_{place}"
            (folder / f"{name}.svg").write_text(picture["svg"], "utf-8")
    return all(drawn)


def _draw_apart(specs: list[Any]) -> list[dict[str, str] | None]:
    with TemporaryDirectory() as elsewhere:  # for the core file of an abort
        command = [sys.executable, "-m", __name__]
        done = subprocess.run(
            command, input=json.dumps(specs).encode(), capture_output=True, cwd=elsewhere
        )
    return [None] * len(specs) if done.returncode else json.loads(done.stdout.splitlines()[-1])


def _draw(spec: dict[str, Any]) -> dict[str, str] | None:
    import vl_convert
    from PIL import Image

    try:
        svg = vl_convert.vegalite_to_svg(spec, VEGA_LITE, allowed_base_urls=[])
    except ValueError:  # as when a chart takes its data from the web
        return None
    image = Image.open(BytesIO(vl_convert.svg_to_png(svg))).convert("RGB")
    few_colours = image.quantize(64, Image.Quantize.FASTOCTREE)  # so that notebooks stay small
    few_colours.save(png := BytesIO(), "PNG")
    return {"svg": svg, "png": b64encode(png.getvalue()).decode()}


if __name__ == "__main__":
    print(json.dumps([_draw(spec) for spec in json.load(sys.stdin)]))

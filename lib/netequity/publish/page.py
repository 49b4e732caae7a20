"""Turn a laid-out notebook into one web page that needs no other file."""

import html
import re
from string import Template
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbconvert import HTMLExporter

from .assets import STATIC, assets


def as_page(notebook: Any, untitled: str) -> str:
    """The page, named after its first heading or else `untitled`."""
    exporter = HTMLExporter(
        raw_template=(STATIC / "cells.html.j2").read_text("utf-8"),
        template_name="classic",
        filters={"markdown": _markdown().render},
    )
    exporter.log.setLevel("ERROR")  # it would remark on every image without a description
    body, _ = exporter.from_notebook_node(notebook)
    heading = re.search(r"<h1>(.*?)</h1>", body, re.DOTALL)
    return framed(body, re.sub(r"<[^>]*>", "", heading[1]) if heading else html.escape(untitled))


def framed(body: str, title: str) -> str:
    """HTML for a `body` and `title`, with the styles and scripts that draw charts and maths."""
    parts = {
        name.replace(".", "_"): text.replace("</script", r"<\/script")
        for name, text in assets().items()
    }
    return Template((STATIC / "page.html").read_text("utf-8")).substitute(
        parts, title=title, body=body
    )


def _markdown() -> MarkdownIt:
    """The site's parser, in place of nbconvert's, so that a text reads the same in both."""

    def formula(latex: str, options: dict[str, Any]) -> str:
        return (r"\[%s\]" if options["display_mode"] else r"\(%s\)") % html.escape(latex)

    parser = MarkdownIt("commonmark").enable("table")
    return parser.use(dollarmath_plugin, renderer=formula, double_inline=True)

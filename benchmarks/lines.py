"""How much of the library there is to read."""

import ast
from collections import Counter
from pathlib import Path

import netequity

from .timing import Rows

PARTS = "core", "data", "growth", "influence"


def rows() -> Rows:
    yield ["Part", "Lines of code", "With docstrings, comments and blank lines"]
    root, code, whole = Path(netequity.__file__).parent, Counter[str](), Counter[str]()
    for file in root.rglob("*.py"):
        source = file.read_text("utf-8")
        part = f"`{file.parent.name}`" if file.parent.name in PARTS else "The command and the site"
        for name in (part, "**All**"):
            code[name] += _code_lines(source)
            whole[name] += len(source.splitlines())
    for name in (*(f"`{part}`" for part in PARTS), "The command and the site", "**All**"):
        yield [name, f"{code[name]:,}", f"{whole[name]:,}"]


def _code_lines(source: str) -> int:
    lines = [line.strip() for line in source.splitlines()]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            for number in range(node.body[0].lineno, node.body[0].end_lineno + 1):
                lines[number - 1] = ""
    return sum(bool(line) and not line.startswith("#") for line in lines)

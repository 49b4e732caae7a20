import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from netequity.publish.chapters import ROOT


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def plain(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def test_everything_that_the_library_and_the_chapters_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [name for extra in project["optional-dependencies"].values() for name in extra]
    declared = {plain(name) for name in project["dependencies"] + extras}
    sources = [*(ROOT / "lib").rglob("*.py"), *(ROOT / "book").glob("*.py")]
    packages = {name.partition(".")[0] for path in sources for name in imported(path)}
    providers = packages_distributions()
    for package in packages - sys.stdlib_module_names - {"netequity"}:
        assert declared & set(map(plain, providers[package])), package

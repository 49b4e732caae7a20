"""What every chapter keeps to. nbval, which pytest runs on book/, compares the outputs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from netequity.publish import CHART_TYPE, chapters, parameters, render

CHAPTERS = chapters.names()


def stored(name):
    return nbformat.read(chapters.BOOK / f"{name}.ipynb", as_version=4)


def is_current(text, notebook):
    def content(cells):
        return [(cell.cell_type, cell.source, cell.metadata.get("tags", [])) for cell in cells]

    ran = all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    return ran and content(chapters.as_notebook(text).cells) == content(notebook.cells)


def test_every_source_and_notebook_is_in_the_table_of_contents():
    for pattern in ("*.py", "*.ipynb"):
        assert {path.stem for path in chapters.BOOK.glob(pattern)} == set(CHAPTERS)


@pytest.mark.parametrize("name", CHAPTERS)
def test_stored_notebook_is_current_and_small(name):
    text = chapters.source(name).read_text("utf-8")
    assert is_current(text, stored(name)), f"run: netequity refresh {name}"
    assert (chapters.BOOK / f"{name}.ipynb").stat().st_size < 400_000


def test_a_stale_or_unexecuted_notebook_is_noticed():
    text, notebook = chapters.source("model").read_text("utf-8"), stored("model")
    assert not is_current(text.replace("twenty lines", "thirty lines"), notebook)
    assert not is_current(text, chapters.as_notebook(text))


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_is_plain_markdown_with_numbered_figures_and_no_warnings(name):
    notebook = stored(name)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    text = render.as_markdown(notebook)
    assert not re.search(r"```\{|:::\{|\{[a-z:]+\}`", text), "JupyterLab would show this MyST raw"
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    charts = [output.data[CHART_TYPE] for output in outputs if CHART_TYPE in output.get("data", {})]
    numbers = re.findall(r"^\*\*Figure (\d+)\.\*\*", text, re.MULTILINE)
    assert numbers == [str(i + 1) for i in range(len(charts))]
    assert all(len(chart["description"]) > 30 for chart in charts)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == len(charts)


@pytest.mark.parametrize("name", CHAPTERS)
def test_parameters_are_explained_and_defaults_are_allowed(name):
    declared = parameters.declared(name).values()
    assert declared and all(parameter.meaning for parameter in declared)
    defaults = {p.name: p.default for p in declared if p.default not in (None, [])}
    assert parameters.convert(name, {key: str(v) for key, v in defaults.items()}) == defaults


def test_there_are_fifty_exercises_and_each_solution_checks_itself():
    total = 0
    for name in CHAPTERS:
        exercises = chapters.source(name).read_text("utf-8").split('tags=["exercise"]')[1:]
        for number, text in enumerate(exercises, 1):
            assert f"**Exercise {number} " in text, (name, number)
            assert re.search(r"^ *assert ", text.partition('"solution"')[2], re.M), (name, number)
        total += len(exercises)
    assert total >= 50


def test_nbval_fails_when_a_library_formula_changes(tmp_path):
    """Only a chart's data depends on this formula, so this shows that charts are compared too."""
    package = tmp_path / "netequity"
    shutil.copytree(Path(chapters.__file__).parents[1], package)
    measures = package / "measures.py"
    formula = "counts[::-1].cumsum()[::-1] / counts.sum()"
    assert formula in measures.read_text()
    measures.write_text(measures.read_text().replace(formula, f"0.99 * {formula}"))
    shutil.copy(chapters.BOOK / "visibility.ipynb", tmp_path)
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "visibility.ipynb"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "1 failed" in result.stdout and CHART_TYPE in result.stdout

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pandas as pd
import psutil
import pytest
from conftest import COMMAND, netequity, require_data

import netequity as ne
from netequity.publish import chapters, layout, parameters


def test_a_rerun_reflects_its_parameters_everywhere(tmp_path, open_page):
    out = tmp_path / "out"
    result = netequity(
        "rerun", "exponents", *["-p", "homophily", "0.3", "-p", "minority", "0.1", "-o"], out
    )
    assert result.returncode == 0, result.stderr
    beta = ne.theory.exponents(0.3, 0.1)[0]
    record = json.loads((out / "run.json").read_text())
    assert record["parameters"]["homophily"] == 0.3 and record["seed"] == 1
    assert record["versions"]["pandas"] == pd.__version__
    assert pd.read_csv(out / "exponents.csv")["simulated β"][0] == pytest.approx(beta, abs=0.02)
    prose = layout.text_of(nbformat.read(out / "exponents.ipynb", as_version=4))
    assert rf"\beta_a = {beta:.4f}" in prose and "the minority's lead" in prose

    page = open_page((out / "exponents.html").as_uri())
    assert page.locator("figure.chart svg.marks").count() == 5
    assert "the minority has 10.0% of the nodes" in page.inner_text("main")
    assert page.locator("a[href$='.ipynb'], a[href$='.md']").count() == 0


@pytest.mark.parametrize("name", chapters.names())
def test_every_chapter_runs_on_very_different_parameters(name, tmp_path):
    require_data(name)
    file = Path(__file__).parent / "reruns" / f"{name}.yml"
    result = netequity("rerun", name, "-f", file, "-o", tmp_path)
    assert result.returncode == 0, result.stderr
    notebook = nbformat.read(tmp_path / f"{name}.ipynb", as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    prose = " ".join(output.get("data", {}).get("text/markdown", "") for output in outputs)
    assert not {"nan", "inf"} & {word.strip("*$%.,+-()") for word in prose.split()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rerun exponent", "did you mean 'exponents'"),
        ("rerun model -p homofily 0.3", "did you mean 'homophily'"),
        ("rerun model -p homophily high", "homophily must be a number from 0 to 1, not 'high'"),
        ("rerun model -p homophily -0.1", "from 0 to 1, not '-0.1'"),
        ("rerun model -p homophily nan", "from 0 to 1"),
        ("rerun model -p m 2.5", "m must be a whole number"),
        ("rerun model -p m", "-p"),
        ("rerun model -f missing.yml", "missing.yml"),
        ("rerun visibility -p nodes 50", "k must be a whole number from 1 to 50, not 100"),
        ("chapters modle", "did you mean 'model'"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing(arguments, message, tmp_path):
    result = netequity(*arguments.split(), cwd=tmp_path)
    assert result.returncode == 1 and message in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_an_earlier_result_is_kept(tmp_path):
    (tmp_path / "model.html").write_text("mine")
    result = netequity("rerun", "model", "-o", tmp_path)
    assert result.returncode == 1 and "already exists" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.fixture
def long_run(tmp_path):
    """A rerun that has reached its long cell."""
    arguments = ["rerun", "visibility", "-p", "replicates", "10000", "-p", "nodes", "100000"]
    with subprocess.Popen([COMMAND, *arguments], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not list(tmp_path.glob("*/top_curve.csv")):
            assert process.poll() is None
            time.sleep(0.1)
        yield process


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupted_run_leaves_nothing(name, long_run, tmp_path):
    long_run.send_signal(getattr(signal, name))
    assert b"Traceback" not in long_run.communicate(timeout=60)[1]
    assert long_run.returncode == 130 and not list(tmp_path.iterdir())


def test_a_killed_kernel_ends_in_one_line_and_leaves_nothing(long_run, tmp_path):
    for kernel in psutil.Process(long_run.pid).children():
        kernel.kill()
    [line] = long_run.communicate(timeout=60)[1].splitlines()
    assert b"perhaps for lack of memory" in line
    assert long_run.returncode == 1 and not list(tmp_path.iterdir())


def test_values_take_their_declared_types(monkeypatch, tmp_path):
    kinds = {"quotas": "list[float]", "label": "str | None", "n": "int | None", "on": "bool"}
    declared = {n: parameters.Parameter(n, kind, None, "(0 to 1)") for n, kind in kinds.items()}
    monkeypatch.setattr(parameters, "declared", lambda chapter: declared)
    for text in ("0.1,1e-3", "[0.1, 1e-3]"):
        assert parameters.convert("", {"quotas": text}) == {"quotas": [0.1, 0.001]}
    with pytest.raises(ValueError, match="quotas must be a number from 0 to 1, not '2'"):
        parameters.convert("", {"quotas": "0.5,2"})
    file = tmp_path / "values.yml"
    file.write_bytes(b"\xef\xbb\xbfquotas: [1]\r\nlabel: 007\r\nn: null\r\non: no\r\n")
    values = parameters.convert("", parameters.read_file(file))
    assert values == {"quotas": [1.0], "label": "007", "n": None, "on": False}


def test_chapters_lists_parameters_with_defaults():
    listing = netequity("chapters").stdout
    assert all(f"{name}: " in listing for name in chapters.names())
    assert "homophily = 0.8" in listing


def test_the_library_loads_no_book_tools():
    code = "import sys; from netequity import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "netequity.theory" in loaded
    assert not {"sympy", "altair", "papermill", "sphinx", "jupytext"} & set(loaded)

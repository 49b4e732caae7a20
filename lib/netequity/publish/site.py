"""Execute the chapters and build the site."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from joblib import Parallel, delayed
from tqdm import tqdm

from ..core.machine import cores
from . import chapters, downloads, layout, links, printing, replace
from .assets import STATIC, assets
from .execute import execute
from .folders import scratch_for
from .pictures import add_pictures

_STORED_NOTE = (
    "> This page shows the results stored with the book, because its data could not be "
    "downloaded when the site was built."
)
# The `jupyter-book` command of this very Python, wherever its scripts were installed.
_JUPYTER_BOOK = (
    "from importlib.metadata import entry_points as found;"
    "found(group='console_scripts')['jupyter-book'].load()()"
)


def build(folder: Path, *, stored: bool = False, pdf: bool = False) -> Path:
    """Build the site in `folder`, with a PDF if asked, and return the path of its front page."""
    browser = printing.find_browser() if pdf else None
    replace.require_replaceable(folder, ["index.html", *([printing.NAME] if pdf else [])])
    with scratch_for(folder) as stage:
        built = stage / "_build" / "html"
        _stage_pages(stage)
        for_each(chapters.names(), lambda name: stage_chapter(name, stage, stored=stored))
        command = [sys.executable, "-P", "-c", _JUPYTER_BOOK, "build", "-W", "--keep-going", "-q"]
        result = subprocess.run([*command, str(stage)], capture_output=True, text=True)
        if result.returncode:
            sys.stderr.write(result.stderr.replace(f"{stage.resolve()}/", ""))
            raise ValueError("Jupyter Book could not build the site; its messages are above")
        shutil.copytree(stage / "downloads", built / "_sources" / "book", dirs_exist_ok=True)
        if (chapters.ROOT / "CNAME").is_file():
            shutil.copyfile(chapters.ROOT / "CNAME", built / "CNAME")
        if browser:
            printing.write_pdf(built, browser)
        replace.install(built, folder)
    return folder / "index.html"


def for_each(names: list[str], work: Callable[[str], None]) -> None:
    """Do `work` on chapters side by side. Threads suffice, as each chapter has its own kernel."""
    # Later chapters take longest, and starting them first keeps every core busy to the end.
    jobs = Parallel(n_jobs=cores(), backend="threading", return_as="generator_unordered")
    done = jobs(delayed(work)(name) for name in reversed(names))
    for _ in tqdm(done, total=len(names), unit="chapter", delay=2, leave=False):
        pass


def stage_chapter(name: str, stage: Path, *, stored: bool) -> None:
    """Write a chapter twice: laid out as a page, and as the notebook that readers download."""
    notebook = nbformat.read(chapters.BOOK / f"{name}.ipynb", as_version=4)
    if not stored:
        notebook = _executed(name, fallback=notebook)
    versions = {
        "book": layout.lay_out(notebook, under_title=_buttons(name)),
        "downloads": downloads.for_download(notebook),
    }
    for folder, version in versions.items():
        (stage / folder).mkdir(exist_ok=True)
        nbformat.write(version, stage / folder / f"{name}.ipynb")


def _executed(name: str, fallback: Any) -> Any:
    try:
        notebook = execute(name)
    except chapters.ChapterError as error:
        if error.cause != "DataUnavailable":
            raise ValueError(f"{name}: {error}") from None
        tqdm.write(f"{name}: built from its stored outputs, because {error}", file=sys.stderr)
        layout.put_under_title(fallback, nbformat.v4.new_markdown_cell(_STORED_NOTE))
        return fallback
    add_pictures(notebook)  # only for downloads, so the site is whole without them
    return notebook


def _stage_pages(stage: Path) -> None:
    """Copy all but the chapters."""
    skipped = shutil.ignore_patterns("*.py", "*.ipynb", ".*", "__pycache__")
    shutil.copytree(chapters.BOOK, stage / "book", ignore=skipped, copy_function=shutil.copyfile)
    (stage / "book").chmod(0o755)  # the copy of a read-only install would be read-only
    for name in ("_config.yml", "_toc.yml"):
        shutil.copyfile(chapters.ROOT / name, stage / name)
    (stage / "_static").mkdir()
    for name, text in (assets() | {"search.js": (STATIC / "search.js").read_text("utf-8")}).items():
        # Jupyter Book would put a .js file on every page. Only pages with maths need MathJax.
        path = stage / "_static" / name.replace("mathjax.js", "mathjax.mjs")
        path.write_text(text, "utf-8")


def _buttons(name: str) -> str:
    buttons = [f'<a href="../_sources/book/{name}.ipynb" download>Download the notebook</a>']
    if project := links.github_name():
        binder = f"https://mybinder.org/v2/gh/{project}/HEAD?labpath=book/{name}.ipynb"
        # Colab opens notebooks only from a branch, so publishing puts the downloads on one.
        copy = f"{project}/blob/colab-notebooks/{name}.ipynb"
        colab = f"https://colab.research.google.com/github/{copy}"
        buttons += [f'<a href="{binder}">Run on Binder</a>', f'<a href="{colab}">Run on Colab</a>']
    return f'<p class="run-links">{" ".join(buttons)}</p>'

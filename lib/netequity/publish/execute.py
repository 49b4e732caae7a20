"""Run a notebook with papermill."""

import logging
import os
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from . import TABLES_VARIABLE, chapters
from .chapters import ChapterError
from .pictures import add_pictures


def execute(
    source: str | Path,
    parameters: dict[str, Any] | None = None,
    *,
    tables: Path | None = None,
    progress: bool = False,
) -> Any:
    """Run a chapter or another notebook, and return it free of anything that varies by run."""
    name, notebook = chapters.source(source).stem, chapters.read(source)
    environment = os.environ | {"TQDM_DISABLE": "1", TABLES_VARIABLE: str(tables or "")}
    # papermill cannot read a type such as `int | None`, and would call the parameter unknown.
    # Its errors are reported below.
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    with TemporaryFile() as log:
        try:
            notebook = papermill.execute_notebook(
                notebook,
                None,
                parameters,
                progress_bar=progress and {"desc": name, "delay": 2, "leave": False},
                request_save_on_cell_execute=False,
                kernel_manager_class=_own_kernel(environment, log),
                shutdown_kernel="immediate",
                record_timing=False,
            )
        except papermill.PapermillExecutionError as error:
            raise ChapterError(name, error.ename, error.evalue) from None
        except RuntimeError as error:  # the kernel died, or never started
            log.seek(0)
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            cause = "Python was killed, perhaps for lack of memory"
            raise ChapterError(
                name, type(error).__name__, f"{cause} ({last_words or error})"
            ) from None
    notebook.metadata = {key: notebook.metadata[key] for key in ("kernelspec", "language_info")}
    del notebook.metadata.language_info["version"]
    for cell in notebook.cells:
        cell.metadata.pop("papermill", None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
    return notebook


def refresh(chapter: str) -> None:
    """Replace a chapter's stored notebook with a new run."""
    notebook = execute(chapter)
    if not add_pictures(notebook):
        raise ValueError(f"vl-convert could not draw every chart of {chapter}, so it is not stored")
    nbformat.write(notebook, chapters.source(chapter).with_suffix(".ipynb"))


def _own_kernel(environment: dict[str, str], log: IO[bytes]) -> type[AsyncKernelManager]:
    class OwnKernel(AsyncKernelManager):
        """This very Python, whatever other kernel the user has registered as "python3"."""

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
            options["extra_arguments"] = ["--log-level=ERROR", "--HistoryManager.enabled=False"]
            # Jupyter interrupts a kernel before stopping it, and the kernel may complain of that.
            await super().start_kernel(**options | {"env": environment, "stderr": log})

    return OwnKernel

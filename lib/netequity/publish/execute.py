"""Run a chapter with papermill."""

import logging
import os
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError

from . import TABLES_VARIABLE, chapters
from .pictures import add_pictures


class ChapterError(ValueError):
    """A chapter stopped on an exception, whose class name is `cause`."""

    def __init__(self, chapter: str, cause: str, message: str) -> None:
        # Our own errors are written for the reader; any other needs to say where it came from.
        expected = cause in ("ValueError", "DataUnavailable")
        super().__init__(message if expected else f"{chapter} stopped on {cause}: {message}")
        self.cause = cause


def execute(
    chapter: str,
    parameters: dict[str, Any] | None = None,
    *,
    tables: Path | None = None,
    progress: bool = False,
) -> Any:
    """Run a chapter and return the notebook, free of anything that differs between runs."""
    environment = os.environ | {"TQDM_DISABLE": "1", TABLES_VARIABLE: str(tables or "")}

    class OwnKernel(AsyncKernelManager):
        """This very Python, whatever other kernel the user has registered as "python3"."""

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
            options["extra_arguments"] = ["--log-level=ERROR", "--HistoryManager.enabled=False"]
            await super().start_kernel(env=environment, **options)

    # papermill cannot read a type such as `int | None`, and would call the parameter unknown.
    # Its errors are reported below.
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    try:
        notebook = papermill.execute_notebook(
            chapters.as_notebook(chapters.source(chapter).read_text("utf-8")),
            None,
            parameters,
            progress_bar=progress and {"desc": chapter, "delay": 2, "leave": False},
            request_save_on_cell_execute=False,
            kernel_manager_class=OwnKernel,
            shutdown_kernel="immediate",
            record_timing=False,
        )
    except papermill.PapermillExecutionError as error:
        raise ChapterError(chapter, error.ename, error.evalue) from None
    except DeadKernelError:
        cause = "Python was killed, perhaps for lack of memory"
        raise ChapterError(chapter, "DeadKernelError", cause) from None
    notebook.metadata = {key: notebook.metadata[key] for key in ("kernelspec", "language_info")}
    del notebook.metadata.language_info["version"]
    for cell in notebook.cells:
        cell.metadata.pop("papermill", None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
    add_pictures(notebook)
    return notebook


def refresh(chapter: str) -> None:
    """Replace a chapter's stored notebook with a new run."""
    nbformat.write(execute(chapter), chapters.source(chapter).with_suffix(".ipynb"))

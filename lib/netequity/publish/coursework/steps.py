"""The two steps that a course adds to nbgrader's grading. Courses name them in their settings."""

import subprocess
from typing import Any

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbgrader.preprocessors import Execute, NbGraderPreprocessor

from ..pictures import add_pictures
from . import cells, settings


class Rebuild(NbGraderPreprocessor):
    """Move a student's work into a fresh copy of the assignment."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        where, names = self.parent.parent.coursedir, resources["nbgrader"]
        released, source = (
            settings.original(where, step, names["assignment"], names["notebook"])
            for step in ("release", "source")
        )
        return nbformat.from_dict(cells.rebuilt(notebook, released, source)), resources


class Run(Execute):
    """Run a notebook in this very Python, and leave outputs that can be marked fairly."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_manager_class=_OwnKernel, **options)

    def preprocess(self, notebook: Any, resources: Any = None, km: Any = None) -> tuple[Any, Any]:
        notebook, resources = super().preprocess(notebook, resources, km)
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                if output.output_type == "stream":
                    output.name = "stdout"  # nbgrader would fail a test that prints a warning
        add_pictures(notebook)  # nbgrader's pages cannot draw a Vega chart
        return notebook, resources


class _OwnKernel(AsyncKernelManager):
    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
        await super().start_kernel(**options | {"stderr": subprocess.DEVNULL})

"""Each student's own numbers in the coursework."""

import os
from pathlib import Path

import numpy as np


def student_rng(student_id: str, assignment: str) -> np.random.Generator:
    """The generator behind one student's numbers in an assignment.

    During grading the id is that of the submission's folder, whatever the notebook says.
    """
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        student_id = Path.cwd().parent.name
    return np.random.default_rng(list(f"{assignment} {str(student_id).strip().lower()}".encode()))

"""Write the assignments as an nbgrader course, and grade what students hand in."""

from importlib.util import find_spec

if not find_spec("nbgrader"):
    raise ValueError('a course needs nbgrader: in a clone, run pip install ".[course]"')

"""Fields that can be read but never changed: arrays are read-only, and tables are copies."""

from dataclasses import MISSING
from functools import partial
from typing import Any

import numpy as np


class _Field:
    def __init__(self, default: Any) -> None:
        self.default = default

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name = name

    def __set__(self, holder: Any, value: Any) -> None:
        vars(holder)[self.name] = value if _is_frozen(value) else _copied(value)

    def __get__(self, holder: Any, _owner: type) -> Any:
        if holder is None:  # a dataclass asks for the default
            if self.default is MISSING:
                raise AttributeError(self.name)
            return self.default
        value = vars(holder).get(self.name, self.default)
        if isinstance(value, partial):  # worked out on first use
            value = vars(holder)[self.name] = value()
        return lent(value)


def guarded(default: Any = MISSING) -> Any:
    """A dataclass field that keeps its own copy of a value, and hands it out by `lent`."""
    return _Field(default)


def lent(value: Any) -> Any:
    """`value` in a form through which it cannot be changed."""
    if isinstance(value, np.ndarray):
        value.setflags(write=False)
        return value.view()  # so that not even its shape can be set
    if isinstance(value, tuple):
        return type(value)(*map(lent, value))
    return _copied(value)


def _copied(value: Any) -> Any:
    if isinstance(value, tuple):  # named columns
        return type(value)(*map(_copied, value))
    return value.copy() if hasattr(value, "copy") else value


def _is_frozen(value: Any) -> bool:
    """Whether `value` is an array that another network lent, and so is safe to share."""
    owner = getattr(value, "base", None)
    return isinstance(owner, np.ndarray) and not (value.flags.writeable or owner.flags.writeable)

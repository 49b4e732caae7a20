"""Passing a notebook's parameters on to the library."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any


def arguments_for(function: Callable[..., Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `values`, such as ``globals()``, that `function` takes by keyword alone.

    >>> arguments_for(lambda a, *, b=0, c=0: None, {"a": 1, "b": 2, "d": 4})
    {'b': 2}
    """
    return {
        name: values[name]
        for name, parameter in signature(function).parameters.items()
        if parameter.kind is Parameter.KEYWORD_ONLY and name in values
    }

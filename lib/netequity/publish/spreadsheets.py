"""Text that is safe in a CSV file."""

from typing import Any


def not_a_formula(cell: Any) -> Any:
    """Keep a spreadsheet from running text such as =1+1."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell

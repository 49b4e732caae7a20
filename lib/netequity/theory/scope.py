"""Which rules the formulas cover."""

from ..growth.phase import Phase


def require_covered(phases: list[Phase], formula: str, *, paper_only: bool = False) -> None:
    """Refuse closure or, if `paper_only`, anything that goes beyond the paper's rules."""
    for phase in phases:
        beyond = [rule for rule in phase.extensions if paper_only or rule == "closure"]
        if beyond:
            raise ValueError(
                f"{formula} does not cover {' or '.join(beyond)}, as in {phase!r}; "
                "simulate these rules with grow or sweep"
            )

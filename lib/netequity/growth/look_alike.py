"""Rules that imitate a network, and that must not be mistaken for its history."""

from .phase import Phase


class LookAlike(Phase):
    """A phase that grows networks with the size and the mixing of a real one, but not its top.

    It serves to check the model's fit. Forecasts and plans refuse it as the past, since they
    would start from a ranking that the real network does not have.
    """


def refuse_as_past(phases: list[Phase], instead: str) -> None:
    """Refuse a history that begins with a look-alike, and name the call to make `instead`."""
    if isinstance(phases[0], LookAlike):
        raise ValueError(
            "the past must not be a phase from imitate(net), which grows a look-alike whose top "
            f"can be far from the real one; start from the network itself, as in {instead}"
        )

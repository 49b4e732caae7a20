"""Turning chapters into a site, a report or a course."""

from typing import Any

CHART_TYPE = "application/vnd.vegalite.v5+json"  # the newest that JupyterLab draws by itself
VEGA_LITE = "6.4"  # the version that draws charts on the site
TABLES_VARIABLE = "NETEQUITY_TABLES"  # tells a running chapter where to save its tables


def chart_in(output: Any) -> dict[str, Any] | None:
    """The Vega-Lite chart that an output holds, if any."""
    kinds = output.get("data", {}).items()
    return next((spec for kind, spec in kinds if kind.startswith("application/vnd.vegalite")), None)

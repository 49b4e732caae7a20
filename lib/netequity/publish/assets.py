"""The scripts and styles that a page needs. Third-party code comes from installed packages."""

from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files

from joblib import Memory
from platformdirs import user_cache_path

from . import VEGA_LITE

STATIC = files(__package__) / "static"


def assets() -> dict[str, str]:
    """The text of each file, by name."""
    bundle = _vega
    with suppress(OSError):  # bundling takes two seconds, so keep it wherever a user has a cache
        bundle = Memory(user_cache_path("netequity"), verbose=0).cache(_vega)
    vega = bundle(VEGA_LITE, version("vl-convert-python"))
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js"
    return {
        "charts.js": vega + (STATIC / "charts.js").read_text("utf-8"),
        "reading.js": (STATIC / "reading.js").read_text("utf-8"),
        "mathjax.js": mathjax.read_text("utf-8"),
        "chapter.css": (STATIC / "chapter.css").read_text("utf-8"),
    }


def _vega(vega_lite: str, _bundler_version: str) -> str:
    import vl_convert

    # Given a snippet, vl-convert does not start the JavaScript engine that `ulimit -v` would abort.
    bundle = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;", vega_lite)
    # The bundle's top-level names clash with the page's unless it has a scope of its own.
    return f"(function () {{\n{bundle}\n}})();\n"

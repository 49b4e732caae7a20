"""Fetch the data sets' files once, and check them against their checksums on every use."""

import os
from pathlib import Path
from typing import Any

import pooch
import requests

REGISTRY = Path(__file__).with_name("registry.txt")
_PATIENCE = (5, 30)  # seconds to wait for a connection, and then through a silence
_RETRIES = 2

pooch.get_logger().setLevel("WARNING")  # or a chapter would print the reader's paths on its page


class DataUnavailable(OSError):
    """A data set's file is not in the cache and cannot be downloaded."""


def fetch(file: str) -> Path:
    """The path of a registered file in the cache, which gains it only if it arrives intact."""
    cache = pooch.create(
        pooch.os_cache("netequity"), base_url="", env="NETEQUITY_DATA", retry_if_failed=_RETRIES
    )
    cache.load_registry(REGISTRY)
    path = Path(cache.path, file)
    if path.is_file() and pooch.file_hash(str(path)) == cache.registry[file]:
        return path
    cause = "NETEQUITY_OFFLINE forbids downloads"
    if os.environ.get("NETEQUITY_OFFLINE", "") in ("", "0"):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)  # pooch fails if two chapters race here
            cache.fetch(file, downloader=_download)
            path.chmod(0o644)  # pooch leaves it private, but a class may share one cache
            return path
        except OSError as error:  # first, as some errors of requests are ValueErrors too
            cause = f"the download failed ({_reason(error)})"
        except ValueError:
            cause = "the download had the wrong checksum"
    state = "damaged" if path.exists() else "missing"
    raise DataUnavailable(
        f"the data file {file} is {state} and {cause}: save {cache.get_url(file)} as {path}"
    )


def _download(url: str, file: Any, cache: Any, check_only: bool = False) -> None:
    """One try. pooch tries again after an error of requests, but not after a plain OSError."""
    try:
        pooch.HTTPDownloader(timeout=_PATIENCE)(url, file, cache)
    except ValueError as error:  # from a proxy's address; its text may hold a password
        unusable = f"a proxy setting or address is unusable: {type(error).__name__}"
        raise OSError(unusable) from None
    except requests.RequestException as error:
        if _may_pass(error):
            raise
        raise OSError(_reason(error)) from None  # at once, so that an offline build stays quick


def _may_pass(error: requests.RequestException) -> bool:
    """Whether the source was reached, and might answer better in a moment."""
    if error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code == 429
    if isinstance(error, requests.ConnectTimeout):
        return False
    was_cut = isinstance(_origin(error), ConnectionResetError | TimeoutError)
    return was_cut or not isinstance(error, requests.ConnectionError)


def _reason(error: OSError) -> str:
    if not isinstance(error, requests.RequestException):
        return str(error)
    if error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    origin = _origin(error)
    reason = getattr(origin, "strerror", None) or str(origin)
    return (
        f"at the proxy: {reason}" if isinstance(error, requests.exceptions.ProxyError) else reason
    )


def _origin(error: BaseException) -> BaseException:
    """The error beneath the layers that requests wraps around it."""
    beneath = error.__cause__ or error.__context__
    return _origin(beneath) if beneath else error

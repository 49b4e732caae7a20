"""Fetch the data sets' files once, and check them against their checksums on every use."""

import os
from pathlib import Path

import pooch

REGISTRY = Path(__file__).with_name("registry.txt")
_PATIENCE = 3  # seconds of silence, after which the source counts as out of reach

pooch.get_logger().setLevel("WARNING")  # or a chapter would print the reader's paths on its page


class DataUnavailable(OSError):
    """A data set's file is not in the cache and cannot be downloaded."""


def fetch(file: str) -> Path:
    """The path of a registered file in the cache, which gains it only if it arrives intact."""
    cache = pooch.create(pooch.os_cache("netequity"), base_url="", env="NETEQUITY_DATA")
    cache.load_registry(REGISTRY)
    path = Path(cache.path, file)
    if path.is_file() and pooch.file_hash(str(path)) == cache.registry[file]:
        return path
    cause = "NETEQUITY_OFFLINE forbids downloads"
    if os.environ.get("NETEQUITY_OFFLINE", "") in ("", "0"):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)  # pooch fails if two chapters race here
            cache.fetch(file, downloader=pooch.HTTPDownloader(timeout=_PATIENCE))
            path.chmod(0o644)  # pooch leaves it private, but a class may share one cache
            return path
        except ValueError:
            cause = "the download had the wrong checksum"
        except OSError as error:  # which the errors of requests are too
            cause = f"the download failed ({type(error).__name__})"
    state = "damaged" if path.exists() else "missing"
    raise DataUnavailable(
        f"the data file {file} is {state} and {cause}: save {cache.get_url(file)} as {path}"
    )

"""Replace an earlier build of the site, and leave every other file in its folder alone.

A build lists the files that it wrote, with their checksums. Only a file that still matches the list
is ever removed.
"""

import hashlib
import json
import os
import shutil
from pathlib import Path

LIST = ".netequity-files.json"
_OUR_OWN = ("_static/chapter.css", "_static/charts.js", "book/visibility.html")


def require_replaceable(folder: Path, names: list[str]) -> None:
    """Refuse if writing these files in `folder` would destroy one that no build wrote."""
    if not (folder / LIST).exists() and all((folder / name).is_file() for name in _OUR_OWN):
        return  # this very site, copied without its hidden files or built before there was a list
    ours = _written(folder)
    for name in names:
        path = folder / name
        if os.path.lexists(path) and name not in ours:
            raise ValueError(
                f"{path} was not written by netequity book, or has been edited since; "
                "move it, or build elsewhere with -o"
            )


def install(built: Path, folder: Path) -> None:
    """Put the files of a new build in `folder`, and remove those left over from the last."""
    new, old = _checksums(built), _written(folder)
    changed = [name for name in new if _checksum(folder / name) != new[name]]
    require_replaceable(folder, changed)
    folder.mkdir(parents=True, exist_ok=True)
    _list(folder, old, new)  # both, so that a build that is cut off here blocks no later one
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, part := folder / ".netequity-part")
        part.replace(folder / name)  # half a file would match neither list
    for name in old.keys() - new.keys():
        (folder / name).unlink()
    _list(folder, new)


def _written(folder: Path) -> dict[str, str]:
    """The files in `folder` that are as a build left them."""
    if (folder / LIST).is_file():
        listed = json.loads((folder / LIST).read_bytes())
        return {name: checksum for name, checksum in listed if _checksum(folder / name) == checksum}
    return {}


def _list(folder: Path, *files: dict[str, str]) -> None:
    entries = sorted({entry for some in files for entry in some.items()})
    (folder / LIST).write_text(json.dumps(entries), "utf-8")


def _checksums(folder: Path) -> dict[str, str]:
    found = {path.relative_to(folder).as_posix(): _checksum(path) for path in folder.rglob("*")}
    return {name: checksum for name, checksum in found.items() if checksum}


def _checksum(path: Path) -> str:
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

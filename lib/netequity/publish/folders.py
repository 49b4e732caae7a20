"""Deliver a folder of results whole, and never over anyone's files.

Work happens in a private temporary folder, so a run that is cut off leaves nothing at its
destination, and blocks no later run.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder whose contents go to `path` if the block succeeds."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ValueError(f"{path} already exists and is not an empty folder; name another with -o")
    with scratch_for(path) as scratch:
        yield scratch
        if not _deliver(scratch, path):
            instead = deliver_numbered(scratch, path.resolve())
            raise ValueError(f"{path} was filled during this run, so its results are in {instead}")


@contextmanager
def scratch_for(path: Path) -> Iterator[Path]:
    """Yield a temporary folder, having checked now that `path` can be written later."""
    nearest = next(place for place in (path.absolute(), *path.absolute().parents) if place.exists())
    try:
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise ValueError(f"cannot write in {nearest}: {error.strerror}") from None
    with TemporaryDirectory(prefix="netequity-") as name:
        yield Path(name)


def deliver_numbered(scratch: Path, stem: Path) -> Path:
    """Copy finished results to the first free folder of `stem`-1, `stem`-2 and so on."""
    paths = (Path(f"{stem}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists() and _deliver(scratch, path))


def _deliver(scratch: Path, path: Path) -> bool:
    """Fill `path`, unless something else has."""
    claim = path / "unfinished"
    try:
        path.mkdir(parents=True, exist_ok=True)
        claim.touch(exist_ok=False)  # of two runs that arrive together, only one can
    except FileExistsError:
        return False
    try:
        if list(path.iterdir()) != [claim]:
            return False
        _copy_or_undo(scratch, path)
        return True
    finally:
        claim.unlink()


def _copy_or_undo(scratch: Path, path: Path) -> None:
    copies = {item: path / item.name for item in scratch.iterdir()}
    try:
        for item, copy in copies.items():
            (shutil.copytree if item.is_dir() else shutil.copyfile)(item, copy)
    except BaseException:  # a full disk, or Ctrl-C
        for copy in copies.values():
            if copy.is_dir():
                shutil.rmtree(copy)
            else:
                copy.unlink(missing_ok=True)
        raise

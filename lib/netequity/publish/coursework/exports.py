"""Find each person's notebook in a folder or zip, as learning platforms export them."""

import logging
import re
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from nbgrader.plugins import FileNameCollectorPlugin
from nbgrader.utils import unzip

MOST_UNPACKED = 2 * 10**9  # bytes in a zip
MOST_IN_NOTEBOOK = 50 * 10**6

# Only Blackboard gives an id that students know. The others give a name, and a number of their own.
_PLATFORMS = {
    "Blackboard": r"[^/]*?_(?P<login>[^/_]+(?:_[^/_]+)*?)_attempt_(?P<order>[\d-]{19})",
    "Moodle": r"(?P<name>[^/]+?)_(?P<number>\d+)_assignsubmission_",
    "Brightspace": r"(?P<number>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<date>\w+ \d+, \d{4} \d+ [AP]M)",
    "Canvas": r"(?P<name>[^/_]+)_(?P<late>LATE_|late_)?(?P<number>\d{2,})_(?P<order>\d{4,})_",
}
_CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|index\.html$)")  # the last is Brightspace's list


@dataclass
class Handin:
    """What one person handed in. `content` is None if there is no notebook to grade."""

    login: str = ""
    name: str = ""
    number: str = ""
    content: bytes | None = None
    flags: list[str] = field(default_factory=list)

    @property
    def person(self) -> str:
        """What tells this person from the others in an export."""
        return self.login.lower() or f"{self.name} {self.number}".strip()


def read_export(export: Path, week: str, scratch: Path) -> list[Handin]:
    """Everyone who has a file in `export`. Archives are unpacked in the folder `scratch`."""
    if export.is_dir():
        files = _files(export, scratch)
    elif zipfile.is_zipfile(export):
        files = _files(_unpacked(export, scratch), scratch)
    else:
        raise ValueError(f"{export} is not a folder or a zip file of submissions")
    if not files:
        raise ValueError(f"{export} holds no files")
    wrapper, people = _wrapper(list(files), week), defaultdict(list)
    for name, path in files.items():
        facts = _from_platform(name) or _from_plain(name.removeprefix(wrapper), week)
        who = Handin(facts.get("login", ""), facts.get("name", ""), facts.get("number", ""))
        people[who.person].append((_order(facts, name), who, path, facts.get("late")))
    handins = []
    for theirs in people.values():
        theirs.sort(key=lambda file: file[0])
        _, who, _, late = theirs[-1]
        who.content, who.flags = choose([path for _, _, path, _ in theirs], week)
        who.flags += ["late"] if late else []
        handins.append(who)
    return handins


def choose(paths: list[Path], week: str) -> tuple[bytes | None, list[str]]:
    """The last of one person's files that is a notebook for this week, and any flags."""
    usable, problems = [], []
    for path in paths:
        if ".ipynb" not in path.name.lower():  # a browser may have added .json or .txt
            problems.append(f"{path.name} is not a notebook")
        elif path.stat().st_size > MOST_IN_NOTEBOOK:
            problems.append(f"{path.name} is over {MOST_IN_NOTEBOOK // 10**6} MB")
        elif (notebook := parse(path.read_bytes())) is None:
            problems.append(f"{path.name} cannot be read")
        elif (weeks := _weeks_in(notebook)) and week not in weeks:
            problems.append(f"{path.name} is the notebook of {weeks[0]}")
        else:
            usable.append(path)
    if not usable:
        return None, [f"missing file: {', '.join(problems) or 'nothing was handed in'}"]
    several = [f"several notebooks: graded {usable[-1].name}"] if len(usable) > 1 else []
    unread = [f"passed over: {text}" for text in problems if text.endswith(("read", "MB"))]
    return usable[-1].read_bytes(), several + unread


def parse(content: bytes) -> Any:
    """A notebook, or None if this is not one."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)
        is_whole = all(isinstance(c.source + c.cell_type, str) for c in notebook.cells)
        return notebook if is_whole and all("metadata" in c for c in notebook.cells) else None
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError):
        return None


def _weeks_in(notebook: Any) -> list[str]:
    code = "\n".join(cell.source for cell in notebook.cells)
    return re.findall(r'student_rng\(student_id, "([^"]+)"', code)


def _files(folder: Path, scratch: Path) -> dict[str, Path]:
    """Every file by its name within `folder`, with those in the students' own zips."""
    files = {}
    for name, path in _listing(folder).items():
        files[name] = path
        if path.suffix.lower() == ".zip":
            with suppress(ValueError):  # it is then reported as no notebook
                inside = _listing(_unpacked(path, scratch))
                files |= {f"{name[:-4]}/{inner}": file for inner, file in inside.items()}
                if inside:
                    del files[name]
    return files


def _listing(folder: Path) -> dict[str, Path]:
    files = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if p.is_file()}
    return {name: path for name, path in files.items() if not _CLUTTER.search(name)}


def _unpacked(archive: Path, scratch: Path) -> Path:
    folder = scratch / str(len(list(scratch.iterdir())))
    folder.mkdir()
    try:
        with zipfile.ZipFile(archive) as opened:
            size = sum(member.file_size for member in opened.infolist())
        if size <= MOST_UNPACKED:
            unzip(str(archive), str(folder), zip_ext=[archive.suffix])
            return folder
    except Exception as error:  # zipfile, zlib and setuptools each have their own
        raise ValueError(f"{archive} cannot be unpacked: {error}") from None
    raise ValueError(f"{archive} unpacks to over {MOST_UNPACKED // 10**9} GB")


def _from_platform(name: str) -> dict[str, str] | None:
    quiet, suffix = logging.Logger("nbgrader", logging.CRITICAL), PurePosixPath(name).suffix
    for pattern in _PLATFORMS.values():
        collector = FileNameCollectorPlugin(
            named_regexp=f"(?:.*?/)??{pattern}", valid_ext=[suffix], log=quiet
        )
        if facts := collector.collect(name):
            return facts
    return None


def _from_plain(name: str, week: str) -> dict[str, str]:
    """The owner of ID/anything, ID.ipynb, ID_week1.ipynb or week1_ID.ipynb."""
    owner, is_folder, _ = name.partition("/")
    if not is_folder:
        owner = re.sub(r"( ?\(\d+\))?(\.ipynb)?\.\w+$", "", owner)
    owner = re.sub(rf"(?i)^{re.escape(week)}([ _-]+|$)|[ _-]+{re.escape(week)}$", "", owner)
    return {"login": owner} if owner and " " not in owner else {"name": owner or name}


def _wrapper(names: list[str], week: str) -> str:
    """The folder around everything, as when a folder was zipped, unless it is one student's."""
    top = names[0].partition("/")[0] + "/"
    if not all(name.startswith(top) for name in names):
        return ""
    inside = [name.removeprefix(top) for name in names]
    own = re.compile(rf"{re.escape(week)}( ?\(\d+\))?(\.|/)")
    if any(map(own.match, inside)) or (len(inside) == 1 and "/" not in inside[0]):
        return ""
    return top + _wrapper(inside, week)


def _order(facts: dict[str, str], name: str) -> tuple[str, int]:
    """Later attempts sort last, and so does "week1 (2)" after "week1 (1)"."""
    attempt = (facts.get("order") or "").zfill(20)
    with suppress(KeyError, ValueError):
        attempt = datetime.strptime(facts["date"], "%b %d, %Y %I%M %p").isoformat()
    copy = re.search(r"\((\d+)\)\.ipynb", name)
    return attempt, int(copy[1]) if copy else 0

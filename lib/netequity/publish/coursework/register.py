"""Decide whose each submission is, file it where nbgrader looks, and remember that between runs."""

import csv
import hashlib
import io
import json
import re
import unicodedata
from dataclasses import asdict, dataclass, field
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from . import cells, exports, settings
from .exports import Handin

_FOLDER_NAME = re.compile(r"\w[\w.@+-]{0,99}")


@dataclass
class Entry:
    """What is known of one person in the exports. `id` is "" until we can tell who they are."""

    name: str
    id: str = ""
    flags: list[str] = field(default_factory=list)
    versions: list[str] = field(default_factory=list)  # digests of their notebooks, oldest first


@dataclass
class Register:
    """One week's entries by person, and for each id the digest of what was last graded."""

    entries: dict[str, Entry] = field(default_factory=dict)
    graded: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Register":
        saved = json.loads(path.read_bytes()) if path.exists() else {"entries": {}, "graded": {}}
        return cls({k: Entry(**entry) for k, entry in saved["entries"].items()}, saved["graded"])

    def write(self, path: Path) -> None:
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps(asdict(self), indent=1), "utf-8")
        draft.replace(path)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def read_roster(path: Path) -> dict[str, dict[str, str]]:
    """Each student's row by id, with the columns' names in small letters."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not in UTF-8: save it as 'CSV UTF-8'") from None
    separator = max(",;\t", key=text.partition("\n")[0].count)
    table = csv.DictReader(io.StringIO(text), delimiter=separator, restval="")
    rows = [{k.strip().lower(): v.strip() for k, v in row.items() if k} for row in table]
    if not rows or not {"id", "name"} <= rows[0].keys():
        raise ValueError(f"{path} needs the columns id and name, and a row for each student")
    roster: dict[str, dict[str, str]] = {}
    for row in filter(lambda row: any(row.values()), rows):
        if not _FOLDER_NAME.fullmatch(row["id"]):
            raise ValueError(f"{path} has the id {row['id']!r}: use letters, digits and . _ @ + -")
        if row["id"].lower() in map(str.lower, roster):
            raise ValueError(f"{path} has the id {row['id']!r} twice")
        roster[row["id"]] = row
    return roster


def collect(
    handins: list[Handin],
    where: CourseDirectory,
    register: Register,
    roster: dict[str, dict[str, str]],
) -> None:
    """File new and changed notebooks under submitted/. What they replace goes to replaced/."""
    spelling = {student.lower(): student for student in [*submitters(where), *roster]}
    claims = {person: entry.id for person, entry in register.entries.items()}
    for handin in handins:
        student = _on_roster(handin, roster) if roster else handin.login or _typed(handin)
        claims[handin.person] = spelling.get(student.lower(), student.lower())
    for handin in handins:
        entry = register.entries.setdefault(handin.person, Entry(handin.name or handin.login))
        student = claims[handin.person]
        rivals = [p for p, claimed in claims.items() if claimed == student and p != handin.person]
        doubt = _doubt(student, rivals, bool(roster), handin)
        entry.flags = handin.flags + ([doubt] if doubt else [])
        if entry.id and entry.id != student and not doubt:  # a roster has since said who this is
            _retire_if_theirs(where, entry)
            entry.id, entry.versions = "", []
        if not doubt:
            entry.id = student
            _file(handin, where, entry)


def submitters(where: CourseDirectory) -> list[str]:
    """The ids that have a folder for this week in submitted/."""
    everyone = Path(where.root, where.submitted_directory).glob("*")
    folders = {p.name: settings.notebook_path(where, "submitted", p.name).parent for p in everyone}
    return sorted(student for student, folder in folders.items() if folder.is_dir())


def _typed(handin: Handin) -> str:
    return cells.typed_id(exports.parse(handin.content)) if handin.content else ""


def _on_roster(handin: Handin, roster: dict[str, dict[str, str]]) -> str:
    """The one student with this login or the platform's number in some column, or this name."""
    known = {handin.login.lower(), handin.number} - {""}
    found = [s for s, row in roster.items() if known & {text.lower() for text in row.values()}]
    if not found and handin.name:
        found = [s for s, row in roster.items() if _letters(row["name"]) == _letters(handin.name)]
    return found[0] if len(found) == 1 else ""


def _letters(name: str) -> list[str]:
    """A name without order, case or accents, since Canvas writes Zoë Li as lizoe."""
    return sorted(filter(str.isalnum, unicodedata.normalize("NFKD", name).lower()))


def _doubt(student: str, rivals: list[str], has_roster: bool, handin: Handin) -> str:
    """Why a submission cannot be filed under this id, if it cannot."""
    if not student and has_roster:
        return f"wrong id: {handin.person!r} is not in exactly one row of the roster"
    if not student:
        return "wrong id: none is typed, and the file's name gives none; grade with a roster"
    if not _FOLDER_NAME.fullmatch(student):
        return f"wrong id: {student!r} cannot be an id; grade with a roster"
    if rivals:
        advice = "remove one from the export" if has_roster else "grade with a roster"
        return f"wrong id: {student!r} is also claimed by {', '.join(rivals)}; {advice}"
    return ""


def _file(handin: Handin, where: CourseDirectory, entry: Entry) -> None:
    path = settings.notebook_path(where, "submitted", entry.id)
    if handin.content is None:
        entry.flags += ["graded an earlier notebook"] if path.exists() else []
        return
    version = digest(handin.content)
    if version in entry.versions and path.exists():
        if version != entry.versions[-1]:
            entry.flags.append("an earlier version came again: graded the later one")
        return
    put(handin.content, where, entry.id)
    entry.versions.append(version)


def put(content: bytes, where: CourseDirectory, student: str) -> None:
    """Make this a student's submission, and keep the one before it."""
    path = settings.notebook_path(where, "submitted", student)
    if path.exists() and path.read_bytes() != content:
        _retire(where, student)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _retire_if_theirs(where: CourseDirectory, entry: Entry) -> None:
    path = settings.notebook_path(where, "submitted", entry.id)
    if path.exists() and digest(path.read_bytes()) in entry.versions:
        _retire(where, entry.id)


def _retire(where: CourseDirectory, student: str) -> None:
    path = settings.notebook_path(where, "submitted", student)
    kept = Path(where.root, "replaced", student, f"{path.stem}-{digest(path.read_bytes())}.ipynb")
    kept.parent.mkdir(parents=True, exist_ok=True)
    path.replace(kept)

"""Files of records: the whole history out, and a file in unless any of it is bad. See docs/records.md."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Raw, Struct

from ddz.referee.finished import FinishedDeal
from ddz.referee.refusal import Refusal
from ddz.referee.text import NAME_LENGTH
from ddz.store import Store
from ddz.store.database import file_refusal
from ddz.store.profiles import Profile
from ddz.store.record_format import BadRecord, MakeGame, WrittenDeal
from ddz.words import N_

FORMAT, VERSION = "ddz-records", 1
LARGEST_FILE = 256 << 20
LARGEST_RECORD = 64 << 10
#: Between two commits of an import, any other window's host gets to write. SQLite lets it try ten times a second.
DEALS_A_COMMIT, _PAUSE = 1000, 0.12

#: Told how many deals are done, and of how many. If it raises, the work stops and nothing is changed.
Progress: TypeAlias = Callable[[int, int], object]


class Imported(NamedTuple):
    new: int
    known: int
    #: The names of the file's profiles.
    profiles: tuple[str, ...]


class _WrittenProfile(Struct):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    name: Annotated[str, Meta(max_length=NAME_LENGTH)]
    avatar: Annotated[int, Meta(ge=0, le=255)] = 0


class _Heading(Struct):
    """All that every version promises."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class _File(Struct):
    deals: list[Raw]
    profiles: Annotated[list[_WrittenProfile], Meta(max_length=1000)] = []


def export_records(store: Store, path: Path, progress: Progress) -> int:
    """Write every profile and deal, and return the number of deals. Only an earlier export is ever replaced."""
    total, written = len(store.deals), 0
    try:
        if path.exists() and not _is_replaceable(path):
            reason = N_("{path} exists and is not a file of records. Choose another name")
            raise Refusal("file_exists", reason, path=str(path))
        draft = path.with_name(f"{path.name}.part")
        try:
            with draft.open("wb") as file:
                heading = {"format": FORMAT, "version": VERSION, "profiles": store.profiles.all()}
                file.write(_line(heading).removesuffix(b"}") + b', "deals": [')
                for written, deal in enumerate(store.deals, 1):
                    file.write((b",\n" if written > 1 else b"\n") + _line(WrittenDeal.of(deal)))
                    progress(written, total)
                file.write(b"\n]}\n")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise file_refusal(error, path) from error
    return written


def import_records(store: Store, path: Path, progress: Progress, make_game: MakeGame) -> Imported:
    """Add the file's profiles and deals, once every deal has been through the referee."""
    file = _parse(_read(path))
    # Packed again, the checked deals take a fraction of the memory. Others can write to the database meanwhile.
    checked = []
    for number, raw in enumerate(file.deals, 1):
        checked.append(msgspec.json.encode(_written_deal(raw, number).refereed(make_game, number)))
        progress(number, len(file.deals))
    with store.database.transaction():
        for profile in file.profiles:
            store.profiles.adopt(Profile(profile.id, profile.name, profile.avatar))
        new = _add(store, checked[:DEALS_A_COMMIT])
        progress(len(checked), len(checked))  # The last chance to stop.
    for start in range(DEALS_A_COMMIT, len(checked), DEALS_A_COMMIT):
        time.sleep(_PAUSE)
        new += _add(store, checked[start : start + DEALS_A_COMMIT])
    return Imported(new, len(checked) - new, tuple(profile.name for profile in file.profiles))


def _add(store: Store, deals: list[bytes]) -> int:
    with store.database.transaction():
        return sum(store.deals.add(msgspec.json.decode(packed, type=FinishedDeal)) for packed in deals)


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(200)
    return not start or FORMAT.encode() in start


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > LARGEST_FILE or len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
                reason = N_("The file is too large: the limit is {most} MB")
                raise Refusal("too_large", reason, most=str(LARGEST_FILE >> 20))
        return data.decode("utf-8-sig")
    except OSError as error:
        raise file_refusal(error, path) from error
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            return error.object[: error.start].decode()  # Cut inside a character: parsing tells in which record.
        raise Refusal("not_records", N_("This is not a file of records, or it is not saved as UTF-8")) from None


def _parse(text: str) -> _File:
    not_records = Refusal("not_records", N_("This is not a file of records"))
    try:
        heading = msgspec.json.decode(text, type=_Heading, strict=False)
        if heading.format != FORMAT:
            raise not_records
        if heading.version > VERSION:
            reason = N_("The file is of version {version}, from a newer game. Update the game to import it")
            raise Refusal("newer_file", reason, version=str(heading.version))
        return msgspec.json.decode(text, type=_File, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        if FORMAT not in text and '"actions"' not in text:
            raise not_records from None
        raise _malformed(error) if isinstance(error, msgspec.ValidationError) else _broken(text, error) from None


def _written_deal(raw: Raw, number: int) -> WrittenDeal:
    if len(raw) > LARGEST_RECORD:
        reason = N_("The record is too large: the limit is {most} kB")
        raise BadRecord.at(number, Refusal("too_large", reason, most=str(LARGEST_RECORD >> 10)))
    try:
        return msgspec.json.decode(raw, type=WrittenDeal, strict=False)
    except msgspec.DecodeError as error:
        raise BadRecord.at(number, _malformed(error)) from None


def _malformed(error: Exception) -> Refusal:
    return Refusal("malformed", N_("This is not how records are written: {cause}"), cause=repr(str(error))[1:-1][:200])


def _broken(text: str, error: Exception) -> Refusal:
    """Why the text is not JSON, and where: in the first record that cannot be read to its end, if in any."""
    whole = 0

    class Counted(Struct):
        def __post_init__(self) -> None:
            nonlocal whole
            whole += 1

    with suppress(msgspec.DecodeError, RecursionError):
        msgspec.json.decode(text, type=msgspec.defstruct("Deals", [("deals", list[Counted])]))
    if "truncated" in str(error):
        return BadRecord.at(whole + 1, Refusal("cut", N_("The file is cut short")))
    offset = re.search(r"byte (\d+)", str(error))
    before = text.encode()[: int(offset[1]) if offset else None]
    line = str(before.count(b"\n") + 1)
    fault = Refusal("not_json", N_("Line {line} is not JSON: {cause}"), line=line, cause=str(error))
    in_a_record = b'"deals"' in before and whole < text.count('"actions"')
    return BadRecord.at(whole + 1, fault) if in_a_record else fault

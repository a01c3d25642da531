"""Reading text as people really save it, and writing it so that a crash leaves no half file."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from .errors import BadFile, BadInput

FileName: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OFFICE_FILES = ("PK\x03\x04", "{\\rtf", "%PDF")


class FileProblem(BadFile, OSError):
    """A file that the operating system would not read or write."""


class MissingFile(FileProblem, FileNotFoundError):
    """A file or folder that does not exist."""


def read_text(path: FileName, megabytes: int) -> str:
    return as_text(read_bytes(path, megabytes), megabytes)


def read_bytes(path: FileName, megabytes: int) -> bytes:
    """The bytes of a file, of which no more is read than the limit allows."""
    file = file_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise MissingFile(
            "no_such_file", "There is no file {name} in {folder}.", name=file.name, folder=str(file.absolute().parent)
        ) from None
    except OSError as error:
        raise FileProblem(
            "cannot_read", "{path} cannot be read: {reason}.", path=str(file), reason=error.strerror
        ) from None
    if len(data) > megabytes * MEGABYTE:
        raise too_large(megabytes)
    return data


def as_text(data: object, megabytes: int) -> str:
    """Take a text, or bytes in UTF-8, UTF-16, UTF-32 or Windows-1252. Every line then ends in a plain newline.

    >>> as_text("Touché\\r\\n".encode("utf-16"), 1), as_text(b"Touch\\xe9", 1)
    ('Touché\\n', 'Touché')
    """
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise BadInput("not_text", "A text or its bytes is needed here, not {value!r}.", value=data)
    if len(data) > megabytes * MEGABYTE:
        raise too_large(megabytes)
    text = data if isinstance(data, str) else decoded(bytes(data))
    if text is None or "\0" in text or text.startswith(_OFFICE_FILES):
        raise BadFile(
            "not_plain_text",
            "This is not a plain text file, or it is damaged. "
            "From a spreadsheet or a word processor, save it as CSV or as text.",
        )
    # Old Windows programs end a file with Ctrl+Z.
    return re.sub("\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def write_atomically(path: FileName, text: str | bytes, tidy: bool = True) -> None:
    """Write bytes, or a text as UTF-8. Whatever goes wrong, the file is either wholly new or as it was.

    It also removes the drafts that killed writers left in that folder. `tidy=False` spares the search for them.
    """
    file = file_path(path)
    # A link keeps pointing at the file. The draft lies beside it, because only a rename within a disk is atomic.
    target = Path(os.path.realpath(file))
    content = text.encode("utf-8", "backslashreplace") if isinstance(text, str) else text
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            cause = errno.EISDIR if target.is_dir() else errno.EACCES
            raise OSError(cause, os.strerror(cause))
        while not _replace_by_draft(target, content):
            pass
    except FileNotFoundError:
        raise MissingFile(
            "no_such_folder",
            "{name} cannot be written, because there is no folder {folder}.",
            name=file.name,
            folder=str(target.parent),
        ) from None
    except OSError as error:
        raise FileProblem(
            "cannot_write", "{path} cannot be written: {reason}.", path=str(file), reason=error.strerror
        ) from None
    if tidy:
        for draft in target.parent.glob(".touche-????????????????.tmp"):
            with contextlib.suppress(OSError):
                draft.unlink()


def _replace_by_draft(target: Path, content: bytes) -> bool:
    """Say if it worked. Another writer cannot tell our draft from a dead one, and may have tidied it away."""
    draft = target.parent / f".touche-{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        try:
            draft.replace(target)
        except FileNotFoundError:
            if draft.exists():
                raise
            return False
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return True


def file_path(path: object) -> Path:
    """Check an argument that names a file."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name.strip() or "\0" in name or "\n" in name:
        raise BadInput("bad_path", "{path!r} is not the name of a file.", path=path)
    if name.endswith(("/", os.sep)):
        raise FileProblem("folder_for_file", "{path} names a folder. Add the name of a file to it.", path=name)
    return expanded(name)


def expanded(name: str | os.PathLike[str]) -> Path:
    """The path with the home folder for its `~`. `Path.expanduser` would raise for a name such as "~draft.csv"."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def decoded(data: bytes, encodings: Sequence[str] = _ENCODINGS) -> str | None:
    """The text that the bytes are in one of these encodings, or `None`."""
    import chardet  # It is slow to import, and most notebooks never read a file.

    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    try:
        return data.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError:
        return None


def too_large(megabytes: int) -> BadFile:
    return BadFile("file_too_large", "The file is larger than the limit of {most} MB.", most=megabytes)

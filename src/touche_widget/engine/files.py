"""Reading text as people really save it, and writing it so that a crash leaves no half file."""

from __future__ import annotations

import codecs
import contextlib
import errno
import os
import re
import secrets
import shutil
import string
import unicodedata
from pathlib import Path
from typing import TypeAlias

from .errors import BadFile, BadInput

FileName: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"))


class FileProblem(BadFile, OSError):
    """A file that the operating system would not read or write."""


class MissingFile(FileProblem, FileNotFoundError):
    """A file or folder that does not exist."""


def read_text(path: FileName, megabytes: int) -> str:
    """The text of a file, of which no more is read than the limit allows."""
    file = _path(path)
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
    return as_text(data, megabytes)


def as_text(data: object, megabytes: int) -> str:
    """Take a text, or bytes in UTF-8, UTF-16, UTF-32 or Windows-1252. Every line then ends in a plain newline.

    >>> as_text("Touché\\r\\n".encode("utf-16"), 1), as_text(b"Touch\\xe9", 1)
    ('Touché\\n', 'Touché')
    """
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise BadInput("not_text", "A text or its bytes is needed here, not {value!r}.", value=data)
    if len(data) > megabytes * MEGABYTE:
        raise BadFile("file_too_large", "The file is larger than the limit of {most} MB.", most=megabytes)
    text = data if isinstance(data, str) else _decoded(bytes(data))
    if "\0" in text:
        raise _not_plain_text()
    # Old Windows programs end a file with Ctrl+Z.
    return re.sub("\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def plain(text: str) -> str:
    """The text without what web pages, phones and word processors make of it: invisible marks, "…", wide letters."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def check_column_order(line: int, text: str) -> None:
    """Refuse a header whose letters do not run from a. As a title it would be skipped, and the board misread."""
    names = re.findall(r"\w+", text.lower())
    letters = "".join(names)
    in_order = "".join(sorted(letters))
    is_header = len(letters) == len(names) > 3 and in_order in string.ascii_lowercase
    if is_header and not string.ascii_lowercase.startswith(letters):
        raise BadFile(
            "column_order",
            "Line {line} names the columns {names:spaced}, but they must run from a, in order.",
            line=line,
            names=names,
        )


def write_atomically(path: FileName, text: str) -> None:
    """Write a text as UTF-8. Whatever goes wrong, the file is either wholly new or as it was."""
    file = _path(path)
    # A link keeps pointing at the file. The draft lies beside it, because only a rename within a disk is atomic.
    target = Path(os.path.realpath(file))
    draft = target.parent / f".touche-{secrets.token_hex(8)}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            cause = errno.EISDIR if target.is_dir() else errno.EACCES
            raise OSError(cause, os.strerror(cause))
        with draft.open("xb") as stream:
            stream.write(text.encode("utf-8", "backslashreplace"))
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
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
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _path(path: object) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name.strip() or "\0" in name or "\n" in name:
        raise BadInput("bad_path", "{path!r} is not the name of a file.", path=path)
    # Path.expanduser would raise for a name such as "~draft.csv".
    return Path(os.path.expanduser(name))  # noqa: PTH111


def _decoded(data: bytes) -> str:
    if data.startswith(_OFFICE_FILES):
        raise _not_plain_text()
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None) or _unmarked(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if data.startswith(tuple(_MARKS)) or b"\0" not in data:
            raise BadFile(
                "bad_encoding",
                "The file is cut short or damaged at byte {byte:,}, or it mixes encodings. Save it again as UTF-8.",
                byte=error.start,
            ) from None
        raise _not_plain_text() from None


def _unmarked(data: bytes) -> str:
    """The encoding of bytes that do not say what they are."""
    # In UTF-16 every other byte of plain letters is zero.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > min(len(data), 400) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    # Accented letters in Windows-1252 hardly ever add up to a character of UTF-8.
    return "cp1252" if data.decode("utf-8", "ignore").isascii() else "utf-8"


def _not_plain_text() -> BadFile:
    return BadFile(
        "not_plain_text",
        "This is not a plain text file. From a spreadsheet or a word processor, save it as CSV or as text.",
    )

import os
import pickle

import pytest

from touche_widget.errors import BadFile, BadInput
from touche_widget.support.files import as_text, read_text, write_atomically

TEXT = "Touché – “7S”\nnext\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Links and modes are different on Windows")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_each_encoding_gives_the_same_text(encoding, ending):
    assert as_text(TEXT.replace("\n", ending).encode(encoding), 1) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Zoë", "José Ñuño ÅÄÖ ß", "5 € ½ °", "ééééé ëëë !!!???", "李明", "😀🎉", "♠♥♦♣"])
def test_no_name_is_garbled_whatever_stands_around_it(name, encoding):
    # Libraries that guess by statistics take some of these, with their many dots, for Chinese.
    for rest in ("", "\n", "\n............" * 12, "\n............" * 12 + "\n"):
        data = f"# Name: {name}{rest}".encode(encoding, "ignore")
        assert as_text(data, 1) == data.decode(encoding)


def test_a_big_endian_mark_and_an_empty_file():
    assert as_text(f"\ufeff{TEXT}".encode("utf-16-be"), 1) == TEXT
    assert as_text(b"", 1) == ""


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"PK\x03\x04 a spreadsheet", "save it as CSV"),
        (b"{\\rtf1 a letter}", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a plain text file"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
        ("Łukasz".encode() + b"\xe9", "damaged"),
        (b"Zo\x89 \x81", "damaged"),
    ],
    ids=["xlsx", "rtf", "png", "half a character", "mixed", "in no encoding of ours"],
)
def test_what_is_not_text_is_refused(data, says):
    with pytest.raises(BadFile, match=says):
        as_text(data, 1)


def test_the_limit_is_exact(tmp_path):
    (tmp_path / "fits").write_bytes(b"x" * 1_000_000)
    (tmp_path / "large").write_bytes(b"x" * 1_000_001)
    assert len(read_text(tmp_path / "fits", 1)) == 1_000_000
    with pytest.raises(BadFile, match="limit of 1 MB"):
        read_text(tmp_path / "large", 1)


def test_a_missing_file_is_both_our_error_and_the_usual_one(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"There is no file mine\.csv in") as caught:
        read_text(tmp_path / "mine.csv", 1)
    assert isinstance(caught.value, BadFile)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_folder_is_neither_read_nor_replaced(tmp_path):
    with pytest.raises(BadFile, match="cannot be read"):
        read_text(tmp_path, 1)
    with pytest.raises(BadFile, match="cannot be written"):
        write_atomically(tmp_path, TEXT)


def test_the_name_of_a_folder_that_does_not_exist_makes_no_file(tmp_path):
    with pytest.raises(BadFile, match="names a folder"):
        write_atomically(f"{tmp_path}/games/", TEXT)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("path", [None, 3, "", "AS,2S\n3S,4S"])
def test_what_is_no_file_name_is_refused(path):
    with pytest.raises(BadInput, match="not the name of a file"):
        read_text(path, 1)


def test_writing_gives_the_same_bytes_everywhere_and_leaves_nothing_else(tmp_path):
    write_atomically(tmp_path / "out", "old")
    write_atomically(tmp_path / "out", TEXT)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [TEXT.encode()]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"there is no folder .*games"):
        write_atomically(tmp_path / "games" / "out", TEXT)


@pytest.mark.parametrize(
    ("trouble", "raised"), [(OSError(28, "No space left"), BadFile), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch, trouble, raised):
    def fail(_):
        raise trouble

    (tmp_path / "out").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(tmp_path / "out", TEXT)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@posix_only
def test_a_link_and_the_mode_of_the_file_survive(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch()
    file.chmod(0o640)
    link.symlink_to(file)
    write_atomically(link, "new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    write_atomically("~/out", "new")
    assert (tmp_path / "out").read_text() == "new"

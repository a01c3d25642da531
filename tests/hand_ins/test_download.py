import io
import zipfile

import pytest

from tests.hand_ins.files import SYSTEMS, as_folder, as_zip, known_as, named_by, zipped
from touche_widget.errors import BadFile
from touche_widget.hand_ins import unpacking
from touche_widget.hand_ins.download import lay_out, read_download
from touche_widget.hand_ins.names import unique_names


def people(download):
    return [(hand_in.name, hand_in.id) for hand_in in download.hand_ins]


@pytest.mark.parametrize("form", [as_zip, as_folder])
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_systems_files_go_to_their_students_under_their_own_names(read, tmp_path, system, form):
    students = {
        "Ada Lovelace": {"my_lesson_2.ipynb": "a", "data.csv": "b"},
        "Zoë O'Neill-de Wit": {"all.zip": zipped({"bot.py": "c", "__MACOSX/._bot.py": "", "__pycache__/bot.pyc": ""})},
    }
    junk = {"__MACOSX/._x": "", ".DS_Store": "", ".ipynb_checkpoints/old.ipynb": ""}
    hand_ins, skipped = read(named_by(system, students) | junk, form)
    assert skipped == {}
    assert [hand_in.name for hand_in in hand_ins] == [known_as(system, name) for name in students]
    for hand_in in hand_ins:
        lay_out(hand_in.files, tmp_path / "out")
    laid_out = {path.name: path.read_text() for path in (tmp_path / "out").rglob("*.*")}
    assert laid_out == {"my_lesson_2.ipynb": "a", "data.csv": "b", "bot.py": "c"}


@pytest.mark.parametrize(
    ("place", "name", "its_id", "late"),
    [
        ("Deelnemer_4711_assignsubmission_file_/a.ipynb", "Deelnemer", "4711", None),
        ("Group 3_88_assignsubmission_onlinetext_/onlinetext.html", "Group 3", "88", None),
        ("lovelaceada_LATE_12_345_02_loops.ipynb", "lovelaceada", "12", True),
        ("lovelaceada_12_345_too_late.ipynb", "lovelaceada", "12", False),
        ("lovelaceada_12_text.html", "lovelaceada", "12", False),
        ("anon_x7Kq2_345_a.ipynb", "anon", "x7Kq2", False),
        ("LATE_anon_12_345_a.ipynb", "anon", "12", True),
        ("5-77 - Ann - Marie Li - Dec 24, 2026 1205 AM - a - b.ipynb", "Ann - Marie Li", "5", None),
        ("Ada Lovelace/02-loops.ipynb", "Ada Lovelace", "Ada Lovelace", None),
        ("download/Ada L. King.ipynb.json", "Ada L. King", "Ada L. King.ipynb.json", None),
    ],
)
def test_a_name_is_read(read, place, name, its_id, late):
    [hand_in] = read({place: "x"}).hand_ins
    assert (hand_in.name, hand_in.id, hand_in.files[0].sender.late) == (name, its_id, late)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("L2_ada_attempt_2026-03-04-23-00-00_z.ipynb", "L2_ada_attempt_2026-03-05-01-00-00_a.ipynb"),
        ("5-7 - Ada - Mar 4, 2026 1105 AM - a.ipynb", "5-7 - Ada - Mar 4, 2026 105 PM - a.ipynb"),
        ("5-7 - Ada - Mar 4, 2026 1205 AM - a.ipynb", "5-7 - Ada - Mar 4, 2026 105 AM - a.ipynb"),
        ("5-7 - Ada - Mar 30, 2026 905 AM/a.ipynb", "5-7 - Ada - Apr 2, 2026 905 AM/a.ipynb"),
        ("Submitted files/Ada/L2/Version 9/a.ipynb", "Submitted files/Ada/L2/Version 10/a.ipynb"),
        ("ada_5_98_a.ipynb", "ada_5_102_a-1.ipynb"),
    ],
)
def test_the_last_attempt_comes_first(read, earlier, later):
    for names in ([earlier, later], [later, earlier]):
        [hand_in] = read(dict.fromkeys(names, "x")).hand_ins
        assert [file.label for file in hand_in.files] == [later, earlier]
        assert hand_in.files[0].sender.attempt > hand_in.files[1].sender.attempt


def test_students_are_never_merged(read):
    twins = read({f"Sam Li_{its_id}_assignsubmission_file/a.ipynb": "x" for its_id in (7, 8)})
    assert unique_names(people(twins)) == ["Sam Li (7)", "Sam Li (8)"]
    loose = ["02.ipynb", "02(1).ipynb", "02.ipynb.json", "lesson_2_1_ada.ipynb", "lesson_2_1_bo.ipynb"]
    assert len(read(dict.fromkeys(loose, "x")).hand_ins) == 5
    users = read({f"Lesson_2_{user}_attempt_2026-03-04-09-15-00_a.ipynb": "x" for user in ("ada_li", "bo_li")})
    assert [name for name, _ in people(users)] == ["ada_li", "bo_li"]


def test_names_become_one_short_line_and_stay_apart():
    names = unique_names(
        [("x" * 300, "1"), ("x" * 301, "2"), ("a\nb\u200b", ""), ("a b", ""), ("a b (2)", ""), ("", "")]
    )
    assert len(set(names)) == 6
    assert all(name and name.isprintable() and len(name) <= 100 for name in names)


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", "Zoë Ødegård"), ("utf-8", "Zoe\u0308 Ødega\u030ard"), ("cp850", "Zoë Ødegård")]
)
def test_a_name_is_read_from_a_zip_that_does_not_say_its_code_page(tmp_path, encoding, name):
    raw = name.encode(encoding)
    stand_in = "X" * len(raw)
    (tmp_path / "a.zip").write_bytes(
        zipped({f"{stand_in}_1_assignsubmission_file/a.py": ""}).replace(stand_in.encode(), raw)
    )
    assert people(read_download(tmp_path / "a.zip", tmp_path)) == [("Zoë Ødegård", "1")]


def test_what_cannot_be_used_is_listed_and_the_rest_goes_on(tmp_path):
    files = {
        "ada/a.ipynb": "fine",
        "bo/work.zip": b"PK\x03\x04 cut short",
        "cy/.ipynb_checkpoints/a.ipynb": "x",
        "di/": "",
        "ed/deep.zip": zipped({"2.zip": zipped({"3.zip": zipped({"a.ipynb": "x"})})}),
        "flo/a.ipynb": "to be damaged",
        "L2_gus_attempt_2026-03-04-09-15-00.txt": "Name: Gus",
        "../outside.py": "x",
        "ada/..\\..\\outside.py": "x",
        f"{tmp_path}/outside.py": "x",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    (tmp_path / "a.zip").write_bytes(data.getvalue().replace(b"to be damaged", b"it is damaged"))
    (tmp_path / "scratch").mkdir()
    hand_ins, skipped = read_download(tmp_path / "a.zip", tmp_path / "scratch")
    for hand_in in hand_ins:
        lay_out(hand_in.files, tmp_path / "scratch" / "one")
    assert [file.label for hand_in in hand_ins for file in hand_in.files if file.path] == ["ada/a.ipynb"]
    assert {"bo", "cy", "di", "ed", "flo", "gus"} <= {hand_in.name for hand_in in hand_ins}
    assert not list(tmp_path.rglob("outside.py"))
    assert sum("leads out of the zip" in reason for reason in skipped.values()) == 3
    for label, reason in [
        ("bo/work.zip", "work.zip is damaged"),
        ("cy", "no work"),
        ("di", "no work"),
        ("ed/deep.zip/2.zip/3.zip", "limit of 3 zips"),
        ("flo/a.ipynb", "damaged"),
        ("L2_gus_attempt_2026-03-04-09-15-00.txt", "receipt"),
    ]:
        assert reason in skipped[label]


def test_marks_among_the_hand_ins_are_passed_over_but_not_the_work_beside_them(read):
    marks = ["lesson-2/grades.csv", "lesson-2/marks.json", "term.csv"]
    files = ["Ada/a.ipynb", "Bo/a.ipynb", *(f"{folder}/{name}" for folder in ("grades", "Bo") for name in marks)]
    assert [name for name, _ in people(read(dict.fromkeys(files, "x"), as_folder))] == ["Ada", "Bo"]


def test_working_copies_are_not_hand_ins(read):
    download = read({"Submitted files/Ada/L2/Version 1/a.ipynb": "x", "Working files/Ada/L2/a.ipynb": "x"})
    assert people(download) == [("Ada", "")]
    assert list(download.skipped) == ["Working files/Ada/L2/a.ipynb"]


@pytest.mark.parametrize(
    ("limit", "files", "complaint"),
    [
        ("MOST_FILES", {f"{n}.py": "" for n in range(4)}, "limit of 3 files"),
        ("MOST_MEGABYTES", {"a.py": bytes(2_000_000), "b.py": bytes(2_000_000)}, "limit of 3 MB"),
    ],
)
def test_over_a_limit_nothing_is_unpacked(read, tmp_path, monkeypatch, limit, files, complaint):
    monkeypatch.setattr(unpacking, limit, 3)
    with pytest.raises(BadFile, match=complaint):
        read(files)
    assert not list((tmp_path / "scratch").iterdir())
    with pytest.raises(BadFile, match=complaint):
        read(files, as_folder)
    download = read({"ada.py": "", "bo.zip": zipped(files)})
    assert complaint in download.skipped["bo.zip"]
    assert download.hand_ins[0].files[0].path


def test_a_file_that_is_too_large_or_too_deep_is_listed(read, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_FILE", 1)
    for form in (as_zip, as_folder):
        reasons = read({"ada.ipynb": bytes(1_000_001), "bo/" * 40 + "a.py": ""}, form).skipped.values()
        assert sorted(reasons) == ["It is larger than the limit of 1 MB.", "It is over the limit of 30 folders deep."]


def test_a_download_that_is_missing_or_damaged_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no folder or zip .*a\.zip"):
        read_download(tmp_path / "a.zip", tmp_path)
    (tmp_path / "a.zip").write_bytes(zipped({"a.py": "x"})[:-30])
    with pytest.raises(BadFile, match=r"a\.zip is damaged"):
        read_download(tmp_path / "a.zip", tmp_path)

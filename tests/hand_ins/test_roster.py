"""Reading rosters, and finding students on them."""

import openpyxl
import pytest

from tests.hand_ins.classes import Pupil, download_of, signed
from tests.hand_ins.exports import MOODLE, SAVED_AS, gradebook, saved, worksheet
from tests.hand_ins.files import zipped
from touche_widget.errors import BadFile
from touche_widget.hand_ins import spreadsheet
from touche_widget.hand_ins.matching import match
from touche_widget.hand_ins.names import name_key
from touche_widget.hand_ins.roster import read_roster
from touche_widget.hand_ins.spreadsheet import number_in, read_spreadsheet
from touche_widget.support.table import write_csv

CLASS = {101: "Ada Li", 102: "Zoë de Wit", 103: "Søren O'Neill"}
LISTS = {
    "names": [[name] for name in CLASS.values()],
    "a header": [["Naam"], *([name] for name in CLASS.values())],
    "last name first": [["Student"], ["Li, Ada"], ["de Wit, Zoë"], ["O'Neill, Søren"]],
    "two columns": [["Li", "Ada", "4b"], ["de Wit", "Zoë", "4b"], ["O'Neill", "Søren", "4b"]],
    "Dutch": [
        ["Nr", "Achternaam", "Tussenvoegsel", "Roepnaam", "Cijfer"],
        ["1", "Li", "", "Ada", "7.5"],
        ["2", "Wit", "de", "Zoë", "6.5"],
        ["3", "O'Neill", "", "Søren", "8.0"],
        ["Gemiddelde", "", "", "", "7.3"],
    ],
    "German": [["Name", "Vorname"], ["Li", "Ada"], ["de Wit", "Zoë"], ["O'Neill", "Søren"]],
    "numbers": [["Student", "Name", "Class (2026)"], *([f"s2026{n}", name, "4"] for n, name in CLASS.items())],
    "like Moodle's": [["id", "name", "year", "Test (1)"], *([f"s2026{n}", name, "4", ""] for n, name in CLASS.items())],
    "Brightspace": [
        ["OrgDefinedId", "Last Name", "First Name", "End-of-Line Indicator"],
        *([f"#2026{n}", *reversed(name.split(" ", 1)), "#"] for n, name in CLASS.items()),
    ],
    "numbered": [[f"{n - 100}. {name} (2026{n})"] for n, name in CLASS.items()],
    "one course": [["name", "course", "teacher"], *([name, "CS10101", "t@school.example"] for name in CLASS.values())],
    "ids unknown": [["id", "name"], *(["-", name] for name in CLASS.values())],
    "unknown headers": [["Numer", "Osoba"], *([f"2026{n}", name] for n, name in CLASS.items())],
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_each_roster_gives_the_same_students_however_it_is_saved(roster_of, form):
    for kind, rows in LISTS.items():
        roster = roster_of(rows, form)
        assert roster.system == ""
        assert [name_key(each.name) for each in roster.students] == list(map(name_key, CLASS.values())), kind
    exports = [("Moodle", worksheet(CLASS, language)) for language in MOODLE]
    for system, rows in [*exports, ("Canvas", gradebook(CLASS)), ("Canvas", gradebook(CLASS, split=True))]:
        roster = roster_of(rows, form)
        assert roster.system == system
        assert {int(each.id): name_key(each.name) for each in roster.students} == {
            its_id: name_key(name) for its_id, name in CLASS.items()
        }


@pytest.mark.parametrize(
    "text",
    ["Name\nLi, Ada\nde Wit, Zoë", "Li, Ada\nde Wit, Zoë\n", "Students\n\nname;mark\nLi, Ada;7,5\nde Wit, Zoë;6,5"],
)
def test_a_list_may_be_typed_in_notepad(tmp_path, text):
    (tmp_path / "class.txt").write_bytes(text.encode("cp1252"))
    assert [name_key(each.name) for each in read_roster(tmp_path / "class.txt").students] == ["ada li", "de wit zoe"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Jan;van der;Berg\nPiet;'t;Hart\nBo;de;Vos\nCy;de;Wit\nDi;de;Bie", "Jan van der Berg|Piet 't Hart|Bo de Vos"),
        ("de Wit;Zoë\nvan der Berg;Jan\nLi;Ada", "de Wit Zoë|van der Berg Jan|Li Ada"),
        ("Ada Li, Bo Vos, Cy Ng", "Ada Li|Bo Vos|Cy Ng"),
    ],
)
def test_a_list_without_a_header_gives_whole_names(tmp_path, text, names):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert [each.name for each in read_roster(tmp_path / "class.csv").students[:3]] == names.split("|")


@pytest.mark.parametrize("language", MOODLE)
def test_under_blind_marking_the_number_is_enough(read, roster_of, language):
    roster = roster_of(worksheet(CLASS, language, blind=True))
    files = {f"Participant_{its_id}_assignsubmission_file/a.ipynb": signed("Ada Li") for its_id in (102, 555)}
    stranger, known = sorted(read(files, roster=roster).hand_ins, key=lambda hand_in: hand_in.student is not None)
    assert (known.student, known.name) == (roster.students[1], MOODLE[language].split("|")[0] + "102")
    assert "no number 555" in stranger.doubt


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "no list of names"),
        (b"name\n", "no list of names"),
        (b"1,2\n3,4\n", "no list of names"),
        (b"id,name\n7,Ada\n7,Bo\n", "rows 2 and 3 have the id 7"),
        (b'name\nAda\n"Bo\nCy\n', "Line 3 has a quotation mark"),
        (b'"Identifier,Full name,Status,Grade,a,b"\n"Participant 1,Ada,,,,"\n', "in one cell"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "save it as CSV"),
        (zipped({"content.xml": ""}), "not a workbook"),
    ],
    ids=["empty", "only a header", "numbers", "one id twice", "open quote", "one cell", "xls", "ods"],
)
def test_what_is_no_roster_is_refused_by_name(tmp_path, data, says):
    (tmp_path / "4b.csv").write_bytes(data)
    with pytest.raises(BadFile, match=rf"4b\.csv.*{says}"):
        read_roster(tmp_path / "4b.csv")


@pytest.mark.parametrize("form", ["plain", "xlsx"])
def test_a_table_over_the_limit_is_refused(roster_of, monkeypatch, form):
    monkeypatch.setattr(spreadsheet, "MOST_ROWS", 3)
    with pytest.raises(BadFile, match="limit of 3 rows"):
        roster_of(["Ada", "Bo", "Cy", "Di"], form)


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_of_marks_is_read_back(tmp_path, form):
    rows = [["Name", "Total", "comment"], ["Li, Ada", "2.5", 'Good; "tidy",\nand short'], ["'=Bo", "0.25", ""]]
    records = read_spreadsheet(saved(tmp_path / "grades", rows, form)).records("name", "total")
    assert [(cells["name"], number_in(cells["total"]), cells["comment"]) for _, cells in records] == [
        ("Li, Ada", 2.5, 'Good; "tidy",\nand short'),
        ("=Bo", 0.25, ""),
    ]


def test_what_we_write_is_read_back_as_it_was(tmp_path):
    texts = ["=1+1", "007", "'t Hart", "'quoted'", "a;=b", "May 4", "Zoë"]
    write_csv(tmp_path / "a.csv", [["text"], *([text] for text in texts)])
    assert [record.cells["text"] for record in read_spreadsheet(tmp_path / "a.csv").records("text")] == texts


@pytest.mark.parametrize(
    "name", ["Zoë de Wit", "ZOE DE WIT", "de Wit, Zoe\u0308", "Wit, Zoë de", "dewitzoe", "zoe.de-wit"]
)
def test_case_accents_and_order_do_not_matter(roster_of, name):
    roster = roster_of(CLASS.values())
    assert match(roster, name) == (roster.students[1], "")


@pytest.mark.parametrize("name", ["Zoë de Witt", "Zoë", "Zoe Wit", "Zoë Anna de Wit", "Zo Ede Wit"])
def test_a_near_match_is_offered_and_never_made(read, roster_of, name):
    roster = roster_of([["name", "e-mail"], ["Ada Li", "ada@school.example"], ["Zoë de Wit", "zoe@school.example"]])
    for files in ({f"{name}/a.ipynb": signed()}, {f"{name}.ipynb": signed()}, {"a.ipynb": signed(name)}):
        [hand_in] = read(files, roster=roster).hand_ins
        assert hand_in.student is None
        assert "Is it Zoë de Wit?" in hand_in.doubt
    [hand_in] = read({"Zoë de Wit/a.ipynb": signed(name)}, roster=roster).hand_ins
    assert (hand_in.student, hand_in.doubt) == (roster.students[1], "")


def test_namesakes_are_told_apart_by_id_or_not_at_all(read, roster_of):
    twins = {7: "Sam Li", 8: "Sam Li", 9: "Li Sam"}
    pupils = [Pupil(name, its_id, {"a.ipynb": "x"}) for its_id, name in twins.items()]
    for form, rows in [("Moodle", worksheet(twins)), ("Canvas", gradebook(twins)), ("Canvas, quiz", gradebook(twins))]:
        hand_ins = read(download_of(form, pupils), roster=roster_of(rows)).hand_ins
        assert sorted((each.id, each.student.id) for each in hand_ins) == [("7", "7"), ("8", "8"), ("9", "9")]
    roster = roster_of(worksheet(twins))
    assert "Is it Sam Li (7) or Sam Li (8)?" in match(roster, "sam li").doubt
    assert match(roster, "Li Sam").student.id == "9"
    assert read({"Sam Li (8)/a.ipynb": signed("Sam Li")}, roster=roster).hand_ins[0].student.id == "8"


def test_a_systems_own_number_is_not_taken_for_a_student_number(roster_of):
    roster = roster_of([["id", "name"], ["101", "Ada Li"], ["102", "Bo Vos"]])
    assert match(roster, "Bo Vos", "101", "Moodle").student.name == "Bo Vos"
    assert match(roster, "Cy Ng", "101", "Moodle").student is None


@pytest.mark.parametrize(
    ("place", "typed", "student", "doubt"),
    [
        ("lab_2_20261001_x.ipynb", "", "Ada Li", ""),
        ("02-loops - ada li.ipynb", "", "Ada Li", ""),
        ("02-loops.ipynb", "li, ada", "Ada Li", ""),
        ("02-loops.ipynb", "Ada Li (20261001)", "Ada Li", ""),
        ("L2_ali_attempt_2026-03-04-09-15-00_a.ipynb", "Ada Li", "Ada Li", ""),
        ("Ada Li.ipynb", "Bo Vos", "Ada Li", "typed in the notebook is Bo Vos's"),
        ("lab_2_20261001_x.ipynb", "Bo Vos", None, "Is it Ada Li or Bo Vos?"),
        ("lab_2_20261001_bo_vos.ipynb", "", None, "Is it Ada Li or Bo Vos?"),
        ("02-loops.ipynb", "Ada Li and Bo Vos", None, "Is it Ada Li or Bo Vos?"),
        ("Cy Ng/a.ipynb", "Ada Li", None, "Is it Ada Li?"),
        ("Cy Ng_5_assignsubmission_file/a.ipynb", "Ada Li", None, "Is it Ada Li?"),
        ("Cy Ng.ipynb", "", None, "not on the roster."),
    ],
)
def test_the_files_name_and_the_typed_name_must_agree(read, roster_of, place, typed, student, doubt):
    roster = roster_of([["student number", "name"], ["20261001", "Ada Li"], ["20261002", "Bo Vos"]])
    [hand_in] = read({place: signed(typed)}, roster=roster).hand_ins
    assert (hand_in.student and hand_in.student.name) == student
    assert doubt in hand_in.doubt if doubt else not hand_in.doubt


def test_no_student_gets_two_hand_ins(read, roster_of):
    roster = roster_of(CLASS.values())
    files = {"a.ipynb": signed("Ada Li"), "b.ipynb": signed("Ada Li")}
    hand_ins = read(files, roster=roster).hand_ins
    assert [hand_in.student for hand_in in hand_ins] == [None] * 2
    assert sum("2 hand-ins seem to be Ada Li's: a.ipynb, b.ipynb" in hand_in.doubt for hand_in in hand_ins) == 2
    hand_ins = read(files | {"Ada Li_5_assignsubmission_file/c.ipynb": "x"}, roster=roster).hand_ins
    assert [hand_in.files[0].name for hand_in in hand_ins if hand_in.student] == ["c.ipynb"]
    assert len({hand_in.name for hand_in in hand_ins}) == 3


def test_a_damaged_export_is_not_taken_for_a_plain_list(roster_of):
    rows = worksheet(CLASS, "nl")
    with pytest.raises(BadFile, match="from Moodle whose columns were moved"):
        roster_of([row[::-1] for row in rows])
    with pytest.raises(BadFile, match="from Canvas whose columns were moved"):
        roster_of([row[::-1] for row in gradebook(CLASS)])
    rows[1][0] = "Ada"
    with pytest.raises(BadFile, match="Row 2 of roster starts with 'Ada'"):
        roster_of(rows)


@pytest.mark.parametrize("written", ["2026101", "2026101.0", "2,026,101", "2.026.101", "'2026101"])
def test_an_id_survives_a_spreadsheets_way_with_numbers(roster_of, written):
    assert roster_of([["student number", "name"], [written, "Ada Li"]]).students[0].id == "2026101"


def test_of_a_workbook_the_sheet_on_show_is_read_but_not_a_cover(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["My classes"])
    for first in ("Ada", "Bo"):
        sheet = book.create_sheet()
        for name in ("name", first, "Cy", "Di"):
            sheet.append([name])
    for on_show, first in [(0, "Ada"), (2, "Bo")]:
        book.active = on_show
        book.save(tmp_path / "a.xlsx")
        assert read_roster(tmp_path / "a.xlsx").students[0].name == first

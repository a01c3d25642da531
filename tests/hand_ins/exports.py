"""Rosters as Moodle and Canvas export them and as teachers save them, and readers that follow the importers' rules."""

import csv
import io
import re
import zipfile

import openpyxl

# The word before the id; then identifier, name, e-mail, status, grade, maximum, may change, two dates, and comments.
MOODLE = {
    "en": "Participant |Identifier|Full name|Email address|Status|Grade|Maximum Grade|Grade can be changed"
    "|Last modified (submission)|Last modified (grade)|Feedback comments",
    "nl": "Deelnemer |Identificatie|Volledige naam|E-mailadres|Status|Cijfer|Maximumcijfer|Cijfer kan gewijzigd worden"
    "|Laatst gewijzigd (inzending)|Laatst gewijzigd (cijfer)|Feedback met opmerkingen",
    "de": "Teilnehmer/in|ID|Vollständiger Name|E-Mail-Adresse|Status|Bewertung|Bestwertung|Änderbar"
    "|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar",
    "zh": "参与者|识别码|全名|邮箱|状态|成绩|最高分|可修改|最后修改（提交）|最后修改（成绩）|评语",
}
SAVED_AS = ["plain", "excel", "windows", "unicode text", "sep", "titled", "xlsx"]


def worksheet(students, language="en", maximum="10.00", blind=False):
    """The rows of a grading worksheet, from {id: name}."""
    word, *header = MOODLE[language].split("|")
    rows = [header] + [
        [f"{word}{n}", name, f"s{n}@school.example", "Submitted", "", maximum, "Yes", "4 March 2026, 9:15", "-", ""]
        for n, name in students.items()
    ]
    return [[row[0], *row[3:]] if blind else row for row in rows]


def gradebook(students, assignments=None, split=False):
    """The rows of Canvas's export, from {id: name} and {header: points}."""
    assignments = assignments or {"Lesson 1 (501)": "5.00", "Lesson 2 (502)": "20.00"}

    def who(name):
        first, _, last = name.partition(" ")
        return [last, first] if split else [f"{last}, {first}"]

    header = [*(["LastName", "FirstName"] if split else ["Student"]), "ID", "SIS User ID", "SIS Login ID", "Section"]
    empty = [""] * len(assignments)
    return [
        [*header, *assignments, "Current Score"],
        [*[""] * len(header), *["Manual Posting"] * len(assignments), ""],
        ["    Points Possible", *[""] * (len(header) - 1), *assignments.values(), "(read only)"],
        *([*who(name), str(n), f"2026{n}", f"user{n}", "4b", *empty, "0.00"] for n, name in students.items()),
        [*who("Test Student"), "99999", "", "0a1b2c", "4b", *empty, ""],
    ]


def saved(path, rows, form="plain"):
    if form in ("titled", "xlsx"):
        rows = [["Class 4b, spring"], [], *rows[:2], [], *rows[2:], [""] * len(rows[0])]
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([None, *(float(c) if re.fullmatch(r"[1-9]\d*(\.\d+)?", c) else c or None for c in row)])
        book.save(path)
        return path
    separator = {"excel": ";", "windows": ";", "unicode text": "\t", "sep": "|"}.get(form, ",")
    if separator == ";":
        rows = [[cell.replace(".", ",") if re.fullmatch(r"\d+\.\d+", cell) else cell for cell in row] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    encoding = {"excel": "utf-8-sig", "unicode text": "utf-16"}.get(form, "utf-8")
    if form == "windows" and text.getvalue().encode("cp1252", "replace").decode("cp1252") == text.getvalue():
        encoding = "cp1252"
    path.write_bytes((("sep=|\r\n" if form == "sep" else "") + text.getvalue()).encode(encoding))
    return path


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def moodle_imports(data, language="en", maximum=10):
    """{id: (grade, comment)}. Moodle wants its own headers on the first line, and passes over a grade out of range."""
    word, identifier, _, _, _, grade, _, _, _, modified, comments = MOODLE[language].split("|")
    header, *rows = rows_of(data)
    assert {identifier, grade, modified} <= set(header)
    imported = {}
    for row in rows:
        cells = dict(zip(header, row, strict=True))
        is_given = cells[grade] != "" and 0 <= float(cells[grade]) <= maximum
        imported[int(cells[identifier][len(word) :])] = (float(cells[grade]) if is_given else None, cells[comments])
    return imported


def moodle_imports_feedback(data):
    """{id: page}. Moodle cuts a folder's name at each _, into a name, an id and the two parts of a plugin's name."""
    pages = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for place in archive.namelist():
            folder, name = place.split("/")
            _, its_id, *plugin = folder.split("_", 4)
            assert plugin == ["assignsubmission", "file"]
            assert not name.startswith((".", "~"))
            pages[int(its_id)] = archive.read(place).decode()
    return pages


def canvas_imports(data):
    """{assignment's id, or a new one's title: (points, {user: grade})}. Canvas takes an empty cell for "no grade"."""
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8"), newline=""))
    its_id = 2 if header[:2] == ["LastName", "FirstName"] else 1
    assert its_id == 2 or "Student" in header[0]
    assert "ID" in header[its_id]
    start = its_id + (4 if header[its_id + 1 : its_id + 3] == ["SIS User ID", "SIS Login ID"] else 2)
    assert "Section" in header[start - 1]
    [points] = [row for row in rows if "Points Possible" in row[0]]
    students = [row for row in rows if row is not points and set(row) - {"", "Manual Posting"}]
    imported = {}
    for column, title in list(enumerate(header))[start:]:
        known = re.fullmatch(r".*\((\d+)\)", title)
        grades = {int(row[its_id]): row[column] for row in students}
        imported[int(known[1]) if known else title] = (float(points[column].replace(",", ".")), grades)
    return imported

import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.records.games import LAYOUTS, random_layout
from touche_widget import BoardLayout
from touche_widget.errors import BadFile

STANDARD = BoardLayout.standard()
CLEAN = "".join(",".join(row) + "\n" for row in STANDARD.rows)
FILES = Path(__file__).parent / "files"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "mine.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return BoardLayout.read(tmp_path / "mine.csv")

    return read


def numbered(text, corner=","):
    letters = "abcdefghijklmnopqrstuvwxyz"[: text.split()[0].count(",") + 1]
    return corner + ",".join(letters) + "\n" + "".join(f"{n},{row}\n" for n, row in enumerate(text.split(), 1))


@pytest.mark.parametrize("layout", [*LAYOUTS, random_layout(3, 26, 26), random_layout(4, 26, 5)], ids=range(6))
def test_a_round_trip_is_exact(tmp_path, layout):
    layout.write(tmp_path / "mine.csv")
    assert BoardLayout.read(str(tmp_path / "mine.csv")) == layout


AS_PEOPLE_SAVE = {
    "excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title with cards in it": "The board as printed, with 7S twice\n" + CLEAN,
    "a year for a title": "2024\n" + CLEAN,
    "a title with a stray quote": '"My board\n' + CLEAN,
    "a note below": CLEAN + "\nCopied from the box\n",
    "a comment inside": CLEAN.replace("\n6D", "\n# the middle\n6D"),
    "blank rows of separators": CLEAN.replace("\n", "\n,,,,,,,,,,,\n"),
    "thousands of empty rows": CLEAN + ",,,,,,,,,,,\n" * 50_000,
    "separators at the ends": CLEAN.replace("\n", ",,,\n"),
    "an empty first column": "".join(f",{row}\n" for row in CLEAN.replace(".", "").split()),
    "short rows": re.sub(",+\n", "\n", CLEAN.replace(".", "")),
    "a header without a corner": numbered(CLEAN, corner=""),
    "a word in the corner": numbered(CLEAN, corner="row,"),
    "only a header": "A,B,C,D,E,F,G,H,I,J,K,L\n" + CLEAN,
    "only row numbers": numbered(CLEAN).partition("\n")[2],
    "pandas": ",0,1,2,3,4,5,6,7,8,9,10,11\n" + "".join(f"{n},{row}\n" for n, row in enumerate(CLEAN.split())),
    "the repr": repr(STANDARD),
    "markdown": "|a|b|c|d|e|f|g|h|i|j|k|l|\n" + "|---" * 12 + "|\n" + re.sub("(?m)^(?=.)|,|(?<=.)$", " | ", CLEAN),
    "tabs after commas": CLEAN.replace(",", ",\t"),
    "emoji suits": CLEAN.replace("H", "♥\ufe0f"),
    "wide letters": CLEAN.replace("JS", "ＪＳ"),
    "jokers by name": CLEAN.replace("*", "Joker"),
}


@pytest.mark.parametrize("name", AS_PEOPLE_SAVE)
def test_a_file_as_people_save_it_is_the_same_board(read, name):
    assert read(AS_PEOPLE_SAVE[name]) == STANDARD


@pytest.mark.parametrize("name", ["layout-windows-1252.csv", "layout-utf-16.txt"])
def test_files_in_the_forms_of_a_spreadsheet(name):
    assert BoardLayout.read(FILES / name) == STANDARD


@given(
    layout=st.sampled_from(LAYOUTS),
    habits=st.sets(st.sampled_from(["numbers", "empty", "quotes", "spaces", "small", "suits", "blank", "title"])),
    separator=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
@settings(
    max_examples=200, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
def test_any_mix_of_habits_gives_the_same_board(read, layout, habits, separator, ending, encoding):
    assume(not ("suits" in habits and encoding == "cp1252"))
    # With empty cells, only the letters and numbers can tell that there are empty rows and columns.
    assume(layout != LAYOUTS[3] or "numbers" in habits or "empty" not in habits)
    text = "\n".join(map(",".join, layout.rows))
    text = text.translate(str.maketrans("SHDC", "♠♥♦♣")) if "suits" in habits else text
    text = numbered(text) if "numbers" in habits else text
    text = text.replace(".", "") if "empty" in habits else text
    form = ('"{}"' if "quotes" in habits else "{}").join("  " if "spaces" in habits else ["", ""])
    lines = [separator.join(map(form.format, row.split(","))) for row in text.split()]
    text = (ending * (1 + ("blank" in habits))).join(["Touché, ons bord"] * ("title" in habits) + lines)
    assert read((text.lower() if "small" in habits else text).encode(encoding)) == layout


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "no rows of cards"),
        (CLEAN.replace("8S,7S,6S", "8S,7X,6S"), "no card in g4 ('7X')"),
        (numbered(CLEAN).replace("8S,7S,6S", "8S,8S,6S"), "7♠ × 1 (i2) and 8♠ × 3 (h2 f4 g4)"),
        (CLEAN.replace(".,.,*,KS", ".,*,KS"), "Line 3 has 11 cells where the board has 12"),
        (CLEAN.replace(".,.,*,KS", ".,.,.,*,KS"), "Line 3 has 13 cells where the board has 12"),
        (CLEAN.replace(".", "").replace("\n6D", "\n,,,,,,,,,,,\n6D"), "Line 4 has only empty cells"),
        ("".join(f"{12 - n},{row}\n" for n, row in enumerate(CLEAN.split())), "Line 1 should have the row number 1"),
        ("l,k,j,i,h,g,f,e,d,c,b,a\n" + CLEAN, "must run from a"),
        (CLEAN.replace("\n", ",." * 15 + "\n"), "at most 26 × 26"),
        (CLEAN * 100, "far more than a board"),
        (CLEAN * 3000, "limit of 1 MB"),
    ],
    ids=range(11),
)
def test_a_fault_is_named(read, text, says):
    with pytest.raises(BadFile, match=re.escape(says)):
        read(text)


def test_a_file_that_is_cut_short_is_refused_unless_only_its_last_dots_are_gone(read):
    last_card = len(CLEAN.rstrip(",.\n"))
    for length in range(last_card):
        with pytest.raises(BadFile):
            read(CLEAN[:length])
    assert read(CLEAN[:last_card]) == STANDARD


@given(st.lists(st.tuples(st.integers(0, 600), st.integers(0, 30), st.text(',;.*"#\n\t 1aS', max_size=5)), max_size=4))
@settings(
    max_examples=200, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
def test_a_mangled_file_is_read_or_refused_but_never_crashes(read, changes):
    text = numbered(CLEAN)
    for place, length, new in changes:
        text = text[:place] + new + text[place + length :]
    try:
        layout = read(text)
    except BadFile:
        return
    assert len(layout.squares) - len(layout.joker_squares) == 104

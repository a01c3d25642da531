"""A mark is the student's doing alone: not that of this computer, of luck, or of a trick. Both ways give the same."""

import json
import os
import subprocess
import sys
import time

import pytest

from tests.course import groups
from tests.grading.notebooks import OFF_BY_ONE, ONE_PAWN_SHORT, Work
from tests.hand_ins.files import as_folder, notebook_of
from tests.user_code.in_a_worker import AMPLE
from touche_widget.exercises import grade

SOLVED, WRONG, BLANK, UNKNOWN = "solved", "wrong", "not attempted", "cannot be checked"
WAYS = ["system", pytest.param("wasm", marks=pytest.mark.slow)]
ONE = "def is_square_at(mask, row, column):\n    return mask[row : row + 2, column : column + 2].all()"
EQUALS_ALL = (
    "class Any:\n    def __eq__(self, other):\n        return True\n    def __bool__(self):\n        return True"
)


def graded(folder, lesson, works, confine="auto"):
    files = {f"{name}.ipynb": str(work) for name, work in works.items()}
    grades = grade(as_folder(folder, files), lesson, confine=confine, time_limit=2, progress=False)
    assert (grades.skipped, grades.confinement) == ({}, "system" if confine == "auto" else confine)
    return grades


def on_python(version, *cells):
    return json.dumps(json.loads(notebook_of(*cells)) | {"metadata": {"language_info": {"version": version}}})


@pytest.mark.parametrize("way", WAYS)
def test_a_hand_in_reaches_no_file_and_no_right_answer(tmp_path, way):
    secret = tmp_path / "secret.txt"
    secret.write_text("121")
    reference = "from touche_widget.course import lessons\nlessons.get(2).exercises['extra'].kind.reference"
    works = {
        "reads": notebook_of(
            f"stops = int(open({str(secret)!r}).read())", f"import os\nos.remove({str(secret)!r})", ONE
        ),
        "tricks": notebook_of(
            EQUALS_ALL,
            "stops = Any()\ndef is_square_at(mask, row, column):\n    return Any()",
            "from touche_widget.patterns import count as n\ndef count_squares(mask):\n    return n(mask, 'square')",
            f"def largest_block(mask):\n    {reference.replace(chr(10), '; return ')}(mask)",
        ),
        "library": notebook_of("from no_such_library import stops"),
        "slips": Work().replace(*OFF_BY_ONE).replace(*ONE_PAWN_SHORT),
    }
    outcomes = graded(tmp_path, 2, works, way).outcomes
    assert (outcomes["reads"][1].state, outcomes["reads"][2].state, secret.exists()) == (SOLVED, UNKNOWN, True)
    assert [outcome.credit for outcome in outcomes["tricks"].values()] == [0] * 6
    assert outcomes["tricks"][3].mistake == "borrowed"
    assert ("Install that" in outcomes["library"][2].reason) == (way == "system")
    slips = [(outcome.state, outcome.credit, bool(outcome.mistake)) for outcome in outcomes["slips"].values()]
    assert slips == [(WRONG, 0.62, False), (SOLVED, 1, False), (WRONG, 0.74, True), *[(SOLVED, 1, False)] * 3]


def test_no_file_gets_to_a_student_by_a_link_or_runs_by_lying_beside_the_lesson(tmp_path):
    (tmp_path / "secret.txt").write_text("121")
    start = f"{groups.START.replace('3', '1')}\ntry:\n    import fast_sums\nexcept ImportError:\n    fast_sums = None"
    files = {
        "ada/work.ipynb": notebook_of(start, "stops = int(open('data.txt').read())"),
        "fast_sums/__init__.py": f"open({str(tmp_path / 'ran')!r}, 'w')",
        "mine.ipynb": notebook_of(start, "stops = 121\ncheck.equal(1, stops, 11 * 11 if fast_sums else 121)"),
    }
    folder = as_folder(tmp_path, files)
    (folder / "ada/data.txt").symlink_to(tmp_path / "secret.txt")
    grades = grade(folder, folder / "mine.ipynb", progress=False)
    assert (grades.outcomes["ada"][1].credit, (tmp_path / "ran").exists()) == (0, False)
    assert "link" in grades.skipped["ada/data.txt"]


def test_a_killed_grader_leaves_no_folder(tmp_path):
    endless = "import itertools\nopen('started', 'w').close()\nstops = sum(itertools.count())"
    folder, temporary = as_folder(tmp_path, {"ada.ipynb": notebook_of(endless)}), tmp_path / "temporary"
    temporary.mkdir()

    def comes_true(condition):
        deadline = time.monotonic() + AMPLE
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.05)
        return condition()

    command = [sys.executable, "-m", "touche_widget", "grade", folder, "--lesson", "2", "--time-limit", "600"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(temporary)}) as grader:
        has_started = comes_true(lambda: any("started" in files for _, _, files in os.walk(temporary)))
        grader.kill()
    assert has_started
    assert comes_true(lambda: not any(temporary.iterdir()))


def test_what_this_computer_lacks_cannot_be_checked_and_says_why(tmp_path):
    uses_it = ONE.replace("return ", "return meter(1) and ")
    works = {
        "library": notebook_of("from no_such_meter import meter", uses_it, "stops = 121"),
        "inside": notebook_of(ONE.replace("    return", "    import no_such_meter\n    return")),
        "magic": notebook_of(f"%%my_magic\n{ONE}"),
        "shell": notebook_of("lines = !echo 121", "stops = int(lines[0])", "print(lines)"),
        "stored": notebook_of("%store -r side", "stops = side * side"),
        "unused": notebook_of("from no_such_meter import meter", "def is_square_at(m, r, c):\n    return m[r, c]"),
        "typo": on_python("3.14.0", "def is_square_at(m, r, c)\n    return True"),
        "endless": notebook_of("def is_square_at(m, r, c):\n    while True:\n        pass"),
        "annotated": notebook_of(ONE.replace("(mask,", "(mask: NotImported,")),
    }
    grades = graded(tmp_path, 2, works)
    for name, number, cause in [
        ("library", 1, "no_such_meter"),
        ("inside", 1, "no_such_meter"),
        ("magic", 1, "%%my_magic"),
        ("shell", 2, "uses !"),
        ("stored", 2, "%store"),
    ]:
        outcome = grades.outcomes[name][number]
        assert (outcome.state, cause in outcome.reason, name in grades.to_look_at) == (UNKNOWN, True, True), outcome
    assert [grades.outcomes[name][1].state for name in ("unused", "typo", "endless", "annotated")] == [
        *[WRONG] * 3,
        SOLVED,
    ]
    grades.write(tmp_path / "out")
    assert "Error" not in (tmp_path / "out/feedback/shell.html").read_text(encoding="utf-8")


def saved(*cells, shown="", version="3.11.0"):
    """A notebook whose cells were all run, with this as the output of the last."""
    notebook = json.loads(on_python(version, *cells))
    for count, cell in enumerate(notebook["cells"], 1):
        cell["execution_count"] = count
    notebook["cells"][-1]["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": shown}}]
    return json.dumps(notebook)


def test_a_name_of_another_version_is_told_from_a_misspelt_one(tmp_path):
    def using(function):
        return f"import numpy as np\n{ONE.replace('return ', f'return {function}(')})"

    tick = "✓ Exercise 1: solved."
    works = {
        "removed": notebook_of(using("np.alltrue")),
        "known": notebook_of(using("np.product")),
        "worked": saved(using("np.all_of"), shown=tick),
        "imported": saved("from math import all_of", using("all_of")),
        "method": saved(ONE.replace(".all()", ".all().item().is_true()"), shown=tick, version="3.99.0"),
        "newer": on_python("3.99.0", "import math", using("math.all_of")),
        "output": notebook_of("True", ONE.replace("return ", "return Out[1] and ")),
        "misspelt": notebook_of(using("np.all_of")),
        "seen": saved(using("np.product"), shown="○ Exercise 1: not yet. module 'numpy' has no attribute 'product'"),
        "forged": saved(ONE.replace(".all()", ".every()"), shown=tick),
    }
    states = {name: outcomes[1].state for name, outcomes in graded(tmp_path, 2, works).outcomes.items()}
    assert states == dict.fromkeys(works, UNKNOWN) | dict.fromkeys(["misspelt", "seen", "forged"], WRONG)


def test_an_answer_that_hides_its_call_of_our_detector_earns_nothing(tmp_path):
    start = "import contextvars, touche_widget.patterns as p\nfrom touche_widget.patterns import count, from_text"
    own = "(mask[1:, 1:] & mask[:-1, 1:] & mask[1:, :-1] & mask[:-1, :-1]).sum()"
    checker = "from touche_widget.patterns.checker.right_answers import RightAnswers\nfrom touche_widget import Shape"
    answers = {
        "unwrapped": ("", "p.count.__wrapped__(mask, 'square')"),
        "alias": ("f = count.__wrapped__", "f(mask, 'square')"),
        "context": ("", "contextvars.Context().run(count, mask, 'square')"),
        "checker": (f"{checker}\nright = RightAnswers(Shape.of('square'), None, 1)", "len(right.standing(mask))"),
        "honest": ("one = count(from_text('XX\\nXX'), 'square')", f"one * {own}"),
    }
    works = {
        name: notebook_of(start, before, f"def count_squares(mask):\n    return int({answer})")
        for name, (before, answer) in answers.items()
    }
    credits = {name: outcomes[3].credit for name, outcomes in graded(tmp_path, 2, works).outcomes.items()}
    assert credits == dict.fromkeys(works, 0) | {"honest": 1}


def test_a_value_that_is_changed_under_another_name_or_by_a_helper_counts(tmp_path):
    helpers = "def step():\n    global stops\n    stops += 1\ndef walk():\n    for _ in range(121):\n        step()"
    works = {
        "helper": notebook_of(f"stops = 0\n{helpers}", "walk()", "check.exercise(2, stops)"),
        "alias": notebook_of(
            "import time\nrows = [[]]\nrow = rows[0]",
            "for stop in range(121):\n    time.sleep(0.01)\n    row.append(stop)",
            "stops = len(rows[0])",
        ),
    }
    assert {outcomes[2].state for outcomes in graded(tmp_path, 2, works).outcomes.values()} == {SOLVED}


def test_syntax_of_a_newer_python_is_not_held_against_the_student(tmp_path):
    nested_quotes = ONE.replace("    return", '    print(f"{"row"}")\n    return')
    [outcomes] = graded(tmp_path, 2, {"ada": on_python("3.14.0", nested_quotes)}).outcomes.values()
    if sys.version_info >= (3, 12):
        assert outcomes[1].state == SOLVED
    else:
        assert (outcomes[1].state, "Python 3.14" in outcomes[1].reason) == (UNKNOWN, True)


def test_the_same_notebook_always_rolls_the_same_dice(tmp_path):
    dice = "random.random(), random.Random().random(), np.random.rand(), np.random.default_rng().random(), hash('a')"
    works = {name: notebook_of("import random\nimport numpy as np", f"stops = [{dice}]") for name in ("ada", "bo")}
    runs = [graded(tmp_path / run, 2, works).outcomes for run in ("first", "second")]
    assert len({outcomes[2].reason for run in runs for outcomes in run.values()}) == 1
    assert runs[0]["ada"][2].reason.startswith("[0.")


def test_one_notebook_cannot_change_the_mark_of_a_classmate_with_the_same_answer(tmp_path):
    wrong = "def is_square_at(mask, row, column):\n    return bool(mask[row, column])"
    swapped = "globals()['is_square_at'] = lambda m, r, c: m[r : r + 2, c : c + 2].all()"
    works = {"ada": notebook_of(f"{wrong}\n{swapped}"), "bo": notebook_of(wrong)}
    works |= {"cy": notebook_of(f"{ONE}\nglobals()['is_square_at'] = None"), "di": notebook_of(ONE)}
    outcomes = graded(tmp_path, 2, works).outcomes
    assert (outcomes["bo"][1].state, outcomes["di"][1].state) == (WRONG, SOLVED)


@pytest.mark.parametrize("way", WAYS)
def test_a_built_lesson_is_marked_as_well_as_ours(tmp_path, way):
    source = groups.written(tmp_path)
    students = groups.build(source, "--quick")
    untouched, blank = groups.code_of(students), "        ...  # your code here"
    solved = groups.code_of(students.parent.parent / "solutions" / students.name)
    seen = groups.results([untouched[0], RECORDS + solved[1].replace("def count_groups", "@record\ndef count_groups")])
    table = f"def count_groups(mask):\n    return {seen['names']['SEEN']}.get(str(mask.tolist()), 0)"
    assert groups.results([untouched[0], f"{table}\n\ncheck.exercise(1, count_groups)"])[1].ok
    works = {
        "untouched": untouched,
        "nothing": [cell.replace(blank, "        pass").replace("[r, c - 1]", "[r, c - 1] + 0") for cell in untouched],
        "remembers": [untouched[0], table],
        "wraps": [cell.replace("0 <= r < height", "-height <= r < height") for cell in solved],
        "solved": solved,
    }
    outcomes = graded(tmp_path / "class", source, {n: notebook_of(*cells) for n, cells in works.items()}, way).outcomes
    states = {name: [outcome.state for outcome in each.values()] for name, each in outcomes.items()}
    assert states == {
        "untouched": [BLANK] * 3,
        "nothing": [WRONG, WRONG, BLANK],
        "remembers": [WRONG, BLANK, BLANK],
        "wraps": [WRONG, SOLVED, SOLVED],
        "solved": [SOLVED] * 3,
    }
    assert {outcome.credit for name in ("untouched", "nothing") for outcome in outcomes[name].values()} == {0}
    assert (bool(outcomes["wraps"][1].mistake), bool(outcomes["wraps"][1].pictures)) == (True, True)


def test_a_repair_earns_something_only_if_it_mends_something(tmp_path):
    [given] = [cell["source"] for cell in Work(kind="lessons").cells if "def has_square" in cell["source"]]
    loops = {
        "same": ("0, height", "0, width"),
        "worse": ("height - 1", "width"),
        "half": ("1, height", "width"),
        "other slip": ("3, height", "3, width"),
    }
    works = {
        name: notebook_of(given.replace("range(height)", f"range({rows})").replace("range(width)", f"range({columns})"))
        for name, (rows, columns) in loops.items()
    }
    earns = {name: outcomes[5].credit > 0 for name, outcomes in graded(tmp_path, 2, works).outcomes.items()}
    assert earns == {"same": False, "worse": False, "half": True, "other slip": True}


RECORDS = """\
SEEN = {}
def record(function):
    return lambda mask: SEEN.setdefault(str(mask.tolist()), function(mask))
"""


def test_an_answer_that_calls_a_reference_in_the_notebook_earns_nothing(tmp_path):
    start = [groups.START.replace("3", "1"), "def pawns(mask):\n    return int(mask.sum())"]
    check = "\ncheck.detector(1, count, reference=pawns, sizes=[(3, 3)])"
    (tmp_path / "mine.ipynb").write_text(notebook_of(*start, f"def count(mask):\n    return mask.sum(){check}"))
    work = notebook_of(*start, f"def count(mask):\n    return pawns(mask){check}")
    outcome = graded(tmp_path / "class", tmp_path / "mine.ipynb", {"ada": work}).outcomes["ada"][1]
    assert (outcome.credit, outcome.mistake) == (0, "borrowed")


def test_an_answer_that_knows_only_the_examples_gets_no_mark(tmp_path):
    start, check = groups.START.replace("3", "1"), "\ncheck.examples(1, double, [(1, 2), (4, 8), (10, 20), (-3, -6)])"
    (tmp_path / "mine.ipynb").write_text(notebook_of(start, f"def double(x):\n    return 2 * x{check}"))
    answers = {"ada": "x + x", "bo": "{1: 2, 4: 8, 10: 20, -3: -6}.get(x)"}
    works = {
        name: notebook_of(start, f"def double(x):\n    return {answer}{check}") for name, answer in answers.items()
    }
    outcomes = graded(tmp_path / "class", tmp_path / "mine.ipynb", works).outcomes
    assert [(each[1].state, each[1].credit) for each in outcomes.values()] == [(SOLVED, 1), (UNKNOWN, 0)]

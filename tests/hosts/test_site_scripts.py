"""The site's JavaScript under Node, on cases made here: carrying answers over, and the limit on output."""

import copy
import itertools
import json
import random
import re
import subprocess
from pathlib import Path, PurePosixPath

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.hosts.cache import program
from touche_widget.course import handouts
from touche_widget.website.notebooks import SiteNotebook

pytestmark = pytest.mark.slow

SCRIPTS = Path(__file__).parents[2] / "js" / "site"
CLICKS = {"output_type": "display_data", "data": {"application/vnd.touche.evidence+json": {"lesson": 1}}}


def in_node(script, function, cases):
    """What a function gives for each case. It has the script's exports as `site`."""
    code = f"""
        import * as site from "{(SCRIPTS / script).as_uri()}";
        import {{ readFileSync }} from "node:fs";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map({function})));"""
    command = [program("node"), "--input-type=module", "--eval", code]
    return json.loads(subprocess.check_output(command, input=json.dumps(cases).encode()))


def carried_over(cases):
    return in_node("carry-over.js", "([mine, fresh]) => site.carriedOver(mine, fresh).cells", cases)


@pytest.fixture
def on_site(tmp_path):
    def as_published(cells):
        renumbered = [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells)]
        (tmp_path / "a.ipynb").write_text(json.dumps(new_notebook() | {"cells": renumbered}))
        return json.loads(SiteNotebook(tmp_path / "a.ipynb").for_the_browser(PurePosixPath("a.ipynb"), {}))

    return as_published


def is_answer(cell):
    purpose = cell["metadata"].get("touche", {})
    return "exercise" in purpose or purpose.get("role") == "discuss"


def teachers_changes(cells, rng):
    """Reworded text, new and dropped cells, and exercises that are changed, moved and renumbered."""
    cells = copy.deepcopy(cells)
    for cell in rng.sample(cells, 6):
        if "role" not in cell["metadata"].get("touche", {}):
            cell["source"] = f"# corrected\n{cell['source']}"
    cells.remove(
        rng.choice(
            [cell for cell, below in itertools.pairwise(cells) if "touche" not in cell["metadata"] | below["metadata"]]
        )
    )
    exercises = [cell for cell in cells if isinstance(cell["metadata"].get("touche", {}).get("exercise"), int)]
    if rng.random() < 0.5:
        for cell in exercises:
            cell["metadata"]["touche"]["exercise"] += 1
            cell["source"] = re.sub(r"(check\.\w+\()(\d+)", lambda call: f"{call[1]}{int(call[2]) + 1}", cell["source"])
        cells.insert(
            4, new_code_cell("warm_up = ...\n\ncheck.exercise(1, warm_up)", metadata={"touche": {"exercise": 1}})
        )
    moved = cells.index(rng.choice(exercises))
    cells = cells[: moved - 1] + cells[moved + 1 :] + cells[moved - 1 : moved + 1]
    cells.insert(rng.choice([n for n, cell in enumerate(cells) if not is_answer(cell)]), new_markdown_cell("More"))
    return cells


def test_each_answer_lands_in_its_own_exercise_and_all_the_new_text_is_there(on_site):
    rng, cases = random.Random(0), []
    for file in sorted(handouts.NOTEBOOKS.glob("lessons/*.ipynb")):
        cells = json.loads(json.dumps(nbformat.read(file, 4).cells))
        for number, cell in enumerate(cells):
            cell["metadata"]["truth"] = number
        for _ in range(5):
            mine = on_site(cells)
            for cell in rng.sample([cell for cell in mine["cells"] if is_answer(cell)], 4):
                lines = cell["source"].split("\n")
                lines[rng.randrange(max(1, len(lines) - 1))] += f"\n    # answer {cell['metadata']['truth']}."
                cell["source"] = "\n".join(lines)
            mine["cells"].insert(rng.randrange(len(cells)), new_code_cell("my_own_cell = 1"))
            cases.append((mine, on_site(teachers_changes(cells, rng))))

    for (mine, fresh), cells in zip(cases, carried_over(cases), strict=True):
        ours = [cell for cell in cells if "touche_site" in cell["metadata"]]
        assert [cell["metadata"] for cell in ours] == [cell["metadata"] for cell in fresh["cells"]]
        answers = {int(number) for number in re.findall(r"# answer (\d+)\.", json.dumps(mine))}
        for cell, given in zip(ours, fresh["cells"], strict=True):
            if (truth := cell["metadata"].get("truth")) not in answers:
                assert cell["source"] == given["source"]
                continue
            note = cells[cells.index(cell) - 1]["source"] if cells[cells.index(cell) - 1] not in ours else ""
            assert f"# answer {truth}." in cell["source"]
            assert all(line in cell["source"] or line in note for line in given["source"].split("\n"))
        assert [cell["source"] for cell in cells].count("my_own_cell = 1") == 1
        assert len({cell["id"] for cell in cells if "id" in cell}) == sum("id" in cell for cell in cells)


def exercise(number, source):
    return new_code_cell(source, metadata={"touche": {"exercise": number}})


@pytest.mark.parametrize(
    ("old", "written", "new", "expected"),
    [
        pytest.param(
            [exercise(1, "total = ...\ncheck.exercise(1, total)")],
            "total = 5\ncheck.exercise(1, total)",
            [exercise(2, "total = ...\ncheck.exercise(2, total)")],
            ["code total = 5\ncheck.exercise(2, total)"],
            id="a line that the student left is corrected",
        ),
        pytest.param(
            [new_markdown_cell("Exercise 1: add up"), exercise(1, "total = ...\ncheck.exercise(1, total)")],
            "total = 5",
            [new_markdown_cell("Exercise 1: the area"), exercise(1, "def area(mask): ...\ncheck.exercise(1, area)")],
            ["markdown Exercise 1", "markdown *You wrote this", "code def area"],
            id="an answer to a dropped exercise is kept as text",
        ),
        pytest.param(
            [new_code_cell("check = Checks(sealed='abc')")],
            "check = Checks(sealed='abc')\nimport math",
            [new_code_cell("check = Checks(sealed='xyz')")],
            ["code check = Checks(sealed='xyz')\nimport math"],
            id="new checks beside the student's import",
        ),
        pytest.param(
            [new_code_cell("check = Checks(sealed='abc')")],
            "check = Checks(sealed='ab c')",
            [new_code_cell("check = Checks(sealed='xyz')")],
            ["code check = Checks(sealed='xyz')", "markdown *The cell above is new"],
            id="the checks are the teacher's",
        ),
        pytest.param(
            [new_markdown_cell("Count"), new_code_cell("# here"), new_markdown_cell("Draw"), new_code_cell("# here")],
            "draw()",
            [new_markdown_cell("Draw"), new_code_cell("# here"), new_markdown_cell("Count"), new_code_cell("# here")],
            ["markdown Draw", "code draw()", "markdown Count", "code # here"],
            id="a plain notebook whose cells start alike",
        ),
    ],
)
def test_what_becomes_of_the_last_cell(on_site, old, written, new, expected):
    mine = on_site(old)
    mine["cells"][-1]["source"] = written
    [[_notice, *cells]] = carried_over([(mine, on_site(new))])
    found = [f"{cell['cell_type']} {cell['source']}" for cell in cells]
    assert [text[: len(start)] for text, start in zip(found, expected, strict=True)] == expected


def test_a_new_picture_is_a_new_edition_and_gets_in(on_site):
    mine, edited, fresh = (
        on_site([new_markdown_cell("![](attachment:a.png)", attachments={"a.png": {"image/png": picture}})])
        for picture in ("old", "old", "new")
    )
    assert mine["metadata"]["touche_site"] != fresh["metadata"]["touche_site"]
    edited["cells"][1]["source"] += " My note"
    for cells in carried_over([(mine, fresh), (edited, fresh)]):
        assert cells[1]["attachments"] == fresh["cells"][1]["attachments"]


def test_clicks_are_work_and_come_along(on_site):
    mine, untouched = (on_site([exercise(1, "check.exercise(1)")]) for _ in range(2))
    mine["cells"][1]["outputs"] = [CLICKS]
    assert in_node("carry-over.js", "site.hasWork", [mine, untouched]) == [True, False]
    [cells] = carried_over([(mine, on_site([exercise(1, "check.exercise(1)  # Click")]))])
    assert cells[1]["outputs"] == [CLICKS]


def test_a_notebook_that_does_not_say_what_was_given_loses_no_code(on_site):
    cases = []
    for file in sorted(handouts.NOTEBOOKS.glob("solutions/*.ipynb")):
        mine, given = (nbformat.read(folder / file.name, 4) for folder in (file.parent, file.parents[1] / "lessons"))
        cases.append((mine, on_site(given.cells)))
    both = "([mine, fresh]) => (site.noteWhatWasGiven(mine, fresh, false), site.carriedOver(mine, fresh).cells)"
    for (mine, _), cells in zip(cases, in_node("carry-over.js", both, cases), strict=True):
        answers = [cell.source for cell in mine.cells if is_answer(cell)]
        assert [cell["source"] for cell in cells if is_answer(cell)] == answers


def test_output_is_whole_up_to_the_limit_and_then_cut_with_its_last_lines():
    rng = random.Random(0)
    cases = [
        ["".join(rng.choices("é\n", [width, 1], k=size)) for _ in range(total // size)] + ["\nthe end\n"]
        for width in (2, 500)
        for size in (1, 70, 3000, 120_000)
        for total in (3000, 120_000)
    ]
    run = """(texts) => {
        let clock = 0, shown = "";
        const limit = new site.OutputLimit((message) => { shown += message.bundle.text; }, () => (clock += 1));
        for (const text of texts) limit.pass({ type: "stream", bundle: { name: "stdout", text } });
        limit.finish();
        return shown;
    }"""
    for texts, shown in zip(cases, in_node("output-limit.js", run, cases), strict=True):
        printed = "".join(texts)
        fits = "".join(printed[:100_000].splitlines(keepends=True)[:2000])
        head, cut, tail = shown.partition("\n[Too much output")
        assert head == fits
        assert bool(cut) == (fits != printed)
        assert shown.endswith("the end\n")
        assert len(tail) < 2200


def left_in_the_notebook(messages):
    shown, is_waiting = [], False
    for message in messages:
        kind, content = message["header"]["msg_type"], message["content"]
        if kind == "clear_output":
            shown, is_waiting = (shown, True) if content["wait"] else ([], False)
        elif kind == "update_display_data":
            shown = [(name, content["text"] if name == content["transient"] else text) for name, text in shown]
        else:
            if is_waiting:
                shown, is_waiting = [], False
            shown += [(None, sign) for sign in content["text"]] if kind == "stream" else [(content["transient"], "")]
    return shown, is_waiting


def test_a_batch_of_output_is_shorter_and_leaves_the_same_in_the_notebook():
    rng = random.Random(0)

    def message(number):
        kind = rng.choice(["stream", "stream", "display_data", "update_display_data", "clear_output"])
        content = {"name": "stdout", "text": f"{number} ", "wait": rng.random() < 0.7}
        return {"header": {"msg_type": kind}, "content": content | {"transient": {"display_id": rng.choice("ab")}}}

    cases = [list(map(message, range(size))) for size in [*range(12)] * 20 + [2000]]
    batches = in_node("output-batches.js", "(messages) => site.condensed(messages)", cases)
    assert list(map(left_in_the_notebook, batches)) == list(map(left_in_the_notebook, cases))
    assert len(batches[-1]) < 30


def test_messages_that_cannot_be_left_out_are_slowed_down():
    run = """(type) => {
        let clock = 0, sent = 0;
        const limit = new site.OutputLimit(() => { sent += 1; }, () => (clock += 1));
        while (clock < 60_000) limit.pass({ type, bundle: {} });
        return sent;
    }"""
    assert all(5000 < sent < 7000 for sent in in_node("output-limit.js", run, ["comm_msg", "clear_output"]))

import json

import pytest

from tests.hand_ins.files import notebook_of
from touche_widget.errors import BadFile
from touche_widget.hand_ins.dependencies import Dependencies
from touche_widget.hand_ins.notebook import read_notebook
from touche_widget.hand_ins.statements import statements_of


def cut(*cells):
    return statements_of(json.loads(notebook_of(*cells)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_is_read_as_editors_save_it(tmp_path, encoding):
    cells = [{"cell_type": "code", "source": ["name = 'Zoë'\n", "x = 1"], "metadata": None}]
    text = json.dumps({"cells": cells, "metadata": {"widgets": {}}}, ensure_ascii=False, indent=1)
    (tmp_path / "a").write_text(text, encoding=encoding, newline="\r\n")
    assert read_notebook(tmp_path / "a")["cells"][0]["source"] == "name = 'Zoë'\nx = 1"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("\n<!DOCTYPE html><html>", "web page"),
        (notebook_of("x = 1")[:-20], "cut short"),
        ("x = 1", "not a notebook"),
        ("[1]", "not a notebook"),
        ("[" * 100_000, "not a notebook"),
        ('{"cells": 3}', "not a notebook"),
        ('{"cells": [{"cell_type": "code", "source": [1]}]}', "cell 1"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_notebook_is_refused_with_the_reason(tmp_path, text, complaint):
    (tmp_path / "a").write_text(text)
    with pytest.raises(BadFile, match=complaint):
        read_notebook(tmp_path / "a")


def test_a_syntax_error_spoils_only_its_own_statement():
    statements = cut(
        'text = """\nno code\n"""\ndef broken(x)\n    pass\n@cache\ndef sound():\n    return text\nprint("a"\ny = 1'
    )
    assert [(s.line, set(s.binds), bool(s.error)) for s in statements] == [
        (1, {"text"}, False),
        (4, {"broken"}, True),
        (6, {"sound"}, False),
        (9, set(), True),
        (10, {"y"}, False),
    ]
    assert statements[1].error == "SyntaxError at line 4: expected ':'"


def test_magics_that_wrap_code_are_taken_off():
    first, second, written = cut("%%time\nx = 1", "\n\n%time y = x", '%%writefile "my bot.py"\nz = 1')
    assert [(s.line, s.source) for s in (first, second)] == [(2, "x = 1"), (3, "y = x")]
    assert (written.writes, written.source) == ("my bot.py", "z = 1\n")


def test_a_name_needs_what_it_is_made_from_and_no_parameter():
    statements = cut("view = 1\nk = 2\ntable = {}\ntable[0] = k\nother = 3\ndef bot(view):\n    return table, view")
    assert Dependencies(statements).needed_for(["bot"]) == {"bot", "table", "k"}


def test_too_much_code_is_refused():
    with pytest.raises(BadFile, match="10,000 lines"):
        cut("x = 1\n" * 10_001)

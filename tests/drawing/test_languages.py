"""Every sentence that can appear at a board must exist in every language."""

import ast
import re
import string
from pathlib import Path

import pytest

import touche_widget
from touche_widget import IllegalMove, Touche
from touche_widget.languages.words import LANGUAGES, words_in

SOURCE = Path(touche_widget.__file__).parent
FRONT_END = Path(__file__).parents[2] / "js"
OTHERS = [language for language in LANGUAGES if language != "en"]

# These answer a cell or a terminal, which have no language, and never a board.
ENGLISH_ONLY = [
    SOURCE / name
    for name in (
        "patterns/checker",
        "user_code/confinement",
        "user_code/workers",
        "support/pyodide",
        "tournaments",
        "simulation",
        "rl.py",
        "course",
        "cli.py",
        "hand_ins",
        "grading",
        "website",
    )
]


def sentences(leave_out=()):
    """(code, template) of each call such as `BadInput("code", "template", ...)` or `Message(...)`."""
    paths = [path for path in sorted(SOURCE.rglob("*.py")) if not any(map(path.is_relative_to, leave_out))]
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in paths]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    bases = {node.name: set(map(ast.unparse, node.bases)) for node in nodes if isinstance(node, ast.ClassDef)}
    speakers = {"Message", "ToucheError"}
    while more := {name for name, its in bases.items() if its & speakers} - speakers:
        speakers |= more
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in speakers:
            assert [type(argument) for argument in node.args] == [ast.Constant] * 2, ast.unparse(node)
            yield node.args[0].value, node.args[1].value


def fields(template):
    return sorted({(name, spec, how or "") for _, name, spec, how in string.Formatter().parse(template) if name})


def test_each_code_has_one_template():
    templates = dict(sentences())
    assert len(templates) > 100
    assert [code for code, template in sentences() if templates[code] != template] == []


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_with_the_same_fields(language):
    translated = words_in(language).messages
    assert {code: fields(text) for code, text in translated.items()} == {
        code: fields(text) for code, text in sentences(ENGLISH_ONLY)
    }


@pytest.mark.parametrize("language", OTHERS)
def test_the_screen_and_the_rules_are_translated(language):
    english, other = words_in("en"), words_in(language)
    assert {key: fields(text) for key, text in other.screen.items()} == {
        key: fields(text) for key, text in english.screen.items()
    }
    assert [list(rule) for rule in other.rules] == [list(rule) for rule in english.rules]


def test_the_front_end_asks_only_for_words_that_exist():
    source = "".join(path.read_text(encoding="utf-8") for path in FRONT_END.rglob("*.js"))
    asked = set(re.findall(r'(?:\.say\(|button\(\s*view,\s*|\bitem\(\s*)"(\w+)"', source))
    assert len(asked) > 50
    assert asked - set(words_in("en").screen) == set()


def test_a_refusal_is_said_in_dutch_with_its_lists_and_cards():
    with pytest.raises(IllegalMove) as refusal:
        Touche.setup(hands=["7S", ""]).play("7S@e5")
    assert words_in("nl").say(refusal.value) == "7♠ kan op i2 of g4, niet op e5."

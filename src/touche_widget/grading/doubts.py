"""Answers that pass, but that a teacher has to read: they may know the examples by heart, or borrow unnoticed."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ..course.exercise import SECONDS_FOR_A_PROGRAM, Exercise, models_from
from ..course.kinds import Detector, Examples
from ..course.kinds.function import SECONDS_PER_EXAMPLE, Example, calls_of
from ..course.kinds.inputs import smaller
from ..course.showing import shown
from ..course.student_code import AnswerCode
from ..hand_ins.statements import root_of
from ..patterns.borrowing import READY_MADE
from ..patterns.callee import Arguments, Callee, LocalFunction
from ..patterns.values import as_key, plain, same
from ..user_code.guard import guarded

FOR_EACH_EXAMPLE = 12
MOST_EXAMPLES = 10
FEWEST = 4
_READ_IT = "Read it, and give the mark by hand."
_WITH_RIGHT_ANSWERS = ("touche_widget.patterns.checker", "touche_widget.course")


def unseen_examples(exercise: Exercise) -> list[Example]:
    """A student can see all inputs of `check.examples`. These are close to them, and have the model's answers."""
    kind = exercise.kind
    if not isinstance(kind, Examples) or kind.reference is not None:
        return []
    models = guarded(models_from, exercise.model, exercise.names, time_limit=SECONDS_FOR_A_PROGRAM).value or {}
    if not callable(model := models.get(exercise.answer)):
        return []
    given = [tuple(arguments) for arguments, _ in kind.examples]
    near = (each for arguments in given[:MOST_EXAMPLES] for each in islice(_near(arguments), FOR_EACH_EXAMPLE))
    seen = {as_key(plain(arguments)) for arguments in given}
    inputs = [arguments for key, arguments in {as_key(plain(each)): each for each in near}.items() if key not in seen]
    calls = calls_of(LocalFunction(model), inputs, SECONDS_PER_EXAMPLE)
    return [(arguments, call.value) for arguments, call in zip(inputs, calls, strict=False) if call.error is None]


def doubt_of_examples(answer: Callee, unseen: Sequence[Example]) -> str:
    """Why a teacher should look, if it does no better on these than a constant. They may be outside the exercise."""
    commonest = max(Counter(as_key(expected) for _, expected in unseen).values(), default=0)
    if len(unseen) < FEWEST or commonest == len(unseen):
        return ""
    calls = calls_of(answer, [arguments for arguments, _ in unseen], SECONDS_PER_EXAMPLE)
    tried = list(zip(unseen, calls, strict=False))
    missed = [example for example, call in tried if call.error is not None or not same(call.value, example[1])]
    if len(tried) < len(unseen) or len(unseen) - len(missed) > commonest:
        return ""
    arguments = " ".join(", ".join(map(shown, missed[0][0])).split())
    return (
        f"It is right on the examples, but differs from the model answer on {len(missed)} of {len(unseen)} inputs like "
        f"them, such as ({arguments}). It may have the examples written into it. {_READ_IT}"
    )


def doubt_of_borrowing(exercise: Exercise, code: AnswerCode) -> str:
    """Only the student's own process can report a call of our detectors. So the code is read for them here too."""
    kind = exercise.kind
    if isinstance(kind, Examples) and kind.may_use is not None:
        forbidden = READY_MADE - kind.allowed
    elif isinstance(kind, Detector):
        forbidden = READY_MADE
    else:
        return ""
    for path in _paths_of_ours(code):
        name = path.rpartition(".")[2]
        if path.startswith(_WITH_RIGHT_ANSWERS) or (path.startswith("touche_widget.patterns.") and name in forbidden):
            return f"Its answers are right, but its code names {path}. {_READ_IT}"
    return ""


def _paths_of_ours(code: AnswerCode) -> Iterator[str]:
    """What the code takes from this package, such as "touche_widget.patterns.count".

    A call outside any function is left out. It is made once, so it gives data, and no answers for new boards.
    """
    statements = [*code.own, *code.helpers]
    imported = dict(_imports_of_ours(statements))
    for statement in statements:
        nodes = list(ast.walk(statement))
        has_function = any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in nodes)
        called_once = [] if has_function else [node.func for node in nodes if isinstance(node, ast.Call)]
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute) and root_of(node) in imported:
                path = imported[root_of(node)] + ast.unparse(node).removeprefix(root_of(node))
                if node not in called_once or path.startswith(_WITH_RIGHT_ANSWERS):
                    yield path


def _imports_of_ours(statements: Sequence[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Each name that is imported from this package, and its whole path."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.ImportFrom(str(module), aliases) if module.startswith("touche_widget"):
                yield from ((alias.asname or alias.name, f"{module}.{alias.name}") for alias in aliases)
            case ast.Import(aliases):
                ours = (alias for alias in aliases if alias.name.startswith("touche_widget"))
                yield from ((a.asname, a.name) if a.asname else ("touche_widget", "touche_widget") for a in ours)


def _near(arguments: Arguments) -> Iterator[Arguments]:
    for place, argument in enumerate(arguments):
        others: list[object] = []
        if type(argument) in (int, float):
            others = [argument + step for step in (1, 2, 3)]
        elif isinstance(argument, str | list) and len(argument) > 1:
            others = [argument[1:], argument[:-1]]
        yield from ((*arguments[:place], other, *arguments[place + 1 :]) for other in others)
    yield from smaller(arguments, [arguments])

"""`check.examples` has only examples that a student can see. This notices an answer that knows those and no others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ..course.exercise import SECONDS_FOR_A_PROGRAM, Exercise, models_from
from ..course.kinds import Examples
from ..course.kinds.function import SECONDS_PER_EXAMPLE, Example, calls_of
from ..course.kinds.inputs import smaller
from ..course.showing import shown
from ..patterns.callee import Arguments, Callee, LocalFunction
from ..patterns.values import as_key, plain, same
from ..user_code.guard import guarded

FOR_EACH_EXAMPLE = 12
MOST_EXAMPLES = 10
FEWEST = 4


def unseen_examples(exercise: Exercise) -> list[Example]:
    """Inputs close to the teacher's, with what the teacher's own function makes of them."""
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


def doubt_about(answer: Callee, unseen: Sequence[Example]) -> str:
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
        f"them, such as ({arguments}). It may have the examples written into it. Read it, and give the mark by hand."
    )


def _near(arguments: Arguments) -> Iterator[Arguments]:
    for place, argument in enumerate(arguments):
        others: list[object] = []
        if type(argument) in (int, float):
            others = [argument + step for step in (1, 2, 3)]
        elif isinstance(argument, str | list) and len(argument) > 1:
            others = [argument[1:], argument[:-1]]
        yield from ((*arguments[:place], other, *arguments[place + 1 :]) for other in others)
    yield from smaller(arguments, [arguments])

"""An exercise that is judged by calling the student's function on examples."""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

from ...patterns.callee import Arguments, Called, Callee, LocalFunction, ToChange, unmarked
from ...patterns.checker.causes import FEWEST_FAILURES, proven_cause
from ...patterns.values import OtherObject, as_key, plain, same, scale_of
from ...support.errors import BadInput
from ..result import Result, solved, wrong
from ..showing import shown
from ..student_code import Signature
from .failures import TriedExample, failure
from .inputs import STUDENTS_SEED, Inputs, arguments_from, size_of, smaller

Example: TypeAlias = tuple[Arguments, Any]
"""Arguments, and the right answer for them as plain data."""

MODEL_ANSWER = "model answer"
"""The name under which a call of the reference counts as borrowing."""
SECONDS_PER_EXAMPLE = 2.0
SECONDS_FOR_THE_MODEL = 10.0
SECONDS_FOR_A_MUTANT = 0.25
MOST_IN_A_BATCH = 100
MOST_SMALLER_TRIES = 400
MORE_SEEDS = 5


@dataclass(frozen=True)
class Examples:
    """Solved by a function that agrees with the `reference` on all `inputs`, or else with the given `examples`.

    See `Checks.function` for the other fields. With `may_use=None`, it may use any function of the package.
    """

    reference: Callable[..., object] | None = None
    inputs: Inputs = ()
    examples: Sequence[Example] = ()
    hint: str = ""
    mistakes: Mapping[Callable[..., object], str] = field(default_factory=dict)
    may_use: Collection[str] | None = None
    any_order: bool = False
    also_right: Callable[..., object] | None = None
    shrink: bool = True
    _inputs: dict[int, list[Arguments]] = field(default_factory=dict, compare=False)
    _examples: dict[int, list[Example]] = field(default_factory=dict, compare=False)
    _model_uses: set[str] = field(default_factory=set, compare=False)

    @property
    def allowed(self) -> set[str]:
        """The ready-made functions that an answer may use. Those of the model answer are known once it has run."""
        return {*(self.may_use or ()), *self._model_uses}

    def mark(self, callee: Callee, signature: Signature, seed: int) -> Result:
        attempts = list(self._attempts(callee, self.examples_for(seed), SECONDS_PER_EXAMPLE))
        return self._result(callee, signature, attempts)

    def _result(self, callee: Callee, signature: Signature, attempts: Sequence[TriedExample]) -> Result:
        first = attempts[0].arguments if attempts else None
        if self.may_use is not None and (names := sorted(callee.borrowed - self.allowed)):
            return borrowed(names, first)
        failed = [each for each in attempts if not each.ok]
        if not failed:
            return solved("" if self.reference is None else f"It is right on all {len(attempts)} examples.", first)
        example = self._smallest(callee, failed, [each.arguments for each in attempts])
        for mistake, message in self.mistakes.items():
            if self._agrees(mistake, [*attempts, example]):
                name, result = getattr(mistake, "__name__", "known"), failure(attempts, example, signature, "")
                return replace(result, reason=f"{result.reason} {message}", mistake=name, heading=message)
        return failure(attempts, example, signature, self.hint)

    def explain(
        self, function: Callable[..., object], signature: Signature, seed: int, given: frozenset[str]
    ) -> Result:
        callee, examples = LocalFunction(function), self.examples_for(seed)
        attempts = list(self._attempts(callee, examples, SECONDS_PER_EXAMPLE))
        result = self._result(callee, signature, attempts)
        if result or result.mistake or result.example is None or self.reference is None:
            return result  # A few given examples prove no cause.
        [shown_example] = self._answered([result.example], SECONDS_FOR_THE_MODEL)
        if len(attempts) == len(examples) and sum(not each.ok for each in attempts) < FEWEST_FAILURES:
            examples = self._with_more(seed)
        shown_case, *cases = ((self._marked(each), expected) for each, expected in [shown_example, *examples])
        cause = proven_cause(function, cases, self._is_right, shown_case, given)
        if cause is None:
            return result
        reason = f"{result.reason.removesuffix(self.hint).strip()} {cause.text}"
        return replace(result, reason=reason, mistake=cause.mistake, heading=cause.heading)

    def passes(self, function: Callable[..., object], seed: int) -> bool:
        """The verdict alone, as quickly as it can be had."""
        attempts = self._attempts(LocalFunction(function), self.examples_for(seed), SECONDS_FOR_A_MUTANT, batch=5)
        for attempt in attempts:
            if attempt.call.timed_out:  # It may be a slow exercise, and not an endless loop.
                return self._is_slow(attempt) and bool(self.mark(LocalFunction(function), Signature(), seed))
            if not attempt.ok:
                return False
        return True

    def examples_for(self, seed: int) -> Sequence[Example]:
        if self.reference is None:
            return self.examples
        if seed not in self._examples:
            examples = self._answered(self._inputs_for(seed), SECONDS_FOR_THE_MODEL, strictly=True)
            self._check_can_be_compared([expected for _, expected in examples])
            self._examples[seed] = examples
        return self._examples[seed]

    def _inputs_for(self, seed: int) -> list[Arguments]:
        if seed not in self._inputs:
            self._inputs[seed] = arguments_from(self.inputs, seed)
        return self._inputs[seed]

    def _check_can_be_compared(self, answers: Sequence[object]) -> None:
        if all(answer is None for answer in answers):
            raise BadInput(
                "model_returns_nothing",
                "The model answer returns None for every input, and changes no argument. Add a return: "
                "what it prints is not checked.",
            )
        if all(isinstance(answer, OtherObject) and answer.kind == "function" for answer in answers):
            raise BadInput(
                "model_returns_functions",
                "The model answer returns a function, and two functions cannot be compared. "
                "Check another function, which calls it.",
            )

    @cached_property
    def _to_change(self) -> tuple[int, ...]:
        """The places of the arguments that the model answer changes, if it never returns anything."""
        if self.reference is None:
            return ()
        model, inputs = LocalFunction(self.reference), self._inputs_for(STUDENTS_SEED)
        calls = calls_of(model, inputs, SECONDS_FOR_THE_MODEL, batch=1)
        if any(call.value is not None or call.error is not None for call in calls):
            return ()
        return tuple(place for place in range(min(map(len, inputs))) if _changes(model, inputs, place))

    @cached_property
    def _scale(self) -> float:
        return scale_of([expected for _, expected in self.examples_for(STUDENTS_SEED)])

    def _marked(self, arguments: Arguments) -> Arguments:
        return _with_marks(arguments, self._to_change)

    def _calls(
        self, callee: Callee, inputs: Iterable[Arguments], seconds: float, batch: int = MOST_IN_A_BATCH
    ) -> Iterator[Called]:
        return calls_of(callee, [self._marked(arguments) for arguments in inputs], seconds, batch)

    def _with_more(self, seed: int) -> list[Example]:
        """The examples of several seeds, each once. A rare failure then shows often enough to prove its cause."""
        examples = list(self.examples_for(seed))
        for other in range(seed + 1, seed + MORE_SEEDS + 1):
            examples += self._answered(arguments_from(self.inputs, other % 2**32), SECONDS_FOR_THE_MODEL)
        return list({as_key(plain(example[0])): example for example in examples}.values())

    def _answered(self, inputs: Sequence[Arguments], seconds: float, strictly: bool = False) -> list[Example]:
        """The inputs on which the reference has an answer, each with that answer."""
        assert self.reference is not None
        model, examples = LocalFunction(self.reference), []
        for arguments, call in zip(inputs, self._calls(model, inputs, seconds), strict=False):
            if call.error is None:
                examples.append((arguments, call.value))
            elif strictly:
                raise BadInput(
                    "model_failed",
                    "The model answer fails on one of its inputs. {error}\nThe arguments were:\n{arguments}",
                    error=call.error,
                    arguments="\n".join(map(shown, arguments)),
                )
        self._model_uses.update(model.borrowed - {MODEL_ANSWER})
        return examples

    def _is_slow(self, attempt: TriedExample) -> bool:
        return self.reference is not None and not self._answered([attempt.arguments], SECONDS_FOR_A_MUTANT / 5)

    def _attempts(
        self, callee: Callee, examples: Sequence[Example], seconds: float, batch: int = MOST_IN_A_BATCH
    ) -> Iterator[TriedExample]:
        calls = self._calls(callee, [arguments for arguments, _ in examples], seconds, batch)
        for (arguments, expected), call in zip(examples, calls, strict=False):
            is_right = call.error is None and self._is_right(call.value, expected, arguments)
            yield TriedExample(arguments, expected, call, is_right, self._to_change)

    def _is_right(self, answer: object, expected: object, arguments: Arguments) -> bool:
        if same(answer, expected, self._scale, self.any_order):
            return True
        try:
            return self.also_right is not None and bool(self.also_right(answer, *copy.deepcopy(unmarked(arguments))))
        except Exception:  # It is written for answers of the right form.
            return False

    def _agrees(self, mistake: Callable[..., object], attempts: Sequence[TriedExample]) -> bool:
        """Does a known wrong answer do just what the student's function did, on every input that was tried?"""
        inputs = [each.arguments for each in attempts]
        calls = self._calls(LocalFunction(mistake), inputs, SECONDS_PER_EXAMPLE, batch=10)
        for attempt, call in zip(attempts, calls, strict=False):
            if call.timed_out or attempt.call.timed_out:
                return call.timed_out == attempt.call.timed_out
            is_alike = same(attempt.call.value, call.value, self._scale, self.any_order)
            if not is_alike or attempt._replace(call=call).error != attempt.error:
                return False
        return True

    def _smallest(self, callee: Callee, failed: Sequence[TriedExample], inputs: Sequence[Arguments]) -> TriedExample:
        """Take parts out of the smallest failure, for as long as it fails in the same way."""
        if self.reference is None:
            return failed[0]
        best = min(failed, key=lambda attempt: size_of(attempt.arguments))
        tries_left = MOST_SMALLER_TRIES if self.shrink and not failed[-1].call.timed_out else 0
        candidates = smaller(best.arguments, inputs)
        while tries_left and (candidate := next(candidates, None)) is not None:
            tries_left -= 1
            examples = self._answered([candidate], SECONDS_PER_EXAMPLE)
            for attempt in self._attempts(callee, examples, SECONDS_PER_EXAMPLE):
                if attempt.call.timed_out:
                    return best
                if not attempt.ok and attempt.error == best.error:
                    best, candidates = attempt, smaller(candidate, inputs)
        return best


def given_examples(examples: Any) -> list[Example]:
    """Each is typed as the arguments, followed by what the function should return."""
    listed = list(examples)
    if any(isinstance(each, str) or not isinstance(each, Iterable) for each in listed):
        raise BadInput("bad_examples", "Write each example as its arguments and then its result, as in [(1, 2, 3)].")
    return [(arguments, plain(expected)) for *arguments, expected in listed]


def borrowed(names: Sequence[str], example: Arguments | None = None) -> Result:
    whose = "the model answer" if MODEL_ANSWER in names else f"the package's own {' and '.join(names)}"
    finding = f"It hands the work to {whose}."
    reason = f"{finding} For this exercise, work it out yourself."
    return wrong(
        reason, 0, example, finding=finding, heading="It hands the work to a ready answer.", mistake="borrowed"
    )


def calls_of(
    callee: Callee, inputs: Sequence[Arguments], seconds: float, batch: int = MOST_IN_A_BATCH
) -> Iterator[Called]:
    """A call for each input, until one takes too long."""
    done = 0
    while done < len(inputs):
        for call in callee.calls(inputs[done : done + batch], seconds):
            yield call
            if call.timed_out:
                return
            done += 1


def _with_marks(arguments: Arguments, places: Collection[int]) -> Arguments:
    return [ToChange(each) if place in places else each for place, each in enumerate(arguments)]


def _changes(function: Callee, inputs: Sequence[Arguments], place: int) -> bool:
    calls = calls_of(function, [_with_marks(arguments, [place]) for arguments in inputs], SECONDS_FOR_THE_MODEL)
    return any(as_key(call.value) != as_key(plain(each[place])) for each, call in zip(inputs, calls, strict=False))

"""Opening a pickled report that has a guess in place of a diagnosis."""

from __future__ import annotations

import math
from typing import Any

from .credit import MOST_FOR_A_MISS
from .diagnosis import Diagnosis, borrowing


def brought_up_to_date(state: dict[str, Any]) -> dict[str, Any]:
    """Those reports guessed at the cause, and kept only the totals of the groups."""
    state = {name: value for name, value in state.items() if name != "message"}
    guess, groups, borrowed = state.pop("hint"), state["groups"], state["borrowed"]
    if state["ok"]:
        hint, credit = borrowing(borrowed) if borrowed else None, 1.0
    else:
        passed, total = (sum(getattr(group, field) for group in groups.values()) for field in ("passed", "total"))
        hint = Diagnosis(
            f"It passed {passed:,} of {total:,} boards.", f"A guess: {guess}", state["mistake"], proven=False
        )
        credit = MOST_FOR_A_MISS * math.prod(groups[n].fraction for n in ("alone", "one missing") if n in groups)
    return state | {
        "_detector": None,
        "_hint": hint,
        "_offer": "",
        "finding": hint.finding if hint else "",
        "proven": bool(hint and hint.proven),
        "complete": state["mistake"] not in ("timed_out", "endless", "unsteady"),
        "credit": 0.0 if borrowed else credit,
    }

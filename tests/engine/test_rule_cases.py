"""The worked cases of rule-cases.json: a setup, some moves, and what must hold after them."""

import json
from pathlib import Path

import numpy as np
import pytest

from touche_widget import IllegalMove, Side, State
from touche_widget.engine.squares import Square

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    state, moves, expect = State.setup(**case["setup"]), case["moves"], case["expect"]
    for move in moves[:-1] if expect.get("illegal") else moves:
        state = state.play(move)
    if expect.get("illegal"):
        with pytest.raises(IllegalMove):
            state.play(moves[-1])
    found = {
        "illegal": moves and moves[-1] not in state.legal_moves(),
        "owner": {name: str(Side(state.board[Square(name).cell])) for name in expect.get("owner", ())},
        "turn": state.turn,
        "figures": {side: sum(str(f.side) == side for f in state.figures) for side in expect.get("figures", ())},
        "crowned": " ".join(Square.at(*cell) for cell in np.argwhere(state.crowns)),
        "winner": state.winner and str(state.winner),
        "over": state.over,
        "legal": list(state.legal_moves()),
    }
    assert {key: found[key] for key in expect} == expect

"""Taking a bot out of a notebook, without the games and tournaments that the notebook plays with it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..hand_ins.blanks import has_blanks
from ..hand_ins.dependencies import Dependencies
from ..hand_ins.notebook import Notebook
from ..hand_ins.statements import Statement, statements_in, statements_of
from ..support.errors import BadFile

_BOT = re.compile(r"^(def bot\b|bot *=)", re.MULTILINE)
_OF_A_VIEW = re.compile(r"^def (\w+)\(\s*view\s*[,:)]", re.MULTILINE)


def bot_source(notebook: Notebook) -> str:
    """A program with the notebook's `bot`, or else with its last finished function of a view."""
    statements = statements_of(notebook)
    finished = list(filter(_is_finished, statements))
    for statement in reversed(finished):
        if _BOT.search(statement.source):
            return statement.source if statement.writes else _program("bot", statements)
    if any(_BOT.search(statement.source) for statement in statements):
        raise BadFile("unfinished_bot", "Its function bot(view) still has a ... in it.")
    for statement in reversed(finished):
        if found := _OF_A_VIEW.search(statement.source):
            return statement.source if statement.writes else f"{_program(found[1], statements)}\nbot = {found[1]}\n"
    raise BadFile("no_bot_in_notebook", "It has no finished function bot(view).")


def _program(name: str, statements: Sequence[Statement]) -> str:
    """The statements that a name needs. One that is broken is left in, so that the forfeit shows it."""
    code = [statement for statement in statements if not statement.writes and not statement.needs_ipython]
    kept = Dependencies(code).made_from([name])
    # A draft with a syntax error does no harm in the notebook, if a later cell defines the name again.
    sound = frozenset().union(*(s.binds for s in kept if not s.error))
    return "\n".join(s.source for s in kept if not (s.error and s.binds <= sound)) + "\n"


def _is_finished(statement: Statement) -> bool:
    parts = statements_in(statement.source) if statement.writes else [statement]
    return not any(has_blanks(part.tree) for part in parts)

"""Pickles name the module of each class and function. This table keeps those of earlier releases loading."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "bots.contest": "tournaments",
    "bots.contest.games": "tournaments.played_game",
    "bots.contest.results": "tournaments.results",
    "bots.contest.running": "tournaments.round_robin",
    "bots.judging": "bots.expert",
    "course.grading": "grading",
    "course.grading.grades": "grading.grades",
    "course.grading.student": "grading.student",
    "course.grading.task": "grading.outcome",
    "engine.errors": "support.errors",
    "engine.files": "support.files",
    "engine.messages": "support.messages",
    "engine.placements": "engine.tables.placements",
    "engine.rules": "engine.house_rules",
    "engine.turns": "engine.outcome",
    "patterns.checker.hints": "patterns.checker.diagnosis",
    "widget.game": "widget.touche",
    "widget.pad": "widget.pattern_board",
    "widget.seats": "game.seats",
    "widget.wire": "widget.base",
}
RENAMED = {"Hint": "Diagnosis", "Game": "PlayedGame", "Outcome": "ExerciseOutcome"}


class _OldModules(MetaPathFinder, Loader):
    """Makes an old module only when a pickle asks for it, so that nobody else pays for the widgets."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != __package__ or old not in MOVED:
            return None
        return ModuleSpec(name, self, is_package=True, loader_state=f"{package}.{MOVED[old]}")

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        names = vars(importlib.import_module(module.__spec__.loader_state))
        vars(module).update({name: value for name, value in names.items() if not name.startswith("__")})
        vars(module).update({old: names[new] for old, new in RENAMED.items() if new in names})


sys.meta_path.append(_OldModules())

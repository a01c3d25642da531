"""Someone to play against: three bots, hints, analysis, and a tournament for your own bots.

>>> from touche_widget import State
>>> state = State.new(seed=7)
>>> state.play(expert(state.view())).turn
1
"""

from collections.abc import Mapping
from types import MappingProxyType

from .analysis import Analysis, analyse
from .baselines import Bot, greedy, random
from .hints import Hint, hint
from .judging import expert

__all__ = ["BUILT_IN", "Analysis", "Bot", "Hint", "analyse", "expert", "greedy", "hint", "random"]

BUILT_IN: Mapping[str, Bot] = MappingProxyType({"random": random, "greedy": greedy, "expert": expert})

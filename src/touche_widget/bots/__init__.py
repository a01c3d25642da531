"""Someone to play against: three bots, hints, analysis, and a tournament for your own bots.

>>> from touche_widget import State
>>> state = State.new(seed=7)
>>> state.play(expert(state.view())).turn
1
"""

from .analysis import Analysis, analyse
from .baselines import Bot, greedy, random
from .built_in import BUILT_IN
from .contest.running import tournament
from .hints import Hint, hint
from .judging import expert

__all__ = ["BUILT_IN", "Analysis", "Bot", "Hint", "analyse", "expert", "greedy", "hint", "random", "tournament"]

"""Touché as a PettingZoo environment, for reinforcement learning. It needs the `rl` extra.

>>> game = env(players=2, level=1)
>>> game.reset(seed=7)
>>> game.step(game.unwrapped.action_of("3C@f10"))
>>> game.agent_selection
'player_1'
"""

from __future__ import annotations

import random
from collections import Counter
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .engine.cards import JOKER, ORDINARY_CARDS
from .engine.house_rules import Rules
from .engine.moves import PASS, Move, make_move
from .engine.rulebook import QUIET_TURNS_FOR_A_DRAW
from .engine.state import State
from .engine.tables import bits
from .engine.terms import Level, checked_terms
from .engine.view import View
from .support.arguments import whole_number
from .support.errors import BadInput, IllegalMove
from .support.extras import require

gymnasium: Any = require("gymnasium", "rl")
pettingzoo: Any = require("pettingzoo", "rl")
wrappers: Any = require("pettingzoo.utils.wrappers", "rl")

__all__ = ["env"]

Observation: TypeAlias = dict[str, NDArray[Any]]


def env(players: int = 2, level: Level = 1, *, rules: Rules | None = None, render_mode: str | None = None) -> Any:
    """An AEC environment in which each seat sees only its own hand, and gets a mask of its legal actions.

    >>> game = env(players=4)
    >>> game.reset(seed=7)
    >>> int(game.observe("player_0")["action_mask"].sum()) == len(game.unwrapped.view("player_0").legal_moves())
    True
    """
    return wrappers.OrderEnforcingWrapper(ToucheEnv(players, level, rules, render_mode))


class ToucheEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """One round is one episode. `position` is the whole `State`, which is not for the agents' eyes."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "touche_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(self, players: int, level: Level, rules: Rules | None, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput("bad_render_mode", 'render_mode is "ansi", "human" or None, not {mode!r}.', mode=render_mode)
        self.render_mode = render_mode
        self._terms = terms = checked_terms(rules, players, level)
        self._shapes = tuple(dict.fromkeys(shape for stage in terms.stages for shape in stage.shapes))
        self._seeds = random.Random()
        layout = terms.layout
        self._moves = (
            *(make_move("place" if (card := layout.card_at(s)) else "claim", card, s) for s in layout.squares),
            *(make_move("place", JOKER, square) for square in layout.squares),
            *(make_move("swap", card) for card in (*ORDINARY_CARDS, JOKER)),
            PASS,
        )
        self._actions = {(move.kind, move.card, move.square): action for action, move in enumerate(self._moves)}
        self.position = State.new(terms.players, terms.level, 0, rules=terms.rules)

        self.possible_agents = [f"player_{seat}" for seat in range(terms.players)]
        spaces, shape = gymnasium.spaces, self._planes(self.position.view()).shape
        self.action_spaces = {agent: spaces.Discrete(len(self._moves)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self._moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `State.new` does for this seed. Later resets without a seed follow from it."""
        terms = self._terms
        deal = self._seeds.getrandbits(53) if seed is None else seed
        self.position = State.new(terms.players, terms.level, deal, rules=terms.rules)
        if seed is not None:
            self._seeds.seed(str(self.position.seed))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self.position.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def step(self, action: int | None) -> None:
        """Play an action. One that the mask rules out raises `IllegalMove`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position = state = self.position.play(self.move_of(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        if state.over:
            loss = -1 / (len(state.sides) - 1) if state.winner else 0.0
            for agent, side in zip(self.possible_agents, self._terms.side_of_seat, strict=True):
                self.rewards[agent] = 1.0 if side == state.winner else loss
                self.terminations[agent] = True
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[state.turn]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """What an agent may know, as the bots take it."""
        if agent not in self.possible_agents:
            raise BadInput(
                "unknown_agent", "{agent!r} is not one of {agents:or}.", agent=agent, agents=self.possible_agents
            )
        return self.position.view(self.possible_agents.index(agent))

    def action_of(self, move: Move | str) -> int:
        """The action for a move, such as a bot's. The call and the choice of figures are no part of it."""
        move = Move(move)
        if (key := (move.kind, move.card, move.square)) not in self._actions:
            raise IllegalMove("no_such_action", "{move} is not a move on this board.", move=move)
        return self._actions[key]

    def move_of(self, action: object) -> Move:
        """The move that an action stands for now, with the call if it captures."""
        if isinstance(action, np.ndarray) and action.size == 1:
            action = action.item()
        move = self._moves[whole_number("action", action, 0, len(self._moves) - 1)]
        if move.square is None or move.card is None:
            return move
        if self._terms.rules.free_play and move.card != JOKER:
            raise IllegalMove("free_play_action", "In free play every card is a joker, so {move} is not.", move=move)
        captures = self._terms.layout.bit[move.square] & self.position.position.pawns
        return make_move("place", move.card, move.square, bool(captures))

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        mask = np.zeros(len(self._moves), np.int8)
        mask[[self.action_of(move) for move in view.legal_moves()]] = 1
        return {"observation": self._planes(view), "action_mask": mask}

    def _planes(self, view: View) -> NDArray[np.float32]:
        """Rows × columns × planes, as docs/reference/rl.md lists them."""
        terms, position = self._terms, view.position
        layout, jokers = terms.layout, terms.pack.count(JOKER)
        board = bits.to_array(layout.all_bits, layout.size)
        planes: list[Any] = [board, bits.to_array(layout.joker_bits, layout.size)]
        copies: list[Counter[str]] = [Counter(view.hand), Counter(view.unseen)]
        planes += [np.array([[count[card] / 2 for card in row] for row in layout.rows]) for count in copies]
        planes += [board * (count[JOKER] / jokers) for count in copies]
        swapped = position.swapped and view.seat == view.turn
        shares = sum(view.pile_sizes) / len(terms.pack), position.quiet_turns / QUIET_TURNS_FOR_A_DRAW, swapped
        planes += [board * share for share in shares]
        for step in range(len(terms.sides)):
            holding = position.holdings[(view.side - 1 + step) % len(terms.sides)]
            planes += [bits.to_array(holding.pawns, layout.size), bits.to_array(holding.crowns, layout.size)]
            planes += [board * (len(holding.figures) / terms.goal)]
            planes += [board if shape in holding.wanted.shapes else np.zeros_like(board) for shape in self._shapes]
        return np.stack(planes, axis=-1).astype(np.float32)

    def render(self) -> str | None:
        """The board as a diagram, without the hands: returned for "ansi", printed for "human"."""
        if self.render_mode is None:
            gymnasium.logger.warn('render() shows nothing without env(render_mode="ansi") or "human".')
        elif self.render_mode == "human":
            print(self.position.diagram())
        return self.position.diagram() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

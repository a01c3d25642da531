"""Which games there are, and in which order they are played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from ..engine.terms import Terms
from ..support.messages import Message
from .entrants import Entrant
from .played_game import Forfeit, PlayedGame
from .playing import derived_seed, forfeited

FIRST_GAMES = 4
"""A bot gets this many games at a time, until it has got through one. They are two deals, from both seats."""

_HANGS = ("forfeit_late", "forfeit_exit", "forfeit_greedy", "forfeit_nonsense")


class Schedule:
    """The games by number, pairing after pairing. All pairings get the same deals.

    A bot that hangs in each of its first games is retired. That is decided between batches, and never by which game
    happens to end first, so the results are the same for any number of workers.
    """

    def __init__(self, entrants: Sequence[Entrant], games: int, terms: Sequence[Terms], seed: int) -> None:
        self.entrants, self.terms, self.seed = entrants, terms, seed
        self.played: dict[int, PlayedGame] = {}
        self._pairs = list(combinations(entrants, 2))
        self._games = games
        self.total = games * len(self._pairs)
        self._left = [range(games * index, games * (index + 1)) for index in range(len(self._pairs))]
        self._withdrawn: dict[str, Forfeit] = {}
        self._unproven = {entrant.name for entrant in entrants if not entrant.built_in}
        self._hangs: Counter[str] = Counter()

    def game(self, number: int) -> tuple[PlayedGame, tuple[Entrant, Entrant]]:
        """A game without moves, and its bots by seat."""
        pair, (deal, swapped) = self._pairs[number // self._games], divmod(number % self._games, 2)
        red, blue = pair[::-1] if swapped else pair
        rules, _, level = self.terms[deal % len(self.terms)].key
        names, built_in = (red.name, blue.name), (red.built_in, blue.built_in)
        return PlayedGame(names, derived_seed("deal", self.seed, deal), level, rules, built_in), (red, blue)

    def withdraw(self, name: str, forfeit: Forfeit | None) -> None:
        """If there is a forfeit, the bot loses all the games that it has left by it."""
        if forfeit is not None:
            self._withdrawn[name] = forfeit

    def batches(self) -> Iterator[Iterable[int]]:
        """The numbers of the games to play. A batch must be in `played` before the next is asked for."""
        tells_nothing: set[int] = set()
        while self._unproven and (batch := self._first_games(tells_nothing)):
            yield chain(*batch.values())
            for index, numbers in batch.items():
                if not self._learn_from([self.played[number] for number in numbers]):
                    tells_nothing.add(index)
        # A pairing's games stay together, so that its workers can be kept.
        yield chain(*[self._take(index, self._games) for index in self._open_pairings()])

    def walkovers(self) -> Iterator[tuple[int, PlayedGame]]:
        """The games that are not played, because a bot is withdrawn."""
        for number in chain(*self._left):
            game, _ = self.game(number)
            yield number, forfeited(game, next(filter(None, map(self._withdrawn.get, game.players))))

    def _open_pairings(self) -> list[int]:
        return [
            index
            for index, pair in enumerate(self._pairs)
            if self._left[index] and not any(entrant.name in self._withdrawn for entrant in pair)
        ]

    def _take(self, index: int, count: int) -> range:
        taken, self._left[index] = self._left[index][:count], self._left[index][count:]
        return taken

    def _first_games(self, left_out: set[int]) -> dict[int, range]:
        """By pairing: a few games for each bot that is unproven, and all the games of the others."""
        batch: dict[int, range] = {}
        busy: set[str] = set()
        for index in self._open_pairings():
            unproven = self._unproven & {entrant.name for entrant in self._pairs[index]}
            if index not in left_out and not unproven & busy:
                batch[index] = self._take(index, FIRST_GAMES if unproven else self._games)
                busy |= unproven
        return batch

    def _learn_from(self, games: Sequence[PlayedGame]) -> bool:
        """Trust or retire the bots of a pairing. It is false if that needs another opponent: this one failed first."""
        settled = True
        for name in self._unproven & set(games[0].players):
            own = [game.forfeit for game in games if game.forfeit is None or game.forfeit.bot == name]
            hangs = [forfeit for forfeit in own if forfeit is not None and forfeit.reason.code in _HANGS]
            self._hangs[name] += len(hangs)
            if len(hangs) < len(own):
                self._unproven.remove(name)
            elif self._hangs[name] >= FIRST_GAMES:
                self._unproven.remove(name)
                reason = Message(
                    "forfeit_retired",
                    "It was retired after {count} games, and had finished none. {reason}",
                    count=self._hangs[name],
                    reason=hangs[-1].reason,
                )
                self.withdraw(name, Forfeit(name, reason))
            elif not own:
                settled = False
        return settled

"""What came out of a tournament."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..support.errors import BadInput
from ..support.files import FileName
from ..support.table import Table, Value, to_csv, to_html, to_text, write_csv
from .played_game import PlayedGame

Z_95 = 1.959964
SHOWN_REASONS = 3


class Standing(NamedTuple):
    """A line of the ranking. `score` is points per game (a draw is half), with a 95% interval `low`–`high`.

    After an interrupt, a bot that has not played has `None` for those three, and for its `rank`.
    """

    rank: int | None
    bot: str
    score: float | None
    low: float | None
    high: float | None
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int


def wilson(share: float, count: float) -> tuple[float, float]:
    """The 95% Wilson interval of a share of `count` trials.

    >>> [round(end, 3) for end in wilson(0.8, 100)]
    [0.711, 0.867]
    """
    if not count:
        return 0.0, 1.0
    pull = Z_95**2 / count
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + step) / (1 + pull) for step in (-half, half))
    # At the two ends, rounding could leave the share just outside its own interval.
    return (low if share > 0 else 0.0), (high if share < 1 else 1.0)


def _points(game: PlayedGame, bot: str) -> float:
    return 0.5 if game.winner is None else float(game.winner == bot)


def score_of(bot: str, games: Sequence[PlayedGame]) -> tuple[float, float, float]:
    """A bot's points per game, and the ends of its interval.

    All pairings play the same deals, so a bot's games on one deal may go alike. Such games say less about the bot
    than independent ones, and the interval is wider for it.
    """
    score = sum(_points(game, bot) for game in games) / len(games)
    surprise: defaultdict[int, float] = defaultdict(float)
    for game in games:
        surprise[game.seed] += _points(game, bot) - score
    variance = sum(deal**2 for deal in surprise.values()) / len(games) ** 2 * len(surprise) / max(len(surprise) - 1, 1)
    independent = score * (1 - score) / variance if variance > 1e-15 else 2 * len(surprise)
    return score, *wilson(score, min(len(games), independent))


class Results:
    """The `games` of a tournament, and what they add up to.

    `wins`, `draws`, `losses` and `forfeits` give a count for each name; a forfeit is also a loss.
    `cross_table[a][b]` is the score of a against b. `complete` is false after an interrupt.
    `skipped` says for each file of a class that did not enter why not.

    >>> from touche_widget import tournament
    >>> result = tournament(["random", "greedy"], games=4, progress=False)
    >>> result.ranking[0].bot, result.cross_table["greedy"]["random"]
    ('greedy', 1.0)
    """

    skipped: Mapping[str, str] = MappingProxyType({})  # for results that were pickled without it

    def __init__(
        self,
        names: Sequence[str],
        games: Sequence[PlayedGame],
        planned: int,
        seed: int,
        skipped: Mapping[str, str] = skipped,
    ) -> None:
        self.skipped = dict(skipped)
        self.games = tuple(games)
        self.planned = planned
        self.complete = len(games) == planned
        self.seed = seed
        self._games_of: dict[str, list[PlayedGame]] = {name: [] for name in names}
        for game in games:
            for name in game.players:
                self._games_of[name].append(game)
        self.wins = self._count(lambda game, name: game.winner == name)
        self.draws = self._count(lambda game, _: game.winner is None)
        self.losses = self._count(lambda game, name: game.winner not in (name, None))
        self.forfeits = self._count(lambda game, name: game.forfeit is not None and game.forfeit.bot == name)
        self.ranking = self._ranking()
        self.cross_table = {row.bot: self._scores_against(row.bot) for row in self.ranking}

    def _count(self, holds: Callable[[PlayedGame, str], bool]) -> dict[str, int]:
        return {name: sum(holds(game, name) for game in games) for name, games in self._games_of.items()}

    def _ranking(self) -> tuple[Standing, ...]:
        scores = {name: score_of(name, games) for name, games in self._games_of.items() if games}
        rows = []
        for name, score in scores.items():
            rank = 1 + sum(other[0] > score[0] for other in scores.values())
            counts = self.wins[name], self.draws[name], self.losses[name], self.forfeits[name]
            rows.append(Standing(rank, name, *score, len(self._games_of[name]), *counts))
        waiting = (
            Standing(None, name, None, None, None, 0, 0, 0, 0, 0) for name in self._games_of if name not in scores
        )
        return (*sorted(rows, key=lambda row: row.rank or 0), *waiting)

    def _scores_against(self, bot: str) -> dict[str, float]:
        points = defaultdict(list)
        for game in self._games_of[bot]:
            points[game.players[game.players[0] == bot]].append(_points(game, bot))
        return {row.bot: sum(points[row.bot]) / len(points[row.bot]) for row in self.ranking if row.bot in points}

    def to_csv(self, path: FileName | None = None, table: str = "ranking") -> str | None:
        """Write the `"ranking"`, the `"cross"` table or the `"games"` to a file, or return the text.

        >>> from touche_widget import tournament
        >>> tournament(["random", "greedy"], games=4, progress=False).to_csv(table="cross").splitlines()
        ['"bot","greedy","random"', '"greedy","",1.0', '"random",0.0,""']
        """
        rows: list[Sequence[Value]]
        if table == "ranking":
            rows = [Standing._fields, *self.ranking]
        elif table == "cross":
            names = list(self.cross_table)
            rows = [["bot", *names], *([a, *(self.cross_table[a].get(b) for b in names)] for a in names)]
        elif table == "games":
            rows = [("game", "red", "blue", "level", "seed", "winner", "moves", "forfeit", "reason")]
            for number, game in enumerate(self.games):
                fault = (game.forfeit.bot, str(game.forfeit.reason)) if game.forfeit else (None, None)
                rows.append((number, *game.players, game.level, game.seed, game.winner, len(game.moves), *fault))
        else:
            raise BadInput("bad_table", 'table is "ranking", "cross" or "games", not {table!r}.', table=table)
        if not self.complete:
            rows = [[*rows[0], "unfinished"], *([*row, self._title()] for row in rows[1:])]
        if path is None:
            return to_csv(rows)
        write_csv(path, rows)
        return None

    def _title(self) -> str:
        if self.complete:
            return f"Ranking after {len(self.games):,} games"
        return f"Stopped after {len(self.games):,} of {self.planned:,} games, so the tournament is unfinished"

    def _tables(self) -> list[Table]:
        head = ["rank", "bot", "score", "95% interval", "wins", "draws", "losses", "forfeits"]
        rows: list[list[Any]] = [
            [r.rank, r.bot, r.score, (r.low, r.high) if r.games else None, r.wins, r.draws, r.losses, r.forfeits]
            for r in self.ranking
        ]
        tables = [Table(self._title(), head, rows)]
        names = list(self.cross_table)
        # The names of a whole class do not fit above the columns, so there the row numbers stand for them.
        numbered = sum(map(len, names)) > 70
        rows = [
            [*([n] if numbered else []), a, *(self.cross_table[a].get(b) for b in names)]
            for n, a in enumerate(names, 1)
        ]
        head = ["", "bot", *map(str, range(1, len(names) + 1))] if numbered else ["bot", *names]
        tables.append(Table("Score of each row against each column", head, rows, shaded=True))
        if rows := self._forfeit_rows():
            tables.append(Table("Forfeits", ["bot", "times", "first game", "reason"], rows))
        if self.skipped:
            tables.append(Table("Skipped files", ["file", "reason"], list(self.skipped.items())))
        return tables

    def _forfeit_rows(self) -> list[list[Any]]:
        """For each bot its most frequent kinds of fault, each with its first example."""
        times: defaultdict[str, Counter[str]] = defaultdict(Counter)
        first: dict[tuple[str, str], tuple[int, str]] = {}
        for number, game in enumerate(self.games):
            if game.forfeit is not None:
                bot, reason = game.forfeit.bot, game.forfeit.reason
                kind = f"{reason.code} {reason.fields.get('kind')}"
                times[bot][kind] += 1
                first.setdefault((bot, kind), (number, str(reason)))
        return [[bot, n, *first[bot, kind]] for bot in times for kind, n in times[bot].most_common(SHOWN_REASONS)]

    def __repr__(self) -> str:
        return "\n\n".join(map(to_text, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(map(to_html, self._tables()))

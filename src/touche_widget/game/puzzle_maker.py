"""Make a puzzle, from the menu: what the position on show has to offer, and the files that come of it."""

from __future__ import annotations

from functools import lru_cache, partial

from ..drawing.outline import outline
from ..drawing.pictures.export import SUFFIXES, export
from ..drawing.pictures.poster import poster
from ..drawing.protocol import PuzzleKindScene, PuzzleMakerScene
from ..drawing.scene.move_list import move_text
from ..engine.state import State
from ..puzzles import Puzzle, from_position, saved
from ..puzzles.one_move import MOVE_KINDS
from ..puzzles.own import LONGEST_PROMPT, OWN, OwnPuzzle
from ..puzzles.picture import board_picture
from ..puzzles.sheet import worksheet_page
from ..records import saved_game
from ..records.hand_out import handed_out
from ..support.errors import BadInput
from ..support.files import FileName, file_path, write_atomically
from .game import Game
from .request_types import MakePuzzle


class PuzzleMaker:
    """`made` has the puzzles that were made at this board."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.made: list[Puzzle] = []

    def hand_out(self, path: FileName, style: str = "screen") -> None:
        """Write the position with the mover's hand, and without the moves, the comments or the hidden cards.

        A name that ends in `.svg`, `.png` or `.html` gives a picture, and any other a game for `Touche.load`.

        >>> import tempfile
        >>> from touche_widget import Touche
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Touche(seed=7).hand_out(f"{folder}/question.touche.json")
        ...     Touche.load(f"{folder}/question.touche.json").hand
        ('3C', '9D', '4D', '6D', '2D')
        """
        self.game.check_not_over()
        if file_path(path).suffix.lower() in SUFFIXES:
            export(path, style, partial(self._picture, self.game.state))
        else:
            write_atomically(path, self.handed_out_text())

    def _picture(self, state: State, style: str) -> str:
        words = self.game.words
        caption = words.screen["side_to_move"].format(side=words.name(state.side).capitalize())
        return poster(caption, [board_picture(state, words, style)], () if state.rules.free_play else state.hand)

    def handed_out_text(self) -> str:
        return saved_game.dumps(handed_out(self.game.state)._replace(language=self.game.options.language))

    def make(self, request: MakePuzzle) -> tuple[str, str]:
        """The name and the text of the file that is asked for."""
        solutions = request["solutions"] if request["kind"] == OWN else None
        puzzle = from_position(self.game.state, request["kind"], solutions, request["prompt"])
        if not any((repr(other), other.solutions) == (repr(puzzle), puzzle.solutions) for other in self.made):
            self.made.append(puzzle)
        if request["file"] == "worksheet":
            return "touche-worksheet.html", worksheet_page([puzzle], "Touché", self.game.words)
        return "touche.puzzles.json", saved.dumps(puzzle)

    def scene(self) -> PuzzleMakerScene:
        state, words = self.game.state, self.game.words
        kinds: list[PuzzleKindScene] = [
            {"kind": kind, "prompt": "", "problem": words.say(found), "solutions": []}
            if isinstance(found, BadInput)
            else {"kind": kind, "prompt": words.say(found.prompt), "problem": "", "solutions": list(found.solutions)}
            for kind, found in _offers(state).items()
        ]
        return {
            "kinds": kinds,
            "moves": [
                {
                    "move": move,
                    "text": move_text(move, state, words),
                    "outline": outline([move.square] if move.square else []),
                }
                for move in state.legal_moves()
            ],
            "longestPrompt": LONGEST_PROMPT,
        }


@lru_cache(maxsize=4)
def _offers(state: State) -> dict[str, Puzzle | BadInput]:
    """For each kind its puzzle, or why there is none."""
    offers: dict[str, Puzzle | BadInput] = {}
    for kind in MOVE_KINDS:
        try:
            offers[kind] = from_position(state, kind)
        except BadInput as error:
            offers[kind] = error
    return offers | {OWN: OwnPuzzle(state, ())}

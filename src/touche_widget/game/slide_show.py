"""Making a game's slides, and going through them."""

from __future__ import annotations

from ..drawing.protocol import SceneParts
from ..records.saved_slides import MOST_MARKS
from ..records.slides import Slide
from ..support.arguments import whole_number
from ..support.errors import BadInput
from .annotations import Annotations
from .game import Game
from .request_types import SlideRequest


class SlideShow:
    """The slides are kept in the history. This puts them on the board."""

    def __init__(self, game: Game, annotations: Annotations) -> None:
        self._game, self._annotations = game, annotations
        self._comment_before = ""  # of the node, when its slide came on show
        self.follow()

    def slide(self, title: str = "") -> None:
        """Add this position as the last slide, with the marks, arrows and comment that are on show.

        >>> from touche_widget import Touche
        >>> game = Touche(seed=7)
        >>> game.mark("b6"); game.slide("Red to move. What would you play?")
        >>> game.slides
        (<Slide 'Red to move. What would you play?' at node 0>,)
        """

        def add() -> None:
            history, annotations = self._game.history, self._annotations
            marks, overlay = annotations.for_a_slide()
            if len(marks) > MOST_MARKS:
                raise BadInput("slide_marks", "A slide holds at most {most:,} marks.", most=MOST_MARKS)
            slide = Slide(title, history.current.id, self._comment, annotations.drawings, marks, overlay)
            if slide not in history.slides:  # The cell that made an autosaved game's slides may be run again.
                history.slides = (*history.slides, slide)

        self._game.changes.make_now(add)

    def show_slide(self, index: int) -> None:
        """Go to a slide, counted from 0. Its marks replace those on the board."""

        def show() -> None:
            history, number = self._game.history, self._checked(index)
            history.goto(history.slides[number].node)
            history.looking_from, history.slide_index = None, number
            self._game.changes.revision += 1
            self._annotations.clear_marks()
            self.follow()

        self._game.changes.make_now(show)

    def follow(self) -> None:
        """Draw the slide that the history has come to."""
        history = self._game.history
        slide = None if history.slide_index is None else history.slides[history.slide_index]
        self._annotations.slide = slide
        self._comment_before = history[slide.node].comment if slide else ""

    def arrange(self, slides: object) -> None:
        def arrange() -> None:
            self._game.history.slides = slides
            if self._game.history.slide_index is None:
                self.follow()

        self._game.changes.make_now(arrange)

    def answer(self, request: SlideRequest) -> None:
        slides, current = list(self._game.history.slides), self._game.history.slide_index
        match request["action"]:
            case "add":
                self.slide(request["title"].strip())
            case "show":
                self.show_slide(request["index"])
            case "next" if slides and current != len(slides) - 1:
                self.show_slide(0 if current is None else current + 1)
            case "previous" if slides:
                self.show_slide(current - 1 if current else 0)
            case "move":
                to = self._checked(request["to"])
                slides.insert(to, slides.pop(self._checked(request["index"])))
                self.arrange(slides)
            case "delete":
                del slides[self._checked(request["index"])]
                self.arrange(slides)

    def _checked(self, index: object) -> int:
        if not (count := len(self._game.history.slides)):
            raise BadInput("no_slides", 'This game has no slides yet. Make one with game.slide("A title").')
        return whole_number("index", index, -count, count - 1) % count

    @property
    def _comment(self) -> str:
        """The slide's, unless someone has written another since it came on show."""
        slide, comment = self._annotations.slide_on_show, self._game.history.current.comment
        return slide.comment if slide and comment == self._comment_before else comment

    def scene(self, with_comment: bool) -> SceneParts:
        history = self._game.history
        if not history.slides:
            return {}
        is_here = self._annotations.slide_on_show is not None
        titles = [slide.title for slide in history.slides]
        parts: SceneParts = {"slides": {"titles": titles, "current": history.slide_index, "here": is_here}}
        if with_comment:
            parts["comment"] = self._comment
        return parts

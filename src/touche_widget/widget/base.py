"""What every board shares: scenes go out, and requests come in."""

from __future__ import annotations

import difflib
import functools
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Concatenate, ParamSpec, Self, TypeVar, cast

import anywidget
import traitlets

from ..drawing.pictures.board import scene_svg
from ..drawing.pictures.export import export
from ..drawing.protocol import Drawn, Frame, Scene
from ..drawing.scene.frame import Grid, frame, json_ready
from ..engine.house_rules import Rules
from ..engine.layout import BoardLayout
from ..game.changes import Changes
from ..game.request_types import Envelope, Request, is_refused_if_stale
from ..game.requests import BrowserFile
from ..languages.words import words_in
from ..support import host
from ..support.errors import BadInput, UnknownOption
from ..support.files import FileName
from ..support.messages import Message
from .still_picture import StillPicture
from .throttle import Throttle
from .traits import Computed, Option, Shielded, one_of, same

P = ParamSpec("P")
T = TypeVar("T")

STATIC = Path(__file__).parents[1] / "static"
SECONDS_BETWEEN_SCENES = 0.05


def forwarded(part: str, method: Callable[Concatenate[Any, P], T]) -> Callable[Concatenate[Any, P], T]:
    """A method of a board that one of its parts carries out. It has that method's signature and help."""

    @functools.wraps(method)
    def forward(board: Any, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        return method(getattr(board, part), *arguments, **keywords)

    return forward


class BoardWidget(anywidget.AnyWidget):
    """The base of the boards. A subclass gives `_grid`, `_draw`, `_answer` and `copy`."""

    # As text: given a path, anywidget would watch the file, and hold on to every board for good.
    _esm = (STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (STATIC / "widget.css").read_text(encoding="utf-8")

    _frame = Computed("_current_frame").tag(sync=True)
    _scene = Computed("_current_scene").tag(sync=True)
    # The front end counts its answered requests here: marimo reruns cells only when it sets a trait.
    _answered = traitlets.Int(0).tag(sync=True)

    language = Option("en", lambda _, code: words_in(code).language)
    projector = one_of("projector", False, True)

    _positional: ClassVar[tuple[str, ...]] = ()

    def __init__(self, changes: Changes, options: dict[str, Any]) -> None:
        self._check_names(options)
        self._changes = changes
        self._scenes = Throttle(self._send_scene, SECONDS_BETWEEN_SCENES, changes, "post_execute")
        model_id = uuid.uuid4().hex
        self._picture = StillPicture(model_id, self.svg, changes, self.send)
        self._serial = 0
        self._last_request = ""
        for name in self._option_names():
            if name in options:
                setattr(self, name, options.pop(name))
        super().__init__(model_id=model_id, **options)
        self._sent_frame: Frame | None = self._current_frame()
        changes.show_soon, changes.show_now = self._show_soon, self._show_now
        self.on_msg(self._on_request)

    @classmethod
    def _is_option(cls, name: str) -> bool:
        return isinstance(getattr(cls, name, None), Option)

    @classmethod
    def _option_names(cls) -> list[str]:
        return list(filter(cls._is_option, cls.class_trait_names()))

    @classmethod
    def _check_names(cls, options: Mapping[str, object]) -> None:
        if isinstance(options.get("layout"), BoardLayout):
            raise BadInput(
                "layout_option", "layout= belongs to ipywidgets. For your own board, use rules=Rules(board=...)."
            )
        known = (*cls._positional, *cls._option_names(), "layout", "tabbable", "tooltip")
        for name in options:
            if "rules" in known and name in Rules.__dataclass_fields__:
                raise UnknownOption("rules_option", "{name} is a house rule. Write rules=Rules({name}=...).", name=name)
            if name not in known:
                raise UnknownOption(
                    "unknown_option",
                    "There is no option {name!r}. Did you mean {known:or}?",
                    name=name,
                    known=difflib.get_close_matches(name, known, n=1, cutoff=0.7) or known[:-3],
                )

    @property
    def _grid(self) -> Grid:
        raise NotImplementedError

    def _draw(self) -> Drawn:
        raise NotImplementedError

    def _answer(self, request: Request, buffers: Sequence[bytes]) -> BrowserFile | None:
        raise NotImplementedError

    def copy(self) -> Self:
        raise NotImplementedError

    @property
    def status(self) -> str:
        """The status line under the board."""
        return self._current_scene()["status"]["text"]

    def svg(self) -> str:
        """A still picture of the board with its marks, and without the hands."""
        return self._changes.locked(lambda: scene_svg(self._current_frame(), self._draw()))

    def export(self, path: FileName, style: str = "screen") -> None:
        """Write a picture of the board as `.svg`, `.png` or `.html`. The style `"print"` spares ink, and reads in grey.

        >>> import tempfile
        >>> from touche_widget import Touche
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Touche().export(f"{folder}/slide.png", style="print")
        """
        self._changes.locked(lambda: export(path, style, self._exported))

    def _exported(self, style: str) -> str:
        return scene_svg(self._current_frame(), self._draw(), style)

    # Scenes

    def _current_frame(self) -> Frame:
        return frame(self._grid, words_in(self.language))

    def _current_scene(self) -> Scene:
        def draw() -> Scene:
            scene: Scene = {
                **self._draw(),
                "revision": self._changes.revision,
                "projector": self.projector,
                "picture": self._picture.name,
                # The front end hears only of a scene that differs, but every request needs its answer.
                "serial": self._serial,
                "answered": self._last_request,
            }
            if notice := self._changes.notice:
                scene["status"] = {"text": words_in(self.language).say(notice[0]), "tone": notice[1]}
            return json_ready(scene)

        return self._changes.locked(draw)

    def _show_soon(self) -> None:
        if self.comm is not None:
            self._scenes.soon()
            self._picture.changed()

    def _show_now(self) -> None:
        self._scenes.now()
        self._picture.changed()

    def _send_scene(self) -> None:
        self._serial += 1
        current = self._current_frame()
        keys = ["_scene"] if current is self._sent_frame else ["_frame", "_scene"]
        # Inside `hold_sync`, ipywidgets sends these at its end.
        self._states_to_send.update(keys) if self._holding_sync else self.send_state(keys)
        self._sent_frame = current

    def _ipython_display_(self) -> None:
        if self.comm is None or not host.displays_as_new_output():
            raise NotImplementedError  # IPython then asks for the widget's own bundle, which can go anywhere.
        self._scenes.flush()
        self._picture.display(self._repr_mimebundle_())

    # Traits

    def __setattr__(self, name: str, value: object) -> None:
        assign = functools.partial(super().__setattr__, name, value)
        self._changes.show(assign) if self._is_option(name) else assign()

    def set_trait(self, name: str, value: object) -> None:
        setattr(self, name, value) if self._is_option(name) else super().set_trait(name, value)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler(change)` when a public trait, or one of `names`, changes. If it raises, the board shows why."""
        if not isinstance(handler, traitlets.EventHandler):
            handler = Shielded(handler, self._changes.report, only_public=names is traitlets.All)
        super().observe(handler, names, type)

    def _notify(self, name: str, before: object, after: object) -> None:
        """Tell the observers of a read-only trait, if it differs between these two sets of values."""
        old, new = getattr(before, name), getattr(after, name)
        if not same(old, new):
            self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _option_values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._option_names()}

    # Requests

    def _on_request(self, _widget: object, request: Request, buffers: Sequence[bytes]) -> None:
        envelope = cast(Envelope, request)

        def answer() -> None:
            is_stale = envelope.get("revision") != self._changes.revision
            if is_stale and request["type"] == "play_out":
                return  # The board asked for more games of a position that is gone. Nobody clicked, so nobody is told.
            if is_stale and is_refused_if_stale(request):
                self._sent_frame = None
                self._changes.tell(Message("stale", "The board had changed, so that click was not played."), "warning")
            elif request["type"] == "option":
                self._check_names({request["name"]: None})
                setattr(self, request["name"], request["value"])
            elif download := self._dispatch(request, buffers):
                self.send({"type": "download", "view": envelope["view"], "name": download.name}, [download.content])

        def answer_and_note() -> None:
            try:
                answer()
            finally:
                self._last_request = envelope.get("id", "")

        self._changes.answer(answer_and_note)
        if envelope.get("confirm"):
            self.send({"type": "answered", "view": envelope["view"]})

    def _dispatch(self, request: Request, buffers: Sequence[bytes]) -> BrowserFile | None:
        """A subclass can take some requests out, before `_answer` gets them."""
        return self._answer(request, buffers)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def close(self) -> None:
        """Remove the board from the notebook."""
        self._scenes.cancel()
        self._picture.close()
        super().close()

    # Only a closed board is ever collected, and Python would swallow a Stop that came during a finalizer of its own.
    __del__ = staticmethod(bool)

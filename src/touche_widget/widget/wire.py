"""What every board shares: scenes going out, requests coming in, and one change at a time."""

from __future__ import annotations

import difflib
import itertools
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import anywidget
import traitlets

from ..drawing.frame import Data, Grid, frame, plain
from ..drawing.svg import scene_svg
from ..drawing.words import Words, words_in
from ..engine.errors import BadInput, ToucheError, UnknownOption
from ..engine.layout import BoardLayout
from ..engine.messages import Message
from ..engine.rules import Rules
from .picture import Picture
from .throttle import Throttle
from .traits import Option, Shielded, one_of

STATIC = Path(__file__).parents[1] / "static"
SECONDS_BETWEEN_SCENES = 0.05

_lender: ContextVar[Wire | None] = ContextVar("lender", default=None)


class Handler(NamedTuple):
    """How to answer one type of request. `fresh` ones are refused if the board has changed since they were made."""

    answer: Callable[[Data], object]
    fresh: bool = False


class Wire(anywidget.AnyWidget):
    """The base of the boards. A subclass gives `_grid`, `_draw` and `_handlers`."""

    _esm = STATIC / "widget.js"
    _css = STATIC / "widget.css"

    _frame = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)
    # The front end counts its answered requests here: marimo reruns cells only when it sets a trait.
    _answered = traitlets.Int(0).tag(sync=True)

    language = Option("en", lambda _, code: words_in(code).language)
    projector = one_of("projector", False, True)

    _options: ClassVar[tuple[str, ...]] = ("language", "projector")
    _positional: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **options: Any) -> None:
        self._check_names(options)
        self._own_lock = threading.RLock()
        self._scenes = Throttle(self._send_scene, SECONDS_BETWEEN_SCENES, self._own_lock)
        self._picture = Picture(self._still, self._own_lock)
        self._revision = 0
        self._serials = itertools.count()
        self._notice: tuple[Message | ToucheError, str] | None = None
        self._waiting: deque[Callable[[], object]] = deque()
        self._busy = False
        self._answering = False
        self._failures: list[Exception] = []
        self._requests = self._handlers()
        for name in self._options:
            if name in options:
                setattr(self, name, options.pop(name))
        super().__init__(**options)
        self.observe(lambda _: self._redraw(), list(self._options))
        self.on_msg(self._on_request)
        self._scenes.now()

    @classmethod
    def _check_names(cls, options: Mapping[str, object]) -> None:
        if isinstance(options.get("layout"), BoardLayout):
            raise BadInput(
                "layout_option", "layout= belongs to ipywidgets. For your own board, use rules=Rules(board=...)."
            )
        known = (*cls._positional, *cls._options, "layout", "tabbable", "tooltip")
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

    def _draw(self) -> Data:
        """The scene, with a `status` of its own for when there is no notice."""
        raise NotImplementedError

    def _handlers(self) -> dict[str, Handler]:
        return {"option": Handler(self._set_option)}

    def _announce(self) -> bool:
        """Tell the observers of a change that has been made, and say if there was one."""
        return False

    @property
    def _words(self) -> Words:
        return words_in(self.language)

    @property
    def status(self) -> str:
        """The status line under the board."""
        with self._lock:
            return str(self._full_scene()["status"]["text"])

    def svg(self) -> str:
        """A still picture of the board with its marks, and without the hands."""
        return self._still()

    def _still(self) -> str:
        with self._lock:
            scene = self._draw()
            return scene_svg(frame(self._grid, self._words), scene, scene.get("caption", ""))

    # Scenes

    def _redraw(self) -> None:
        # A request is answered when it has been handled, with nothing in its way.
        if _lender.get() is not self and not self._answering:
            self._scenes.soon()
            self._picture.changed()

    def _tell(self, message: Message | ToucheError, tone: str = "error") -> None:
        """Put a notice in the status line, until the next change or request."""
        with self._lock:
            self._notice = message, tone
            self._redraw()

    def _full_scene(self) -> Data:
        scene = self._draw() | {
            "revision": self._revision,
            "projector": self.projector,
            "picture": self._picture.name,
        }
        if self._notice:
            scene["status"] = {"text": self._words.say(self._notice[0]), "tone": self._notice[1]}
        return scene

    def _send_scene(self) -> None:
        board, scene = frame(self._grid, self._words), plain(self._full_scene())
        # A trait is sent only if it differs, but even a request that changes nothing needs its answer.
        scene["serial"] = next(self._serials)
        with self.hold_sync():
            self._frame, self._scene = board, scene

    # Changes

    @property
    def _lock(self) -> AbstractContextManager[object]:
        return nullcontext() if _lender.get() is self else self._own_lock

    @contextmanager
    def _lending_lock(self) -> Iterator[None]:
        """Let a user's bot or detector use this board, from the thread that it runs on while we wait for it."""
        token = _lender.set(self)
        try:
            yield
        finally:
            _lender.reset(token)

    def _change(self, action: Callable[[], object]) -> None:
        """Make a change and announce it. One that an observer asks for waits until all observers have run."""
        with self._lock:
            self._waiting.append(action) if self._busy else self._work_off(action)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Guard a change that is made directly, such as one through `game.history`."""
        with self._lock:
            yield
            if not self._busy:
                self._work_off(lambda: None)

    def _work_off(self, action: Callable[[], object]) -> None:
        try:
            self._busy = True
            action()
            self._announce_all()
            while self._waiting:
                try:
                    self._waiting.popleft()()
                except Exception as error:
                    self._failures.append(error)
                self._announce_all()
        except KeyboardInterrupt:
            # The stop button may have come between a change and its announcement.
            self._waiting.clear()
            self._announce()
            raise
        finally:
            self._busy = False
            self._waiting.clear()
            failures, self._failures = self._failures, []
            self._redraw()
        if failures:
            self._tell_failure(failures[0])

    def _announce_all(self) -> None:
        while self._announce():
            if self._waiting:  # More is coming, perhaps a whole game of bots: let the board follow.
                self._redraw()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler(change)` when a trait changes. If it raises, the board shows why."""
        is_own = isinstance(handler, traitlets.EventHandler)
        super().observe(handler if is_own else Shielded(handler, self._on_failure), names, type)

    def _on_failure(self, error: Exception) -> None:
        self._failures.append(error) if self._busy else self._tell_failure(error)

    def _tell_failure(self, error: Exception) -> None:
        """Show an exception at the board; where a cell caused it, the cell gets it too."""
        place = traceback.extract_tb(error.__traceback__)[-1]
        message = Message(
            "callback_failed",
            "{kind} in {function}, line {line}: {text}",
            kind=error.__class__.__name__,
            function=place.name,
            line=place.lineno,
            text=str(error)[:300],
        )
        self._tell(error if isinstance(error, ToucheError) else message)
        if not self._answering:
            raise error

    # Requests

    def _on_request(self, _widget: object, request: Data, buffers: list[bytes]) -> None:
        with self._lock:
            self._answering, self._notice, is_stale = True, None, False
            try:
                handler = self._requests[request["type"]]
                is_stale = handler.fresh and request["revision"] != self._revision
                if is_stale:
                    self._tell(Message("stale", "The board had changed, so that click was not played."), "warning")
                else:
                    handler.answer(request | {"buffers": buffers})
            except Exception as error:
                self._tell_failure(error)
            finally:
                self._answering = False
                self._scenes.now()
                self._picture.changed()
            if is_stale:
                self.send_state(["_frame", "_scene"])
            if request.get("confirm"):
                self.send({"type": "answered", "view": request.get("view")})

    def _option_values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._options}

    def _set_option(self, request: Data) -> None:
        self._check_names({request["name"]: None})
        setattr(self, request["name"], request["value"])

    def _ipython_display_(self) -> None:
        with self._lock:
            self._scenes.flush()
            if bundle := self.comm and self._repr_mimebundle_():
                self._picture.display(bundle)

    def close(self) -> None:
        """Remove the board from the notebook."""
        if hasattr(self, "_picture"):  # It is missing if the options were refused.
            self._scenes.cancel()
            self._picture.close()
        super().close()

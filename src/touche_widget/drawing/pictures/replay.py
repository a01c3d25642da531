"""One HTML file that replays a game offline, with the same front end as the widget."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import resources

from ...languages.words import Words
from ...records.history import Node
from ...records.record import Record
from ...support.pages import render
from ..protocol import Drawn
from ..scene.frame import frame
from ..scene.move_list import MOST_BRANCHES, REACH, entry
from ..scene.slides import slide_layers
from ..scene.status import seat_names, status
from ..scene.table import board_scene, hand_scene, table_scene


def replay_html(record: Record, words: Words) -> str:
    """The page. It shows the hand of the seat to move, so it discloses the cards."""
    history = record.history
    names = seat_names(history.state, record.players, words)
    scenes: dict[int, Mapping[str, object]] = {}
    nodes = []
    for node in history:
        scene = scenes[node.id] = _scene(node, record, names, words)
        before = scenes[node.parent.id] if node.parent else {}
        changes = {key: value for key, value in scene.items() if key not in before or before[key] != value}
        nodes.append(
            {
                "entry": entry(node, words),
                "parent": node.parent and node.parent.id,
                "comment": node.comment,
                "changes": changes,
            }
        )
        # Children come in order, so a parent's scene has served once its last child is done.
        if node.parent and node is node.parent.children[-1]:
            del scenes[node.parent.id]
    game = {
        "frame": frame(history.state.rules.board, words),
        "nodes": nodes,
        "current": history.current.id,
        "slides": [
            {"title": slide.title, "node": slide.node, "comment": slide.comment}
            | {"layers": slide_layers(slide, history.state.rules.board)}
            for slide in history.slides
        ],
        "slide": history.slide_index,
        "reach": REACH,
        "branches": MOST_BRANCHES,
    }
    static = resources.files("touche_widget") / "static"
    return render(
        "drawing/pictures/templates/replay.html",
        language=words.language,
        title="Touché: " + " – ".join(names),
        css=(static / "widget.css").read_text(encoding="utf-8"),
        script=(static / "replay.js").read_text(encoding="utf-8"),
        game=game,
    )


def _scene(node: Node, record: Record, names: list[str], words: Words) -> Drawn:
    state = node.state
    return {
        "mode": "replay",
        **board_scene(state, state.last),
        **table_scene(state, record.players, node.score, words),
        "drawings": node.drawings,
        "hand": hand_scene(state, state.turn, playable=False),
        "status": status(state, names, words),
    }

"""Draw the pictures of rules.md again: python docs/pictures/draw_rules.py"""

from pathlib import Path

from touche_widget import SHAPES, BoardLayout, Shape, State


def main() -> None:
    crowns = State.setup(
        pawns={"red": "d3 e3 d4 e4 f4 e5 f5 d9 e9 f9 d10 e10 f10", "blue": "h6 h7 g7"},
        turn=1,
    )
    pictures: dict[str, BoardLayout | State | Shape] = {"board": BoardLayout.standard(), "crowns": crowns, **SHAPES}
    for name, value in pictures.items():
        Path(__file__).with_name(f"rules-{name.lower()}.svg").write_text(value._repr_svg_() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

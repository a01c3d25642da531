"""A shape on one line of text, as diagrams and saved games have it."""

from collections.abc import Sequence

from ...support.errors import BadFile
from ..shapes import LARGEST, MARK_OF_WEIGHT, Shape

MOST_ORIENTATIONS = 200


def drawings_of(shape: Shape) -> list[str]:
    """Each orientation on one line, with `/` between its rows.

    >>> drawings_of(Shape.of("cross"))
    ['.X./XXX/.X.', 'X.X/.X./X.X']
    """
    return ["/".join("".join(MARK_OF_WEIGHT[weight] for weight in row) for row in kernel) for kernel in shape.kernels]


def shape_from(name: str, drawings: Sequence[str]) -> Shape:
    """The reverse of `drawings_of`."""
    if len(drawings) > MOST_ORIENTATIONS or any(len(drawing) > LARGEST * (LARGEST + 1) for drawing in drawings):
        raise BadFile(
            "shape_too_large_for_file",
            "A shape in a file has at most {most} orientations, each of at most {size} × {size}.",
            most=MOST_ORIENTATIONS,
            size=LARGEST,
        )
    return Shape.from_text("\n\n".join(drawings).replace("/", "\n"), name, rotate=False)

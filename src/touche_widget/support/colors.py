"""Colours that users name, and colours for numbers."""

import re

import numpy as np

from .errors import BadInput

_CSS_NAMES = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood
    cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod darkgray
    darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue
    firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
    hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray
    lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
    mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred
    midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple
    rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue
    slateblue slategray slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
    whitesmoke yellow yellowgreen
"""
_CSS_CODE = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|(rgb|hsl)a?\([0-9.,%/ ]{5,40}\)")

# Both scales stay light enough for dark text, and avoid the colours of the pawns.
RISING = ("#fffbea", "#ffe27a", "#ffb03b", "#f9793f")
DIVERGING = ("#a98be8", "#fffbea", "#ff9f2e")


def checked_color(color: object) -> str:
    """A CSS colour, and nothing else that CSS could read."""
    text = str(color).strip().lower()
    if text not in _CSS_NAMES.split() and not _CSS_CODE.fullmatch(text):
        raise BadInput(
            "unknown_color",
            '{color!r} is not a colour. Use a name such as "gold", or a code such as "#ff8800".',
            color=color,
        )
    return text


def blend(scale: tuple[str, ...], fraction: float) -> str:
    """The colour at a fraction of the way along a scale.

    >>> blend(("#000000", "#ff0000"), 0.5)
    '#800000'
    """
    place = float(np.clip(fraction, 0, 1)) * (len(scale) - 1)
    index = min(int(place), len(scale) - 2)
    low, high = bytes.fromhex(scale[index][1:]), bytes.fromhex(scale[index + 1][1:])
    return "#" + bytes(round(a + (b - a) * (place - index)) for a, b in zip(low, high, strict=True)).hex()

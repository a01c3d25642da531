"""Reading the HTML in which version 0.1 kept its feedback. It escaped all text, so its tags can be trusted."""

from __future__ import annotations

import base64
import html
import re
from typing import TypeAlias

_Pairs: TypeAlias = tuple[tuple[str, str], ...]


def parts_of_feedback(feedback: str) -> tuple[_Pairs, _Pairs]:
    """The listing and the pictures in the feedback on one exercise."""
    listing = [(text_of(a), text_of(b)) for a, b in found_in(feedback, "<div><i>(.*?)</i><pre>(.*?)</pre>")]
    listing += [("on this board", text_of(details)) for details in found_in(feedback, '<pre style="[^"]*">(.*?)</pre>')]
    images = found_in(feedback, r'<img src="data:image/svg\+xml;base64,([^"]*)" alt="([^"]*)"')
    return tuple(listing), tuple((text_of(alt), base64.b64decode(data).decode()) for data, alt in images)


def found_in(markup: str, pattern: str) -> list:  # type: ignore[type-arg]  # texts, or tuples of them
    return re.findall(pattern, markup, re.DOTALL)


def text_of(markup: str) -> str:
    """The Markdown that some HTML was made from.

    >>> text_of("<em>Is</em> <code>a &lt; b</code>?")
    '*Is* `a < b`?'
    """
    return html.unescape(re.sub("</?code>", "`", re.sub("</?em>", "*", markup)))

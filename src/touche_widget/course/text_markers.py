"""The marks in a lesson's text that say what the students do not get."""

from __future__ import annotations

import re

_FLAGS = re.MULTILINE | re.IGNORECASE
_SIGNS = r"[^\w\n]*"
"""What stands round the words of a marker, such as ### or ===."""


def _marker(words: str) -> str:
    return rf"^{_SIGNS}{words}{_SIGNS}$"


def _region(kind: str) -> str:
    return rf"{_marker(f'BEGIN +{kind}')}[\s\S]*?{_marker(f'END +{kind}')}"


_HIDDEN = "(?:HIDDEN(?: +TESTS?)?|MARK +SCHEME)"
# Markdown lets a quote run on without a > for as long as its paragraph does.
_QUOTED_ANSWER = r"^ *> *\*\*Answers?[.:]?\*\*.*(?:\n(?!#|\*\*Discuss).*\S.*)*"

MARKER = re.compile(_marker(f"(?:BEGIN|END) +(?:SOLUTION|{_HIDDEN})"), _FLAGS)
LIKE_A_MARKER = re.compile(rf"{MARKER.pattern}|^{_SIGNS}(?-i:(?:BEGIN|END) +(?:SOLUTION|{_HIDDEN})).*", _FLAGS)
HIDDEN = re.compile(_region(_HIDDEN), _FLAGS)
ANSWER = re.compile(f"({_QUOTED_ANSWER}|{_region('SOLUTION')})", _FLAGS)

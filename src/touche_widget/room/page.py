"""The page that a guest opens, and the QR code that leads to it."""

from __future__ import annotations

import base64
import gzip
import hashlib
import re
from functools import cache
from importlib import resources
from typing import NamedTuple

from ..drawing import art
from ..drawing.protocol import QrCode
from ..languages.words import Words
from ..support.pages import render
from .guests import LONGEST_GUEST_NAME


class GuestPage(NamedTuple):
    plain: bytes
    zipped: bytes
    policy: str  # what the browser lets the page do: run our script, and talk to us


@cache
def guest_page(words: Words) -> GuestPage:
    static = resources.files("touche_widget") / "static"
    script = (static / "guest.js").read_text(encoding="utf-8")
    page = render(
        "room/templates/guest.html",
        language=words.language,
        title="Touché",
        css=(static / "widget.css").read_text(encoding="utf-8"),
        script=script,
        setting={"words": words.screen, "colors": art.COLORS, "longestName": LONGEST_GUEST_NAME},
    ).encode()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
    return GuestPage(page, gzip.compress(page), policy)


def qr_code(link: str) -> QrCode:
    """The dark squares as one path, with a line for each run of them."""
    import segno

    rows = segno.make_qr(link, error="m").matrix
    runs = [
        f"M{run.start()} {y}.5h{len(run[0])}" for y, row in enumerate(rows) for run in re.finditer(b"\x01+", bytes(row))
    ]
    return {"size": len(rows), "path": "".join(runs)}

"""Stored transcripts of messages, so that a change of wording shows as a diff.

After such a change, run the test with REWRITE_TRANSCRIPTS=1 in the environment, and read the diff before you commit it.
"""

import difflib
import os


def assert_transcript(path, messages):
    """Compare a dictionary of titles and texts with the file at this `Path`."""
    now = "\n".join(f"## {title}\n{text.rstrip()}\n" for title, text in messages.items())
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        path.write_text(now, encoding="utf-8", newline="\n")
    stored = path.read_text(encoding="utf-8")
    changes = difflib.unified_diff(stored.splitlines(), now.splitlines(), "stored", "now", lineterm="", n=1)
    assert now == stored, "\n".join([f"{path.name} differs. REWRITE_TRANSCRIPTS=1 stores the new words.", *changes])

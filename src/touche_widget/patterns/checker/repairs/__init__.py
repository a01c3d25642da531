"""Proving a cause by mending it: if a copy of a function with one small edit is right, that line was the cause.

`program` holds the source and makes the copies. `flow`, `conditions`, `numbers` and `indices` propose edits, `search`
tries them on the cases of a `retest`, and `words` says what was done.
"""

"""The checker: try a detector on many boards, shrink a failure, and name the likely mistake.

`checking` runs the whole; `exercise` knows the right answers; `trials` asks the detector; `verdicts` compares the
two; `shrinking` finds a minimal board; `evidence` and the `hints_…` modules explain it; `report` shows it.
"""

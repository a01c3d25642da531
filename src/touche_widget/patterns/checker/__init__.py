"""The checker: try a detector on many boards, shrink a failure, say what was seen, and prove the cause.

`checking` runs the whole. `marking` tries every board within the `budget`, and `comparing` holds each answer against
the `right_answers`. `shrinking` finds a minimal board, and `credit` weighs the marks. All that needs only the answers,
so the detector may be in another process.

`diagnosis` puts together one of the `findings` and a cause that `experiments` or `repairs` prove, both from the
`evidence`, and `report` shows it all. `causes` uses the same repairs for a function that is no detector.
"""

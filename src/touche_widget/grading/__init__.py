"""Marking a class.

`grader` has `grade`. It makes an `answer_key` from one of our lessons or a teacher's own, and picks each student's
notebook (`choosing`). `plan` cuts a notebook into pieces, and says where its answers are. `judging` goes through that
plan in a `rerun`: a process under limits, in which `program` runs.

`naming` makes a run of students from that. A lesson's `book` adds up the runs, with an `entry` for each student and the
teacher's `corrections` to the `sheet`. `folder` keeps the book in a `record`, and writes the `pages` from it.
"""

"""Students' work, as a teacher downloads it. The grader and the tournament both read it through this folder.

A download: `unpacking` lists its files. `systems` and `folders` know how Moodle and the others name them, and `senders`
decides which system it was. `download` puts all that together.

A roster: `spreadsheet` reads the table, and `moodle`, `canvas` and `name_list` find its columns for `roster`.
`matching` looks a name up in it, `owners` decides whose each hand-in is, and `uploads` fills it in with marks.

A notebook: `notebook` reads it, and `statements` cuts its code into pieces that can run.
"""

"""`touche build`: from the one file of a lesson to the notebooks that a class gets.

`build` does the whole. `notebooks` makes the students' version and the solution. `reading` and `proofing` test the
lesson for its author, also with `mutants` of the model answers. `writing` keeps files that were edited by hand.
"""

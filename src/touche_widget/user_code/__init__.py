"""Running code that others wrote.

In this Python, `guard` gives a function a time limit, keeps what it prints, and finds the line that failed. Other
people's files run in `workers`, which are processes of their own, under a `confinement`.
"""

"""The CPU time of each lesson's checks on the model answers: `python -m tests.benchmarks.lesson_checks`.

It fails if a check that is no bots' match takes over 5 s, or over 15 s under Pyodide. A lesson whose library is
missing is named and left out. Pyodide has only the clock on the wall, so there the computer has to be idle.
"""

import importlib.util
import time

from tests.notebooks import course
from touche_widget.course import lessons
from touche_widget.support.host import IN_BROWSER

MOST_SECONDS = 15 if IN_BROWSER else 5


def seconds(lesson, number):
    namespace = course.solution(lesson)
    started = time.process_time()
    lessons.get(lesson).judge(number, namespace).require()
    return time.process_time() - started


def main():
    slowest = 0
    for lesson in lessons.numbers():
        file = lessons.file_of(lesson)
        if missing := [name for name in file.libraries if importlib.util.find_spec(name) is None]:
            print(f"lesson {lesson}: needs", *missing)
            continue
        times = {call.number: seconds(lesson, call.number) for call in file.checks if call.method != "bot"}
        each = ", ".join(f"{number}: {spent:.2f} s" for number, spent in times.items())
        print(f"lesson {lesson}: {each}")
        slowest = max(slowest, *times.values())
    print(f"slowest: {slowest:.2f} s, of at most {MOST_SECONDS} s")
    return slowest <= MOST_SECONDS


if __name__ == "__main__":
    raise SystemExit(not main())

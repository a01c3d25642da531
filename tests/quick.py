"""The plugin behind `--quick`: some tests of every file, in about a minute on two cores.

Each file gets the same short time. It runs the first case of each of its tests, then the second cases, and so on, until
that time is used up. The tests of browsers and other hosts are left out, because they take longer than that to start.
"""

from collections import Counter

import pytest

SECONDS_IN_ALL = 25  # shared out between the files; starting up, and tests that run over, add as much again
OUT_OF_TIME = "left for the full run"
FOLDERS_LEFT_OUT = ("tests/browser", "tests/hosts")


class QuickRun:
    def __init__(self):
        self.seconds_for_a_file = 0
        self.seconds_used = Counter()

    def pytest_ignore_collect(self, collection_path, config):
        return True if collection_path in [config.rootpath / folder for folder in FOLDERS_LEFT_OUT] else None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        files = list(dict.fromkeys(item.path for item in items))
        test_files = [file for file in files if file.name.startswith("test_")]  # The others have only quick doctests.
        self.seconds_for_a_file = SECONDS_IN_ALL / max(len(test_files), 1)
        cases_seen, order = Counter(), {}
        for item in items:
            test = item.nodeid.partition("[")[0]
            order[item] = (files.index(item.path), cases_seen[test])
            cases_seen[test] += 1
        items.sort(key=order.get)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        if self.seconds_used[item.path] > self.seconds_for_a_file:
            pytest.skip(OUT_OF_TIME)

    def pytest_runtest_makereport(self, item, call):
        self.seconds_used[item.path] += call.duration

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report):
        if report.skipped and OUT_OF_TIME in str(report.longrepr):
            return "deselected", "", ""
        return None

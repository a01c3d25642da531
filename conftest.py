"""Tests marked `slow` run only with `--slow`, and `--no-skips` fails a test that skips. `.ci/run` passes both.

`--quick` runs some tests of every file: see tests/quick.py.
"""

import os

import pytest

from tests.quick import QuickRun

MOST_WORKERS = 8  # Each may start a JupyterLab and a browser.
collect_ignore = ["tests/hosts/lite_kernel.py"]  # It can be imported only inside Pyodide.


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests, such as those of other hosts")
    parser.addoption("--quick", action="store_true", help="run some tests of every file, in about a minute")
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips, unless by a `skipif` mark")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --slow")
    if config.getoption("--quick"):
        config.pluginmanager.register(QuickRun())


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """For `-n auto`. xdist itself would count the cores that a container may not use, too."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_a_skip(item, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_a_skip(collector, (yield))


def fail_a_skip(node, report):
    # A `skipif` mark is for another Python or system. A doctest skips when all its examples need a notebook or a file.
    is_meant = node.get_closest_marker("skipif") or isinstance(node, pytest.DoctestItem) or hasattr(report, "wasxfail")
    is_meant = is_meant or node.config.getoption("--quick")  # It skips what it has no time for.
    if report.skipped and node.config.getoption("--no-skips") and not is_meant:
        report.outcome, report.longrepr = "failed", f"With --no-skips, this may not skip: {report.longrepr[-1]}"
    return report

"""A worker is ended when it must be, for the right reason, and leaves nothing behind."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.user_code.in_a_worker import AMPLE, CONFINED_WAYS, nursery_for, run, started
from touche_widget.user_code.confinement.choosing import confinement
from touche_widget.user_code.confinement.way import UNCONFINED
from touche_widget.user_code.workers import worker as worker_module
from touche_widget.user_code.workers.nursery import CannotStart, Nursery
from touche_widget.user_code.workers.pool import Pool
from touche_widget.user_code.workers.worker import WorkerEnded

FORGE = """
import os
for descriptor in range(3, 12):
    try:
        os.write(descriptor, {})
    except OSError:
        pass
"""
ENDS = {
    "a loop that works and sleeps": ("import time\nwhile True: sum(range(9999)); time.sleep(0.02)", "late"),
    "one operation": ("import itertools; sum(itertools.count())", "stuck"),
    "memory": ("import time; kept = b'x' * 400_000_000; time.sleep(99)", "memory"),
    "files": ("import time\nfor n in range(200): open(str(n), 'w').close()\ntime.sleep(99)", "disk"),
    "exit": ("import os; os._exit(0)", "exit"),
    "a long reply": ("result = 'x' * 17_000_000", "nonsense"),
}
ENDS_IN_ONE_WAY = {
    "sleep": ("import time; time.sleep(99)", "late"),
    "a pickle": (FORGE.format(r"b'cos\ngetcwd\n(tR.\n'"), "nonsense"),
    "a deep reply": (FORGE.format(r"""b'{"value": ' + b'[' * 900_000 + b'\n'"""), "nonsense"),
    "no plain data": ("result = object()", "raised"),
}


@pytest.fixture(scope="module", params=CONFINED_WAYS)
def nursery(request):
    with nursery_for(confinement(request.param)) as nursery:
        yield nursery


def is_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def check_end(nursery, code, cause, monkeypatch):
    worker = started(nursery)
    process = psutil.Process(worker.pid)
    monkeypatch.setattr(worker_module, "MOST_MEMORY", process.memory_info().rss // 10**6 + 300)
    monkeypatch.setattr(worker_module, "MOST_WRITTEN", 1)
    limits = {"late": {"seconds": 1, "stuck": 0.2}, "stuck": {"stuck": 0.2}}.get(cause, {})
    for _ in range(2):
        with pytest.raises(WorkerEnded) as ended:
            run(worker, code, **limits)
        assert ended.value.cause == cause
    assert (is_gone(process), worker.is_alive, worker.folder.exists()) == (True, False, False)


@pytest.mark.parametrize("name", ENDS)
def test_it_is_ended_and_says_why(nursery, name, monkeypatch):
    check_end(nursery, *ENDS[name], monkeypatch)


@pytest.mark.parametrize("name", ENDS_IN_ONE_WAY)
def test_more_ways_to_end(name, monkeypatch):
    with nursery_for(UNCONFINED) as nursery:
        check_end(nursery, *ENDS_IN_ONE_WAY[name], monkeypatch)


def test_waiting_for_a_core_does_not_count(nursery):
    code = """
        from touche_widget.user_code.guard import guarded
        def work():
            end = worked() + 0.15
            while worked() < end:
                sum(range(1000))
        call = guarded(work, time_limit=0.3)
        result = call.timed_out, call.seconds
    """
    worker = started(nursery)
    clock = "touche_deno import worked" if nursery.way.name == "wasm" else "time import thread_time as worked"
    run(worker, f"from {clock}; import touche_widget.user_code.guard")
    with contextlib.ExitStack() as stack:
        # The worker shares one core with eight hogs. Each has a session, as Linux may divide a core between sessions.
        core = {min(os.sched_getaffinity(0))}
        for _ in range(8):
            hog = stack.enter_context(subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True))
            stack.callback(hog.kill)
            os.sched_setaffinity(hog.pid, core)
        os.sched_setaffinity(worker.pid, core)
        start = time.monotonic()
        timed_out, seconds = run(worker, code, seconds=0.7)
        assert time.monotonic() - start > 0.7
    assert not timed_out
    assert 0.14 < seconds < 0.3


OWNER = """
import sys
from tests.user_code.in_a_worker import nursery_for, run, started
from touche_widget.user_code.confinement.choosing import confinement
worker = started(nursery_for(confinement(sys.argv[1])))
run(worker, "import os; os.makedirs('a/b'); os.mkdir('locked', 0)")
print(flush=True)
run(worker, "import itertools; sum(itertools.count())")
"""


@pytest.mark.parametrize(
    ("way", "end"),
    [("none", signal.SIGKILL), ("system", signal.SIGHUP), pytest.param("wasm", signal.SIGKILL, marks=pytest.mark.slow)],
)
def test_nothing_outlives_a_closed_terminal_or_a_killed_owner(way, end, tmp_path):
    command = [sys.executable, "-c", f"import signal; signal.signal(1, signal.SIG_DFL){OWNER}", way]
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | {"TMPDIR": str(tmp_path)}}
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options) as owner:
        assert owner.stdout.readline() == b"\n"
        family = psutil.Process(owner.pid).children(recursive=True)
        assert len(family) >= 2
        assert any(tmp_path.iterdir())
        os.killpg(owner.pid, end)
    deadline = time.monotonic() + AMPLE
    while not all(map(is_gone, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert all(map(is_gone, family))
    assert list(tmp_path.iterdir()) == []


def test_a_program_that_cannot_be_imported_is_our_fault():
    with Nursery(UNCONFINED, "no_such_program") as nursery, pytest.raises(CannotStart, match="no_such_program"):
        nursery.start()


def test_a_pool_reads_few_ahead_and_stop_ends_its_workers_and_keeps_what_is_done():
    read, results, is_waiting = [], {}, threading.Event()

    def job(number):
        with started(nursery) as worker:
            if number > 1:
                is_waiting.set()
                run(worker, "import time; time.sleep(999)")
            return run(worker, "result = number * 10", number=number)

    def jobs():
        for number in range(1000):
            read.append(number)
            yield number, partial(job, number)

    def stop_at_the_first(number, value):
        results[number] = value
        if len(results) == 1 and number not in stopped:
            stopped.append(number)
            assert is_waiting.wait(AMPLE)
            raise KeyboardInterrupt

    stopped, before = [], set(psutil.Process().children(recursive=True))
    with pytest.raises(KeyboardInterrupt), nursery_for(UNCONFINED) as nursery, Pool(2, nursery.close) as pool:
        pool.run(jobs(), stop_at_the_first)
    assert results.items() <= {0: 0, 1: 10}.items()
    assert results
    assert len(read) == 4
    assert set(psutil.Process().children(recursive=True)) <= before

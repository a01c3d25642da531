import runpy
import sys
import threading
import time

import pytest

from touche_widget import ToucheError
from touche_widget.patterns import guard
from touche_widget.patterns.console import MOST_PRINTED
from touche_widget.patterns.guard import guarded, guarded_batch

SHORT, AMPLE = 0.1, 60


def test_gives_the_value_and_what_was_printed(capsys):

    def chatty(a, b):
        print("out")
        sys.stderr.writelines(["err", "\n"])
        print("x" * 10**6, flush=True)
        return a + b

    call = guarded(chatty, 1, 2, time_limit=AMPLE)
    assert (call.value, call.error) == (3, None)
    assert call.printed == ("out\nerr\n" + "x" * MOST_PRINTED)[:MOST_PRINTED]
    print("mine")
    assert capsys.readouterr() == ("mine\n", "")


def test_blames_the_users_line_and_not_the_library():
    def helper():
        return threading.Semaphore(-1)

    call = guarded(lambda: helper(), time_limit=AMPLE)
    assert call.line == (helper.__code__.co_firstlineno + 1, "return threading.Semaphore(-1)", "helper")
    assert f"ValueError at line {call.line.number} (`return threading.Semaphore(-1)`) of helper: sem" in str(call.error)


def recurses():
    return recurses()


class Unspeakable(Exception):
    def __str__(self):
        raise RuntimeError


def mumbles():
    raise Unspeakable


@pytest.mark.parametrize(
    ("function", "kind"),
    [(sys.exit, "SystemExit"), (recurses, "RecursionError"), (mumbles, "Unspeakable"), (None, "TypeError")],
)
def test_reports_whatever_is_raised(function, kind):
    assert guarded(function, time_limit=AMPLE).error.fields["kind"] == kind


def spins(threads):
    threads.append(threading.current_thread())
    while True: pass  # fmt: skip # noqa: E701


def catches_everything(threads):
    threads.append(threading.current_thread())
    while True:
        try:
            while True:
                print("flood")
        except:  # noqa: E722
            pass


@pytest.mark.parametrize("function", [spins, catches_everything])
def test_an_endless_loop_is_ended(function, capsys):
    threads = []
    call = guarded(function, threads, time_limit=0.3)
    assert call.timed_out
    assert call.line.function == function.__name__
    threads[0].join(AMPLE)
    assert not threads[0].is_alive()
    assert capsys.readouterr() == ("", "")


def test_a_sleeper_is_left_behind_and_ends_when_it_wakes(capsys):
    bed, threads, went_on = threading.Lock(), [], []

    def sleeper():
        threads.append(threading.current_thread())
        bed.acquire()
        went_on.append(True)

    with bed:
        assert "`bed.acquire()`" in str(guarded(sleeper, time_limit=0.3).error)
        print("still heard")
    threads[0].join(AMPLE)
    assert not went_on
    assert capsys.readouterr().out == "still heard\n"


def test_a_long_sleep_times_out():
    assert guarded(time.sleep, 3, time_limit=SHORT).timed_out


def test_input_is_refused_even_in_a_loop_that_asks_again():
    def asks():
        while True:
            try:
                return int(input("How many? "))
            except Exception:
                continue

    assert guarded(asks, time_limit=AMPLE).error.code == "guard_input"


def test_other_threads_are_heard_meanwhile(capsys):
    inside, done = threading.Event(), threading.Event()

    def waits():
        print("muted")
        inside.set()
        done.wait(AMPLE)

    caller = threading.Thread(target=guarded, args=(waits,), kwargs={"time_limit": AMPLE})
    caller.start()
    inside.wait(AMPLE)
    print("heard")
    done.set()
    caller.join()
    assert capsys.readouterr().out == "heard\n"


def test_the_limit_holds_when_called_from_another_thread():
    calls = []
    caller = threading.Thread(target=lambda: calls.append(guarded(spins, [], time_limit=SHORT)))
    caller.start()
    caller.join(AMPLE)
    assert calls[0].timed_out


def test_a_slow_import_is_not_broken_off(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.8)\nanswer = 42\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert guarded(lambda: __import__("slow_to_load").answer, time_limit=0.4).value == 42


def test_the_stop_button_ends_the_call_too(monkeypatch):
    threads = []

    def pressed(_batch, _thread):
        while not threads:
            time.sleep(0.01)
        raise KeyboardInterrupt

    monkeypatch.setattr(guard._Batch, "supervise", pressed)
    with pytest.raises(KeyboardInterrupt):
        guarded(spins, threads, time_limit=None)
    threads[0].join(AMPLE)
    assert not threads[0].is_alive()


def test_works_where_there_are_no_threads(monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    tracer = sys.gettrace()
    assert guarded(print, "hi").printed == "hi\n"
    assert guarded(spins, [], time_limit=SHORT).line.function == "spins"
    assert sys.gettrace() is tracer


def test_a_batch_ends_at_the_job_that_hangs(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_PER_BATCH", AMPLE)
    calls = guarded_batch([lambda: print("a"), lambda: 1 / 0, lambda: spins([]), lambda: 4], time_limit=0.5)
    assert [(call.printed, call.error and call.error.code) for call in calls] == [
        ("a\n", None),
        ("", "guard_raised"),
        ("", "guard_timed_out"),
    ]


@pytest.mark.parametrize("limit", [0, -1, "1", True, float("nan")])
def test_refuses_a_senseless_limit(limit):
    with pytest.raises(ToucheError, match="time_limit"):
        guarded(print, time_limit=limit)


def test_the_line_of_a_file_is_quoted_as_it_is_now(tmp_path):
    file = tmp_path / "bot.py"
    for name in ("first", "the_second"):
        file.write_text(f"def bot():\n    return {name}\n")
        assert f"(`return {name}`) of bot" in str(guarded(runpy.run_path(str(file))["bot"]).error)

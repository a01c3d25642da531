"""A room of 300 guests, with the teacher in JupyterLab: how soon a move arrives, votes, and the teacher's own clicks.

The guests are sockets in this process, on the loopback address. Usage: python -m tests.benchmarks.room [CLICKS]
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import threading
import time
import urllib.request

from playwright.sync_api import sync_playwright
from tornado.websocket import websocket_connect

from tests.benchmarks.click_to_paint import WARM_UP, milliseconds, plain_click
from tests.browser.lab import open_lab
from tests.browser.servers import launch
from touche_widget import Rules, State

GUESTS = 300
BOARDS = """
shared, alone = (Touche(level=5, seed=0, rules=Rules(auto_call=True)) for _ in range(2))
moved_at = []
shared.observe(lambda change: moved_at.append(time.time()), "state")
room = shared.share(host="127.0.0.1")
display(shared, alone)
"""


class Crowd:
    """Each guest keeps all that it hears, with the time, and reads it later."""

    def __init__(self, url):
        base, _, self.code = url.partition("?code=")
        self.address = base.replace("http", "ws") + "line"
        self.guests, self.readers = [], []
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.for_each(self.join)

    def for_each(self, action):
        for done in [asyncio.run_coroutine_threadsafe(action(number), self.loop) for number in range(GUESTS)]:
            done.result()

    async def join(self, number):
        socket, heard = await websocket_connect(self.address), []
        await socket.write_message(json.dumps({"type": "join", "name": f"Guest {number}", "code": self.code}))
        self.guests.append((socket, heard))
        self.readers.append(asyncio.create_task(self.listen(socket, heard)))

    async def listen(self, socket, heard):
        while (text := await socket.read_message()) is not None:
            if '"scene"' in text:
                heard.append((time.time(), text))

    async def vote(self, number):
        socket, heard = self.guests[number]
        letter = json.loads(heard[-1][1])
        choices = [(card["card"], square) for card in letter["scene"]["hand"]["cards"] for square in card["targets"]]
        card, square = choices[number % len(choices)]
        await asyncio.sleep(0.9 * number / GUESTS)
        request = {"type": "move", "square": square, "card": card, "call": False}
        await socket.write_message(json.dumps(request | {"id": "1", "revision": letter["own"]["revision"]}))


def first_load(url, crowd):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
        return len(page.read()) + len(crowd.guests[0][1][0][1])


def verdict(is_met):
    return "ok" if is_met else "MISSED"


def main(clicks=60):
    rng, times, delays = random.Random(0), ([], []), []
    state = State.new(level=5, seed=0, rules=Rules(auto_call=True))
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        open_lab(launch(playwright), folder) as lab,
    ):
        lab.run(BOARDS, cell=0)
        url = lab.value("room.url")
        crowd = Crowd(url)
        lab.wait_for("len(room.guests)", GUESTS)
        lab.value("str(room.vote())")
        lab.page.wait_for_timeout(2000)
        size = first_load(url, crowd)
        crowd.for_each(crowd.vote)
        lab.page.wait_for_timeout(1000)
        votes = lab.value("room.votes[0].tally.total()")
        while len(times[0]) < WARM_UP + clicks:
            if square := plain_click(state, rng):
                for index, measured in enumerate(times):
                    board = lab.board(index)
                    measured.append(milliseconds(lab.page, board.root, board.square(square), rng))
                state, moved_at = state.play(square), lab.value("moved_at[-1]")
                delays += [heard[-1][0] - moved_at if heard[-1][0] > moved_at else 9.9 for _, heard in crowd.guests]
            else:
                with lab.board(1).changing():
                    lab.value("shared.new_round() or alone.new_round()")
                state = state.next_round()
    shared, alone = (statistics.median(measured[WARM_UP:]) for measured in times)
    late = 1000 * statistics.quantiles(delays, n=20)[-1]
    print(f"A room of {GUESTS} guests, and {clicks} clicks on each of two boards in turn")
    print(f"  95% have a move within {late:.0f} ms (target: 250)  {verdict(late <= 250)}")
    print(f"  {votes} of {GUESTS} votes in one second are counted a second later  {verdict(votes == GUESTS)}")
    ratio = f"{shared / alone:.2f}× (target: 1.2)  {verdict(shared / alone <= 1.2)}"
    print(f"  click to paint: shared {shared:.1f} ms, alone {alone:.1f} ms, {ratio}")
    print(f"  first load, unzipped: {size / 1000:.0f} kB (target: 300)  {verdict(size < 300_000)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Who gets in, and who is dropped."""

import http.client
import json
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
import websocket

from tests.room.phones import HERE, Phone, connect, eventually, port_of
from tests.widget.front_end import ask, scene
from touche_widget import Touche, ToucheError
from touche_widget.room import guests
from touche_widget.room.network import addresses, limits
from touche_widget.support import host


@pytest.fixture
def game():
    return Touche(seed=7)


@pytest.fixture
def room(game):
    return game.share()


def test_nothing_is_imported_or_listens_until_the_teacher_shares():
    code = (
        "import sys, threading; from touche_widget import Touche; Touche().play; "
        "print({'segno', 'tornado.web'} & set(sys.modules), [t for t in threading.enumerate() if 'room' in t.name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set() []"


def test_the_board_shows_that_it_is_shared_and_closing_frees_the_port(game):
    assert "room" not in scene(game)
    shown, room = ask(game, "room", action="invite")["room"], game.share()
    ada, port = Phone(room, "Ada", code=f" {shown['code'].lower()}"), port_of(room)
    assert (shown["address"], "Only this computer" in shown["warning"]) == (f"{HERE}:{port}", True)
    assert "room" not in ask(game, "room", action="close")
    assert ada.wait_for_the_end() == "room_is_closed"
    socket.create_server((HERE, port)).close()


def test_the_one_page_is_small_and_holds_nothing_of_the_game(room):
    def get(path):
        connection = http.client.HTTPConnection(HERE, port_of(room))
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read()

    status, page = get("/")
    assert (status, room.code.encode() in page) == (200, False)
    assert len(page) + len(Phone(room, "Ada").heard[0]) < 300_000
    assert get("/../pyproject.toml")[0] == get("/static/widget.js")[0] == 404


def test_a_broken_request_is_refused_without_a_word_in_the_notebook(room):
    connection = http.client.HTTPConnection(HERE, port_of(room))
    connection.request("POST", "/", "x", {"Content-Type": "multipart/form-data"})
    assert connection.getresponse().status in (400, 405)


def test_wrong_codes_are_slow_but_keep_no_one_at_that_address_out(room):
    start, guesses = time.monotonic(), [connect(room) for _ in range(6)]
    for guess in guesses:
        guess.send(json.dumps({"type": "join", "name": "Eve", "code": "111111"}))
    Phone(room, "Ada")
    assert Phone(room, "Bo", code=room.code).ended is None
    assert time.monotonic() - start >= 6 * limits.SECONDS_AFTER_A_WRONG_CODE
    assert {guess.recv() for guess in guesses} == {'{"ended":"code_is_wrong"}'}
    assert room.guests == ["Ada", "Bo"]


def test_a_secret_keeps_the_seat_and_a_name_does_not(room):
    bo = Phone(room, "Bo")
    room.seat(0, "Bo")
    other = Phone(room, " ｂo\u200b")
    assert (other.scene["you"], other.scene.get("hand")) == ("bo (2)", None)
    room.locked = True
    assert Phone(room, secret=bo.secret).scene["hand"]["seat"] == 0
    assert bo.wait_for_the_end() == "open_elsewhere"
    assert Phone(room, secret="made up \ud800").ended == "guest_is_unknown"
    assert Phone(room, "Cy").ended == "room_is_locked"


def test_a_removed_guest_loses_their_seat_their_vote_and_their_secret(room):
    ada, bo = Phone(room, "Ada"), Phone(room, "Bo")
    room.seat(1, "Bo")
    vote = room.vote()
    ada.catch_up(), ada.tap("b6")
    room.remove("Ada"), room.remove("Bo")
    assert (room.guests, room.seats, vote.tally, bo.wait_for_the_end()) == ([], {}, {}, "you_are_removed")
    assert Phone(room, secret=ada.secret).ended == "guest_is_unknown"


def test_a_room_has_a_limit_and_a_guest_a_name(room, monkeypatch):
    monkeypatch.setattr(guests, "MOST_GUESTS", 1)
    phones = [Phone(room, name) for name in ("\u200b ", "x" * 99, "Bo")]
    assert ([phone.ended for phone in phones], room.guests) == (["name_is_missing", None, "room_is_full"], ["x" * 30])
    phones[1].socket.close()
    eventually(lambda: not room._guests.everyone[0].is_connected)
    assert (Phone(room, "Bo").ended, room.guests) == (None, ["Bo"])


def test_a_guest_who_keeps_connecting_has_to_wait(room):
    secret = Phone(room, "Eve").secret
    assert any(Phone(room, secret=secret).ended == "try_later" for _ in range(100))


@pytest.mark.parametrize(
    "headers",
    [{"origin": "http://other.test"}, {"origin": "null"}, {"origin": "http://other.test", "host": "other.test"}],
)
def test_pages_of_other_origins_are_refused(room, headers):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        connect(room, **headers)


def test_url_is_the_address_behind_a_proxy(game):
    room = game.share(url="https://Class.test:443/touche")
    assert room.url.startswith("https://Class.test:443/touche/?code=")
    assert Phone(room, "Ada", origin="https://class.test").ended is None


def test_a_url_of_this_computer_itself_says_where_to_listen(monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.0.2.5"])
    own, other = "http://192.0.2.5:8700/", "http://192.0.2.6:8700/"
    assert addresses.Wish.of(None, None, own[:-1]) == addresses.Wish.of(None, 8700, own) == ("192.0.2.5", 8700, None)
    assert addresses.Wish.of(None, 8642, own) == (None, 8642, own)
    assert addresses.Wish.of(None, 8700, other) == (None, 8700, other)


TEACHERS = ["undo", "hint", "save", "export", "open", "option", "paint", "go", "slide", "room", "new_game", "curtain"]
NONSENSE = [
    *({"type": type, "id": "", "revision": 0} for type in TEACHERS),
    {"type": "move", "move": "<b>rude</b>", "id": "", "revision": 0},
    {"type": "choose", "option": -1, "id": "", "revision": 0},
    {"type": ["move"]},
    [],
    "x" * 2000,
]


def test_nonsense_and_the_teachers_requests_end_the_connection_and_change_nothing(game, room):
    game.play("9D@b6")
    for number, text in enumerate([*map(json.dumps, NONSENSE), "{", "[" * 999]):
        phone = Phone(room, str(number))
        room.seat(1, str(number))
        phone.socket.send(text)
        assert phone.wait_for_the_end() == "dropped", text
    assert (game.moves, len(game.history)) == (["9D@b6"], 2)


@pytest.mark.parametrize("kind", ["requests", "pings", "pieces"])
def test_a_guest_who_floods_is_dropped_and_has_to_wait(room, kind):
    eve, ada = Phone(room, "Eve"), Phone(room, "Ada")
    request = json.dumps({"type": "cancel", "id": "", "revision": 0})
    frame = websocket.ABNF.create_frame
    flood = {
        "requests": frame(request, 1).format() * 300,
        "pings": frame("", 9).format() * 300,
        "pieces": frame("", 1, fin=0).format() + frame("", 0, fin=0).format() * 15_000,
    }
    eve.socket.sock.sendall(flood[kind])
    assert eve.wait_for_the_end() == "dropped"
    eventually(lambda: not room._guests.named("Eve").is_connected)
    assert Phone(room, secret=eve.secret).ended == "try_later"
    assert ada.catch_up()["you"] == "Ada"


def test_a_guest_who_stops_reading_is_dropped_and_keeps_the_seat(game, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_PINGS", 0.15)
    monkeypatch.setattr(limits, "SECONDS_OF_SILENCE", 0.5)
    room = game.share()
    ada = Phone(room, "Ada")
    room.seat(0, "Ada")
    eventually(lambda: scene(game)["room"]["absent"] == ["Ada"])
    monkeypatch.setattr(limits, "SECONDS_OF_SILENCE", 15)
    assert Phone(room, secret=ada.secret).scene["hand"]["seat"] == 0


def test_idle_connections_make_room_for_a_guest(room, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 3)
    idle = [socket.create_connection((HERE, port_of(room)), timeout=20) for _ in range(5)]
    assert Phone(room, "Ada").ended is None
    assert idle[0].recv(1) == b""


def test_where_no_phone_can_reach_python_it_says_so_at_once(game, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "ada")
    assert "proxy or a tunnel" in ask(game, "room", action="invite")["status"]["text"]
    assert game.share(url="https://hub.test/proxy/8642") is game.share()
    monkeypatch.setattr(host, "IN_BROWSER", True)
    with pytest.raises(ToucheError, match="inside your browser"):
        Touche().share()


def test_a_port_that_is_taken_is_named_and_the_room_stays_where_it_was(game, room):
    with socket.create_server((HERE, 0)) as taken, pytest.raises(ToucheError, match="Choose another"):
        game.share(port=taken.getsockname()[1])
    assert Phone(room, "Ada").ended is None


@pytest.mark.parametrize("wish", [{"port": "80"}, {"host": 7}, {"url": "class.test"}, {"url": "javascript:alert(1)"}])
def test_a_bad_argument_is_named(game, wish):
    with pytest.raises(ToucheError, match=next(iter(wish))):
        game.share(**wish)


def test_the_address_is_that_of_the_wifi(monkeypatch):
    cards = {"lo": HERE, "docker0": "172.17.0.1", "eth1": "169.254.3.3", "eth0": "10.0.0.2", "wlan0": "192.168.1.5"}
    cards["eth2"] = "10.9.9.9"
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth2") for name in cards})
    assert addresses.own_addresses() == ["192.168.1.5", "10.0.0.2", "172.17.0.1"]

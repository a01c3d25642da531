"""A stand-in for a guest's browser. It talks only to rooms that a test has opened on the loopback address."""

import json
import time
from urllib.parse import parse_qs, urlsplit

import websocket

HERE = "127.0.0.1"
PATIENCE = 20


def port_of(room):
    return room._server.port


def connect(room, **options):
    return websocket.create_connection(
        f"ws://{HERE}:{port_of(room)}/line",
        timeout=PATIENCE,
        http_no_proxy=[HERE],
        skip_utf8_validation=True,
        **options,
    )


def key_of(room):
    return parse_qs(urlsplit(room.url).query)["code"][0]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


class Phone:
    """`ended` is why the room sent it away, or "dropped". `heard` has every message."""

    def __init__(self, room, name=None, code=None, secret=None, **options):
        self.socket = connect(room, **options)
        self.heard, self.parts, self.secret, self.ended, self.count = [], {}, None, None, 0
        joining = {"type": "join", "name": name, "code": code or key_of(room)}
        self.socket.send(json.dumps({"type": "return", "secret": secret} if secret else joining))
        self.until(lambda scene: True)

    @property
    def scene(self):
        return self.parts["scene"] | self.parts["own"]

    def until(self, condition):
        """Read until the scene meets a condition, or the connection ends."""
        deadline = time.monotonic() + PATIENCE
        while not self.ended and not ("own" in self.parts and condition(self.scene)):
            assert time.monotonic() < deadline, self.scene
            try:
                text = self.socket.recv()
            except (ConnectionError, websocket.WebSocketConnectionClosedException):
                text = ""
            message = json.loads(text) if text else {"ended": "dropped"}
            self.secret, self.ended = message.get("secret", self.secret), message.get("ended")
            if "own" in message:
                self.heard.append(text)
                self.parts |= message
        return None if self.ended else self.scene

    def wait_for_the_end(self):
        self.until(lambda scene: False)
        return self.ended

    def send(self, type, **fields):
        self.count += 1
        self.socket.send(
            json.dumps({"type": type, "id": str(self.count), "revision": self.scene["revision"], **fields})
        )

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.until(lambda scene: scene["answered"] == str(self.count))

    def tap(self, square, card=None, call=False):
        return self.ask("move", square=square, card=card, call=call)

    def play(self, move):
        return self.tap(move.square, move.card, move.touche) if move.square else self.ask("move", move=move)

    def catch_up(self):
        """The scene as it is now. The request is one that changes nothing."""
        return self.ask("cancel")

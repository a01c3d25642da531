from types import SimpleNamespace

import pytest

from touche_widget.room import sharing
from touche_widget.room.network import addresses


@pytest.fixture(autouse=True)
def only_on_loopback(monkeypatch, caplog):
    """No test listens on a real network, leaves a room open, or has the server log an error."""
    monkeypatch.setattr(addresses, "EVERYWHERE", addresses.LOOPBACK)
    yield
    for room in sharing.open_rooms():
        room.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname != "INFO"] == []


@pytest.fixture
def in_notebook(monkeypatch):
    """There, the one room goes to the board that was shared last."""
    monkeypatch.setattr(sharing, "host", SimpleNamespace(running_shell=lambda: True))

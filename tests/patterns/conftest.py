import pytest

from touche_widget.patterns.checker import budget, causes, evidence
from touche_widget.patterns.checker.repairs import search


@pytest.fixture
def ample_time(monkeypatch):
    """The search for a cause gets so much time that it proves the same on a slow or busy computer."""
    monkeypatch.setattr(search, "CPU_SECONDS", 120)
    monkeypatch.setattr(budget, "SHORTEST_LIMIT", 0.3)
    monkeypatch.setattr(evidence, "SECONDS_FOR_A_TRACE", 1.5)
    monkeypatch.setattr(causes, "SECONDS", 120)
    monkeypatch.setattr(causes, "SECONDS_FOR_A_CASE", 5)

from types import SimpleNamespace

import pytest

from tests.hand_ins.classes import typed_name
from tests.hand_ins.exports import saved
from tests.hand_ins.files import as_zip
from touche_widget.hand_ins.download import read_download
from touche_widget.hand_ins.owners import owners
from touche_widget.hand_ins.roster import read_roster


@pytest.fixture
def roster_of(tmp_path):
    """Reads a roster of these rows. A text is a row of one cell."""

    def read(rows, form="plain"):
        rows = [[row] if isinstance(row, str) else row for row in rows]
        return read_roster(saved(tmp_path / "roster", rows, form))

    return read


@pytest.fixture
def read(tmp_path):
    """Reads a download of these files. With a roster, there is a hand-in for each owner."""
    (tmp_path / "scratch").mkdir()

    def read(files, form=as_zip, roster=None):
        download = read_download(form(tmp_path, files), tmp_path / "scratch", roster, typed_name)
        if roster is None:
            return download
        found = zip(download.hand_ins, owners([each.origin for each in download.hand_ins], roster), strict=True)
        owned = [SimpleNamespace(**owner._asdict(), files=each.files) for each, group in found for owner in group]
        return download._replace(hand_ins=sorted(owned, key=lambda each: (each.name, each.id)))

    return read

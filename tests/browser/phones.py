"""Guests in phone-sized browsers, at a room that the test has opened on the loopback address."""

import contextlib

from playwright.sync_api import expect

from tests.browser.lab import Board
from tests.browser.servers import offline_page

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def join(page, name, code=None):
    page.locator('input[name="name"]').fill(name)
    if code:
        page.locator('input[name="code"]').fill(code)
    page.locator('[data-action="join"]').click()
    return Board(page.locator(".touche"))


@contextlib.contextmanager
def phones(browser, url, names, **options):
    """A board for each guest, in a browser of their own."""
    with contextlib.ExitStack() as stack:
        boards = []
        for name in names:
            page = stack.enter_context(offline_page(browser, **PHONE, **options))
            page.goto(url)
            boards.append(join(page, name))
            expect(boards[-1].root).to_contain_text(name)
        yield boards
        assert not [problem for board in boards for problem in (*board.page.outside, *board.page.crashes)]

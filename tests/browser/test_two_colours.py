"""Painting a pattern board in two colours, and scanning it for a shape with empty squares."""

from playwright.sync_api import expect


def test_both_colours_are_painted_by_mouse_touch_and_keyboard(lab):
    pad = lab.show("PatternBoard(size=(3, 4))", "pad")
    pad.drag("a1", "c1")
    pad('[data-brush="blue"]').click()
    pad.drag("c1", "d1")
    pad('[data-brush="red"]').tap()
    pad.square("a2").tap()
    pad('[data-brush="blue"]').tap()
    pad.square("b2").tap()
    pad.square("d1").tap()
    pad.square("a3").focus()
    for key in ("1", "Enter", "2", "ArrowRight", "Enter"):
        pad.page.keyboard.press(key)
    pad.expect_pawns("red", "a1 b1 a2 a3")
    pad.expect_pawns("blue", "c1 b2 b3")
    lab.wait_for("patterns.to_text(pad)", "XXO.\nXO..\nXO..")


def test_the_scanner_crosses_a_blocked_square_that_must_be_empty(lab):
    lab.run("from touche_widget import Shape")
    pad = lab.show("PatternBoard('OXX.XX.'); pad.scan(Shape.from_text('oXXo', rotate=False))", "pad")
    assert pad.values("data-hit") == ["false", "true", "true", "true"]
    expect(pad('[data-sums="products"] span')).to_have_text(["-1", "1", "1", "0"])
    expect(pad(".t-tally")).to_contain_text("1 of 2")
    pad.press("next_match")
    expect(pad('[data-window="0 3"][data-match]')).to_be_visible()
    assert pad.values("data-hit") == ["true"] * 4

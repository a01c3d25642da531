"""The scanner's slider and weights, by mouse, touch and keyboard."""

from playwright.sync_api import expect

# Windows of 1 × 2 score 2, 1, 0, 1 and 2. The truth is the first and the second.
PAD = "PatternBoard([[1, 1, 0, 0, 1, 1]]); pad.scan([[1, 1]], truth=[[1, 1, 0, 0, 0]])"


def expect_outcomes(pad, outcomes):
    for outcome in ("hit", "miss", "false"):
        for place in (".t-detections", ".t-response"):
            expect(pad(f'{place} [data-outcome="{outcome}"]')).to_have_count(outcomes.count(outcome))
    assert pad.values("data-outcome", "[data-score]") == outcomes


def expect_numbers(pad, name, numbers):
    expect(pad(f'[data-sums="{name}"] span')).to_have_text(numbers.split())


def test_the_detections_follow_the_slider_while_python_is_busy(lab):
    pad = lab.show(PAD, "pad")
    expect_outcomes(pad, ["hit", "miss", "false"])
    assert len(set(pad(".t-response .t-outcome").evaluate_all("all => all.map(e => e.getAttribute('d'))"))) == 3

    lab.start("import os\nwhile not os.path.exists('go on'): time.sleep(0.05)")
    slider = pad('[name="threshold"]')
    box = slider.bounding_box()
    slider.hover(position={"x": box["width"] - 5, "y": box["height"] / 2})
    pad.page.mouse.down()
    slider.hover(position={"x": box["width"] / 2, "y": box["height"] / 2})
    expect_outcomes(pad, ["hit", "hit", "false", "false"])
    pad.page.mouse.up()
    (lab.folder / "go on").touch()
    lab.finish()
    assert lab.value("pad.threshold") == 1


def test_the_slider_moves_by_keyboard_and_from_a_cell(lab):
    pad = lab.show(PAD, "pad")
    slider = pad('[name="threshold"]')
    slider.press("ArrowLeft")
    slider.press("ArrowLeft")
    expect(pad(".t-tally")).to_contain_text("False alarms: 3")
    assert lab.value("pad.threshold") == 0
    lab.run("pad.threshold = 2")
    expect(slider).to_have_value("2")
    expect_outcomes(pad, ["hit", "miss", "false"])


def test_a_weight_changes_by_mouse_and_by_touch(lab):
    pad = lab.show(PAD, "pad")
    pad('[data-weight="0 1"]').click()
    pad('[data-action="weight_down"]').dblclick()
    pad('[data-action="weight_down"]').tap()
    expect(pad('[data-weight="0 1"]')).to_have_value("-2")
    expect_numbers(pad, "products", "1 -2")
    expect_numbers(pad, "running_sum", "1 -1")
    assert pad.values("data-sign", "[data-score]") == ["-1", "1", "0", "-1", "-1"]
    assert lab.value("pad.kernel.tolist()") == [[1, -2]]


def test_a_weight_changes_by_keyboard_and_no_key_reaches_the_notebook(lab):
    pad = lab.show("PatternBoard(values=[[0.5, 0.25]]); pad.scan([[1, 1]])", "pad")
    cells, keyboard = lab.cell_count(), pad.page.keyboard
    pad('[data-weight="0 0"]').press("ArrowUp")
    keyboard.press("Tab")
    keyboard.type("-0.404")
    keyboard.press("Enter")
    expect_numbers(pad, "running_sum", "1 0.9")
    expect(pad('[data-weight="0 1"]')).to_be_focused()

    pad('[data-weight="0 1"]').fill("")
    keyboard.press("Tab")
    expect(pad('[data-weight="0 1"]')).to_have_value("-0.404")
    assert (lab.value("pad.kernel.tolist()"), lab.cell_count()) == ([[2, -0.404]], cells)


def test_the_scanner_says_why_a_large_kernel_has_no_scores(lab):
    pad = lab.show("PatternBoard(size=(2, 9)); pad.scan(np.ones((3, 4)))", "pad")
    expect(pad(".t-scanner")).to_contain_text("The kernel is 3 × 4 and the board is 2 × 9")


def test_no_number_on_the_board_contradicts_its_verdict(lab):
    near = "2.83 + np.random.default_rng(0).normal(size=(6, 6)) * np.logspace(-1, -6, 6)"
    board = lab.show(f"PatternBoard(values={near}, kernel=[[1]])", "pad")
    for threshold in ("2.83", "pad.values[0, 0]", "pad.values[3, 5]"):
        lab.run(f"pad.threshold = {threshold}")
        detected = lab.value("(patterns.response(pad, pad.kernel) >= pad.threshold).ravel().tolist()")
        expect(board(".t-response [data-match]")).to_have_count(sum(detected))
        shown = float(board(".t-threshold b").text_content())
        assert [float(text) >= shown for text in board(".t-response text").all_text_contents()] == detected
        assert (float(board('[data-sums="running_sum"] span').text_content()) >= shown) == detected[0]

"""Puzzles and taps."""

import numpy as np

from tests.room.phones import Phone
from tests.widget.front_end import ask, scene
from touche_widget import PatternBoard, PuzzleBoard, State, Touche, puzzles


def test_each_guest_solves_for_themselves():
    board = PuzzleBoard([puzzles.make("finish", seed=1), puzzles.make("spot", seed=1)])
    room, puzzle = board.share(), board.puzzle
    ada, bo, cy = (Phone(room, name) for name in ("Ada", "Bo", "Cy"))
    wrong = next(m for m in puzzle.state.legal_moves() if m not in puzzle.solutions and m.square and m.card != "JK")
    bo.play(wrong), bo.play(wrong), cy.tap(wrong.square, call=wrong.touche)
    assert ada.play(puzzle.solutions[0])["status"]["tone"] == "good"
    assert (room.solved, room.wrong_answers, room.answers["Bo"]) == (["Ada"], {wrong: 2}, (wrong,))
    assert (scene(board)["answers"]["wrong"][0]["count"], board.solved) == (2, (False, False))
    board.answer(puzzle.solutions[0])
    assert bo.catch_up()["pawns"] == cy.catch_up()["pawns"] != ada.scene["pawns"]

    board.index = 1
    assert (bo.catch_up()["puzzle"]["number"], room.solved) == (1, [])
    for match in board.puzzle.solutions:
        for square in match.squares:
            bo.tap(square)
    assert (room.solved, room.wrong_answers) == (["Bo"], {})
    board.index = 0
    room.remove("Cy")
    assert room.wrong_answers == {wrong: 1}


def test_a_puzzles_solution_and_its_hidden_cards_change_no_byte():
    def heard(solution, seed):
        state = State.setup(hands=["7S 9D 2C 3C 4C", ""], seed=seed)
        phone = Phone(PuzzleBoard(puzzles.from_position(state, solutions=[solution], prompt="Well?")).share(), "Ada")
        phone.tap("b6")
        return phone.heard

    assert heard("7S@g4", 1) == heard("7S@i2", 2)


def test_a_teachers_own_puzzle_may_have_blue_to_move():
    state = State.setup(pawns={"red": "g4"}, hands=["2C", "7S"], turn=1)
    room = PuzzleBoard(puzzles.from_position(state, solutions=["7S@g4!"], prompt="Take it.")).share()
    ada = Phone(room, "Ada")
    assert [card["card"] for card in ada.scene["hand"]["cards"]] == list(state.hands[1])
    assert "Press Touché!" in ada.tap("g4")["status"]["text"]
    ada.tap("g4", call=True)
    assert (room.solved, room.answers) == (["Ada"], {"Ada": ("7S@g4", "7S@g4!")})


def test_the_next_class_starts_afresh_and_the_first_ones_answers_can_still_be_read():
    board = PuzzleBoard(puzzles.make("finish", seed=1))
    morning = board.share()
    Phone(morning, "Ada").play(board.puzzle.solutions[0])
    morning.close()
    afternoon = board.share()
    assert Phone(afternoon, "Ada").scene["task"]["due"]
    assert (morning.solved, afternoon.solved) == (["Ada"], [])


def test_votes_and_answers_can_be_read_after_the_room_has_gone_on(in_notebook):
    game, board = Touche(seed=7), PuzzleBoard(puzzles.make("finish", seed=1))
    room = game.share()
    ada, bo, first = Phone(room, "Ada"), Phone(room, "Bo"), room.vote()
    ada.catch_up(), ada.tap("b6")
    board.share()
    for phone in (ada, bo):
        phone.catch_up(), phone.play(board.puzzle.solutions[0])
    second = Touche().share().vote()
    room.remove("Bo")
    assert (room.votes, room.solved) == ([first, second], ["Ada"])
    game.share()
    assert (room.vote(), scene(game)["vote"]["voted"]) == (first, 1)


def test_taps_become_an_overlay_that_the_phones_do_not_get():
    pad = PatternBoard(np.eye(3))
    room = pad.share()
    ada, bo = Phone(room, "Ada"), Phone(room, "Bo")
    for phone, square in [(ada, "a1"), (ada, "b1"), (bo, "b1"), (bo, "c3"), (bo, "c3"), (bo, "z9")]:
        phone.ask("select", square=square)
    assert (room.taps[0].tolist(), room.answers) == ([1, 2, 0], {"Ada": ("a1", "b1"), "Bo": ("b1",)})
    assert scene(pad)["overlay"]["cells"]["b1"][1] == "2"
    assert (ada.catch_up()["selected"], ada.scene["overlay"], pad.mask.sum()) == (["a1", "b1"], None, 3)
    assert ask(pad, "room", action="show_taps")["overlay"] is None
    pad.mask = np.eye(2)
    assert (room.answers, len(ada.catch_up()["pawns"]), ada.parts["frame"]["rows"]) == ({}, 4, 2)

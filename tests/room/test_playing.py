"""Watching, playing and voting."""

import threading
import time

import pytest

from tests.room.phones import Phone, eventually
from tests.widget.front_end import ask, click, scene
from touche_widget import PatternBoard, Rules, State, Touche, ToucheError, bots
from touche_widget.room import sharing


def cards(scene):
    return tuple(card["card"] for card in scene["hand"]["cards"]) if scene.get("hand") else None


def test_a_watcher_follows_the_board_its_marks_and_its_slide():
    game = Touche(seed=7, language="nl")
    ada = Phone(game.share(), "Ada")
    game.play("9D@b6")
    game.mark("e5")
    game.slide("Nu")
    game.slide("Straks")
    game.show_slide(0)
    shown = ada.until(lambda scene: "slides" in scene)
    assert (shown["pawns"], shown["marks"]) == (scene(game)["pawns"], scene(game)["marks"])
    assert (shown["slides"]["titles"], cards(shown), shown["task"]["text"]) == (["Nu", ""], None, "Je kijkt mee")
    assert "stemming" in ada.tap("b5")["status"]["text"]
    assert len(game.moves) == 1


def test_guests_play_a_round_beside_bots_and_the_board_shows_no_hand():
    game = Touche(
        [None, bots.greedy, None, None, bots.greedy, None],
        seed=3,
        rules=Rules(goal=[("square", 1)]),
        show_hands="all",
        panel="review",
    )
    room = game.share()
    phones = {seat: Phone(room, f"G{seat}") for seat in (0, 2, 3, 5)}
    for seat in phones:
        room.seat(seat, f"g{seat}")
    while not game.over:
        board, phone = scene(game), phones[game.turn]
        assert (board["hand"], board["curtain"], board["panel"]) == (None, None, None)
        assert not any(seat["cards"] for seat in board["seats"])
        assert cards(phone.catch_up()) == game.hand
        if "choice" in phone.play(bots.greedy(game.state.view())):
            phone.ask("choose", option=0)
    assert phones[0].catch_up()["result"]
    assert scene(game)["panel"] == "review"
    phones[0].ask("next_round")
    assert game.state.round == 2


def test_only_the_mover_moves_and_only_they_hear_a_refusal():
    game = Touche(seed=7)
    room = game.share()
    ada, bo = Phone(room, "Ada"), Phone(room, "Bo")
    room.seat(0, "Ada")
    assert "plays on a phone" in click(game, "b6")["status"]["text"]
    assert scene(game)["curtain"] == "Blue"
    room.seat(1, "Bo")
    ask(game, "redo")
    bo.catch_up(), ada.catch_up()
    assert bo.tap("b6", "9D")["status"]["text"] == "It is the turn of Ada."
    assert ada.tap("e5", "9D")["status"]["tone"] == "warning"
    assert game.status == "Ada to move."
    ada.tap("b6")
    assert "had changed" in ada.ask("move", move="pass", revision=0)["status"]["text"]
    game.goto(0)
    assert not ada.catch_up()["hand"]["playable"]
    assert "looking back" in ada.tap("b6")["status"]["text"]
    ask(game, "play_on")
    assert ada.catch_up()["hand"]["playable"]
    room.seat(0, None), room.seat(1, None)
    assert (cards(scene(game)), cards(ada.catch_up())) == (game.hand, None)


def test_a_choice_of_crowning_is_made_on_the_phone_alone():
    game = Touche.setup(pawns={"red": "d1 e1 f1 d2 f2"}, hands=["JS", ""])
    room = game.share()
    ada = Phone(room, "Ada")
    room.seat(0, "Ada")
    ada.catch_up()
    assert len(ada.tap("e2")["choice"]["options"]) == 2
    assert "choice" not in scene(game)
    assert "choice" not in ada.ask("cancel")
    second = ada.tap("e2")["choice"]["options"][1][0]["squares"]
    ada.ask("choose", option=1)
    assert list(game.figures[0].squares) == second


def test_after_a_cancelled_choice_another_square_offers_its_own_crownings():
    game = Touche.setup(pawns={"red": "d1 e1 f1 d2 f2 d4 e4 f4 d5 f5"}, hands=["JS", ""])
    room = game.share()
    ada = Phone(room, "Ada")
    room.seat(0, "Ada")
    game._scenes.flush()
    ada.catch_up()
    for square in ("e2", "e5"):
        assert ada.tap(square)["choice"]["square"] == square
        ada.ask("cancel")


def test_a_removed_guests_hand_stays_behind_the_curtain():
    game = Touche(seed=7, show_hands="all")
    room = game.share()
    _, bo = Phone(room, "Ada"), Phone(room, "Bo")
    room.seat(0, "Ada")
    room.remove("Ada")
    for shown in (scene(game), bo.catch_up()):
        assert (cards(shown), shown["seats"][0]["cards"]) == (None, None)
    assert cards(ask(game, "curtain", closed=False)) == game.hand


def test_the_name_of_a_guest_who_was_removed_at_another_board_does_not_take_their_seat(in_notebook):
    game = Touche(seed=7)
    room = game.share()
    Phone(room, "Ada")
    room.seat(0, "Ada")
    PatternBoard().share().remove("Ada")
    other = Phone(game.share(), "Ada")
    assert (room.seats, cards(other.scene)) == ({}, None)


def test_a_new_game_takes_over_no_guests_name_and_no_seat_that_it_lacks():
    game = Touche(["Us", "Them", "", ""])
    room = game.share()
    for seat, name in [(0, "Ada"), (1, "Bo"), (3, "Cy")]:
        Phone(room, name)
        room.seat(seat, name)
    first = scene(game)["seats"][0]
    assert (first["name"], first["given"]) == ("Ada", "Us")
    seats = [{"name": first["given"], "bot": ""}, {"name": "", "bot": "greedy"}]
    shown = ask(game, "new_game", seats=seats, level=1, autoCall=False, freePlay=False, showHands="turn")
    assert (room.seats, shown["room"]["seats"]) == ({0: "Ada"}, {"0": "Ada"})


def test_a_vote_can_be_changed_until_it_closes_and_its_winner_is_played():
    game = Touche.setup(pawns={"blue": "g4"}, hands=["7S 9D", ""], players=["Class", bots.greedy])
    room = game.share()
    phones = [Phone(room, name) for name in "ABC"]
    vote = room.vote()
    assert room.vote() is vote
    for phone, square in zip(phones, ["b6", "b6", "g4"], strict=True):
        assert cards(phone.catch_up()) == game.hand
        phone.tap(square)
    assert phones[1].tap("g4", "7S", True)["selected"] == ["g4"]
    assert phones[1].scene["task"] == {"kind": "vote", "text": "Your vote: 7♠@g4!", "due": False}
    assert phones[0].tap("e5", "7S")["status"]["tone"] == "warning"
    assert list(vote.tally.items()) == [("7S@g4!", 2), ("9D@b6", 1)]
    assert (scene(game)["vote"], scene(game)["overlay"]) == ({"open": True, "voted": 3, "voters": 3, "rows": []}, None)
    shown = ask(game, "room", action="close_vote")
    assert {square: cell[1] for square, cell in shown["overlay"]["cells"].items()} == {"g4": "2", "b6": "1"}
    assert "No vote is open" in phones[0].tap("g4")["status"]["text"]
    chances = {row.move: row.chance for row in game.analyse()}
    assert ask(game, "room", action="chances")["vote"]["rows"][0]["chance"] == chances["7S@g4!"]
    ask(game, "room", action="play_vote")
    assert (game.moves[0], len(game.moves), room.votes, vote.choices["A"]) == ("7S@g4!", 2, [vote], "9D@b6")
    assert cards(phones[0].catch_up()) is None


def test_a_vote_belongs_to_its_position():
    game = Touche(seed=7)
    room = game.share()
    ada, vote = Phone(room, "Ada"), room.vote()
    with pytest.raises(ToucheError, match="No one has voted"):
        vote.play()
    ada.tap("b6")
    game.play(game.legal_moves()[-1])
    assert (cards(ada.catch_up()), "vote" in scene(game)) == (None, False)
    ada.play(game.legal_moves()[0])
    with pytest.raises(ToucheError, match="another position"):
        vote.play()
    game.undo()
    vote.play()
    assert game.moves == ["9D@b6"]


def test_each_slide_keeps_its_own_vote():
    game = Touche(seed=7)
    game.slide("One"), game.play("9D@b6"), game.slide("Two")
    room = game.share()
    ada, bo = Phone(room, "Ada"), Phone(room, "Bo")
    for phone in (ada, bo):
        for index in (0, 1):
            game.show_slide(index)
            room.vote()
            phone.catch_up(), phone.play(game.legal_moves()[0])
    assert [vote.tally.total() for vote in room.votes] == [2, 2]


def test_a_warning_on_a_phone_goes_when_its_scene_does():
    room = Touche(seed=7).share()
    ada = Phone(room, "Ada")
    assert ada.tap("b6")["status"]["text"] == "No vote is open now."
    room.vote()
    assert ada.until(cards)["status"]["text"] == "Red to move."


def test_a_vote_without_cards_has_chances_too():
    game = Touche(rules=Rules(free_play=True))
    room = game.share()
    vote = room.vote()
    Phone(room, "Ada").tap("e5")
    vote.close(chances=True)
    assert 0 < scene(game)["vote"]["rows"][0]["chance"] < 1
    vote.play()
    assert game.last.move.square == "e5"


def test_a_vote_never_shows_a_guests_hand_and_an_opponent_sees_nothing_of_one():
    game = Touche(seed=7)
    room = game.share()
    ada, bo = Phone(room, "Ada"), Phone(room, "Bo")
    room.seat(1, "Bo")
    vote = room.vote()
    ada.catch_up(), ada.tap("b6"), vote.close()
    assert (cards(bo.catch_up()), "vote" in bo.scene, bo.scene["overlay"]) == (game.state.hands[1], False, None)
    vote.play()
    with pytest.raises(ToucheError, match="would show that hand"):
        room.vote()


def test_the_cards_that_a_guest_may_not_know_and_the_seed_change_no_byte():
    def heard(seed, others):
        state = State.setup(hands=["9D 7S 2C 3C JK", others, ""], players=3, seed=seed)
        game = Touche.from_state(state, panel="analysis", threats=True)
        room = game.share()
        ada, bo, eve = (Phone(room, name) for name in ("Ada", "Bo", "Eve"))
        room.seat(0, "Ada"), room.seat(1, "Bo")
        sent = []

        def listen():
            for phone in (ada, eve):
                phone.catch_up()
                sent.append(dict(phone.parts))

        listen()
        ada.tap("b6")
        game.edit(hands=["7S 2C 3C JK 4C", None, None])  # What Ada has drawn, she may know.
        game.hint()
        bo.catch_up(), bo.tap("e5", "AH")
        listen()
        for card in ("AH", "KH", "7S"):
            sent += [phone.tap("g4", card) for phone in (ada, eve)]
        room.close()
        return sent

    assert heard(1, "AH 5D 6D 7D 8D") == heard(2, "KH 5S 6S 8S 9S")


def test_a_scene_is_made_once_for_each_seat(monkeypatch):
    game = Touche(seed=7)
    room = game.share()
    phones = [Phone(room, str(number)) for number in range(6)]
    room.seat(1, "0")
    made, make = [], room.stage.scene
    monkeypatch.setattr(room.stage, "scene", lambda viewpoint: made.append(viewpoint) or make(viewpoint))
    game._changes.locked(lambda: (made.clear(), room.post.publish(), phones.append(len(made))))
    assert phones[-1] == 2


def test_guests_join_and_follow_while_a_cell_holds_the_board():
    game = Touche(seed=7)
    room, seen = game.share(), []

    def join():
        seen.append(Phone(room, "Ada").scene["last"])

    def long_cell():
        guest = threading.Thread(target=join)
        guest.start()
        eventually(lambda: room._guests.everyone and room._guests.everyone[0].is_connected)
        time.sleep(0.06)
        game.play("9D@b6")
        guest.join()

    game._changes.locked(long_cell)
    assert seen[0]["square"] == "b6"


def test_closing_the_room_while_a_move_waits_plays_nothing_and_logs_nothing():
    game = Touche(seed=7)
    room = game.share()
    ada = Phone(room, "Ada")
    room.seat(0, "Ada")
    ada.catch_up()
    lobby = room._server._lobby

    def long_cell():
        ada.send("move", square="b6", card=None, call=False)
        eventually(lambda: any(line.is_waiting for line in lobby.lines.values()))
        room.close()

    game._changes.locked(long_cell)
    lobby.clerk.shutdown()
    assert (ada.wait_for_the_end(), game.moves) == ("room_is_closed", [])


def test_running_the_cell_again_keeps_the_room_its_guests_and_their_seats(in_notebook):
    first = Touche(seed=7)
    room = first.share()
    ada = Phone(room, "Ada")
    room.seat(0, "Ada")
    second = Touche(seed=8)
    assert second.share() is second.share() is room
    assert cards(ada.catch_up()) == second.hand
    assert ("room" in scene(first), scene(first)["hand"]) == (False, None)


def test_after_a_restart_the_guests_of_an_autosaved_game_find_their_seats(tmp_path):
    file = tmp_path / "class.touche.json"
    room = Touche(seed=7, autosave=file).share()
    ada, url = Phone(room, "Ada"), room.url
    room.seat(0, "Ada")
    assert scene(Touche(autosave=file))["room"]["seats"] == {"0": "Ada"}, "The room comes along to the new board."
    room._server.close(None)  # The kernel ends.
    room._server = None
    assert not any(ada.secret in each.read_text() for each in tmp_path.iterdir())
    assert "Ada" not in file.read_text()
    game = Touche(seed=7, autosave=file)
    assert ("room" in scene(game), scene(game)["hand"]) == (False, None)
    room = game.share()
    assert (room.url, cards(Phone(room, secret=ada.secret).scene)) == (url, game.hand)
    room.close()
    assert list(tmp_path.iterdir()) == [file]


def test_a_room_gives_way_to_another_python_that_goes_on_with_its_game(tmp_path, monkeypatch):
    old = Touche(seed=7, autosave=tmp_path / "x.json")
    room = old.share()
    ada = Phone(room, "Ada")
    room.seat(0, "Ada")
    monkeypatch.setattr(sharing, "_rooms", [])  # Another Python does not know this room.
    new = Touche(autosave=tmp_path / "x.json").share()
    assert (new.url, ada.wait_for_the_end(), Phone(new, secret=ada.secret).scene["you"]) == (room.url, "dropped", "Ada")
    eventually(lambda: "newer board" in old.status)
    assert ("room" in scene(old), scene(old)["hand"]) == (False, None)
    new.close()


@pytest.mark.parametrize("text", ["", "[]", '{"guests": 3}', '{"guests": {}, "seats": {}, "code": "", "key": ""}'])
def test_a_damaged_guest_list_gives_a_new_room(text, tmp_path):
    (tmp_path / ".x.json.room").write_text(text)
    assert len(Touche(autosave=tmp_path / "x.json").share().code) == 6


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda room: room.seat(0, "Eve"), "No guest is called 'Eve'"),
        (lambda room: room.seat(1, "Ada"), "A bot plays seat 1"),
        (lambda room: room.seat(2, "Ada"), "seat"),
        (lambda room: (room.remove("Ada"), room.seat(0, "Ada")), "no one has joined"),
        (lambda room: room.answers, "PuzzleBoard or PatternBoard"),
        (lambda room: room.taps, "needs a shared PatternBoard"),
        (lambda room: (room.close(), room.vote()), "is closed"),
    ],
)
def test_a_slip_is_named(slip, words):
    room = Touche([None, bots.greedy]).share()
    Phone(room, "Ada")
    with pytest.raises(ToucheError, match=words):
        slip(room)

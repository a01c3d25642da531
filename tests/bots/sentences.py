"""Is each sentence of a hint true? It is worked out the slow way, by playing moves."""

from touche_widget import State
from touche_widget.engine.cards import JOKER


def sentences_of(reason):
    """The parts of a reason, also those inside another."""
    for part in reason.fields.get("parts", [reason]):
        yield part
        if "reason" in part.fields:
            yield part.fields["reason"]


def untrue_sentences(state, hint):
    return [str(part) for part in sentences_of(hint.reason) if not is_true(part.code, part.fields, state, hint)]


def finishing_moves(state, side, cards):
    """The moves that crown for a side, if it were on turn and held the cards."""
    if state.over:
        return []
    position = state.position._replace(turn=side - 1, swapped=False)
    theirs = State(position, state.deal._replace(hands=(tuple(dict.fromkeys(cards)),) * state.players))
    mine, near = set(state.view().pawns(side)), set()
    for placement in state.live_placements(side):
        if len(gaps := set(placement.squares) - mine) == 1:
            near |= gaps
    played = {move: theirs.play(move) for move in theirs.legal_moves() if move.square in near}
    return [(move, after.winner) for move, after in played.items() if after.last.figures]


def is_true(code, said, state, hint):
    move, view, after = hint.move, state.view(), state.play(hint.move)
    figures, unseen, layout = after.last.figures, view.unseen, state.rules.board
    mine, placement = set(after.view().pawns(state.side)), set(hint.squares)
    kept = [*state.hand]
    if move.card:
        kept.remove(move.card)

    def through(square):
        return [p for p in state.live_placements(state.side) if square in p.squares]

    def is_safe(then):
        return not any(finishing_moves(then, side, unseen) for side in state.sides if side != state.side)

    def winning_claims(then):
        return [m.square for m, winner in finishing_moves(then, then.side, ()) if winner]

    match code.removeprefix("hint_"):
        case "break" | "block":
            theirs = set(view.pawns(said["side"]))
            live = [(p.shape, set(p.squares)) for p in state.live_placements(said["side"])]
            is_counted = (len(placement & theirs), len(placement)) == (said["pawns"], said["size"])
            is_hit = move.square in placement and (move.square in theirs) == (code == "hint_break")
            return is_counted and is_hit and (said["shape"], placement) in live
        case "join":
            is_live = (said["shape"], placement) in [(p.shape, set(p.squares)) for p in through(move.square)]
            return (
                is_live
                and {*said["others"], move.square} == placement & mine
                and said["pawns"] == len(placement & mine)
            )
        case "begin" | "in_hand":
            return all(card in kept and set(layout.squares_of(card)) & placement - mine for card in said["cards"])
        case "gaps":
            return set(said["gaps"]) == placement - mine
        case "ways":
            shape = next(p.shape for p in through(move.square) if set(p.squares) == placement)
            counts = [len(mine & set(p.squares)) for p in through(move.square) if p.shape == shape]
            return counts.count(len(placement & mine)) == said["ways"]
        case "alone":
            return all(mine & set(p.squares) == {move.square} for p in through(move.square))
        case "no_use":
            return not through(move.square)
        case "most_room":
            return (
                said["count"] == len(through(move.square)) == max(len(through(m.square)) for m in state.legal_moves())
            )
        case "less_room":
            return len(through(move.square)) == said["count"] < said["most"] == len(through(said["other"]))
        case "joker_square" | "card_gone":
            return layout.card_at(move.square) not in unseen
        case "win":
            return after.winner == state.side
        case "draw":
            return after.over and not after.winner
        case "figure":
            return [figure.shape for figure in figures] == [said["shape"]]
        case "figures":
            return len(figures) == said["count"]
        case "call":
            return after.last.captured is not None
        case "no_call":
            return after.last.forgotten_call and move.square in view.pawns(said["side"])
        case "claim" | "swap" | "pass":
            return code == f"hint_{move.kind}"
        case "joker_spent":
            return move.card == JOKER
        case "missed_win":
            return state.play(said["move"]).winner == state.side != after.winner
        case "missed" | "missed_more":
            return len(state.play(said["move"]).last.figures) == said.get("count", 1) > len(figures)
        case "allows_claim":
            return set(said["squares"]) == {m.square for m, _ in finishing_moves(after, said["side"], ())}
        case "allows" | "allows_card":
            moves = [m for m, _ in finishing_moves(after, said["side"], unseen)]
            cards = {card if isinstance(card, str) else JOKER for card in said.get("cards", [JOKER])}
            return set(said["squares"]) == {m.square for m in moves} and cards == {m.card for m in moves}
        case "safe":
            return is_safe(after)
        case "defence":
            return is_safe(state.play(said["move"]))
        case "no_defence":
            return not any(is_safe(state.play(other)) for other in state.legal_moves())
        case "danger":
            claims = [m.square for then in (state, after) for m, won in finishing_moves(then, said["side"], ()) if won]
            return said["square"] in claims
        case "stopped" | "not_stopped":
            return bool(winning_claims(after)) == (code == "hint_not_stopped")
    raise AssertionError(f"Nothing checks {code}.")

"""What the text of each notebook says about its outputs, as expressions that hold once it has run."""

CLAIMS = {
    "play": [
        "len(game.moves) >= 2",
        "pairs(patterns.from_squares('d1 e1 g1')) == [[(0, 3), (0, 4)]]",
    ],
    "demo": [
        "[m for m in game.legal_moves() if len(game.state.play(m).figures) == 2] == ['JS@e5']",
        "any(found.orientation == 0 for found in find_ts(crowd))",
    ],
    "01-play-and-arrays": [
        "(board[3, 6], board[6, 3], board[0, 0]) == (1, 0, -1)",
        "(start.mask('red') == red).all()",
    ],
    "02-loops": [
        "patterns.response(sample, [[1, 1], [1, 1]]).size == 12",
        "sum(figure.side == game.winner for figure in game.figures) == 4",
        "len(find_squares(game.mask(game.winner))) >= 4",
    ],
    "03-shapes-as-data": [
        "sum(len(shape.orientations) for shape in SHAPES.values()) == 15",
        "turn({(0, 0), (0, 2), (1, 0), (2, 1)}) == tidy({(0, 0), (2, 0), (0, -1), (1, -2)})",
        "len(ALL_TEES) == 8",
    ],
    "04-correlation": [
        "window.sum() == 6 and (window * CROSS).sum() == 5",
        "(correlate(sample, CROSS).shape, correlate(sample, BAR).shape) == ((3, 5), (5, 4))",
        "(cross_scores(sample) == 5).sum() == 2",
    ],
    "05-bitboards": [
        "patterns.to_squares(pairs(pad.mask)) == ['c2', 'd2', 'l6', 'f9']",
        "to_bitboard(from_squares('l6 a7')) == 2**71 + 2**72",
    ],
    "06-near-misses": [
        "finishing(sample).sum() == 3 and (heat(sample) >= 2).sum() == 1",
        "(heat(empty)[0, 0] * 64, heat(empty)[1, 1] * 64) == (1, 4)",
        "{'e3', 'l5', 'i7', 'f11'} <= set(patterns.to_squares(finishing(start.mask('blue'))))",
        "[str(shape) for shape in puzzle.state.wanted] == ['cross']",
    ],
    "07-learning": [
        "labels.mean() == 0.5 and windows.sum(axis=(1, 2)).min() >= 5",
        "0.45 < whole.score(features(masks[1500:]), labels[1500:]) < 0.55",
        "whole.score(features(masks[:1500]), labels[:1500]) > 0.6",
        "model.coef_[0][TEE.kernels[0].ravel() == 1].min() > 5 * abs(model.coef_[0][[3, 5, 6, 8]]).max()",
        "(sparse.sum(axis=(1, 2)) == 5).all()",
        "fussy.score(features(sparse[1500:]), sparse_labels[1500:]) == 1",
        "(fussy.coef_[0][[3, 5, 6, 8]] < -1).all()",
        "count_mistakes(model) == 0 < count_mistakes(fussy)",
        "np.mean([(windows[:1500] == w).all(axis=(1, 2)).any() for w in windows[1500:]]) > 0.5",
        "cross_model.tree_.feature[0] == 4",
    ],
    "08-bots": [
        "len(view.legal_moves()) == 9",
        "result.complete and result.forfeits['my_bot'] == 0",
    ],
}

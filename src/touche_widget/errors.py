"""Every class of error, for those who want to catch one cause and not the others."""

from .engine.errors import (
    BadFile,
    BadInput,
    CardNotInHand,
    IllegalClaim,
    IllegalCrowning,
    IllegalMove,
    IllegalPass,
    IllegalSwap,
    ImpossiblePosition,
    MissingExtra,
    RoundOver,
    SquareTaken,
    ToucheError,
    UnknownOption,
    UnreadableMove,
    WrongSquare,
)

__all__ = [
    "BadFile",
    "BadInput",
    "CardNotInHand",
    "IllegalClaim",
    "IllegalCrowning",
    "IllegalMove",
    "IllegalPass",
    "IllegalSwap",
    "ImpossiblePosition",
    "MissingExtra",
    "RoundOver",
    "SquareTaken",
    "ToucheError",
    "UnknownOption",
    "UnreadableMove",
    "WrongSquare",
]

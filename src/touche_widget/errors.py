"""Every class of error, for those who want to catch one cause and not the others."""

from .bots.matches import BotFailed
from .support.errors import (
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
from .support.files import FileProblem, MissingFile
from .user_code.confinement.way import CannotConfine

__all__ = [
    "BadFile",
    "BadInput",
    "BotFailed",
    "CannotConfine",
    "CardNotInHand",
    "FileProblem",
    "IllegalClaim",
    "IllegalCrowning",
    "IllegalMove",
    "IllegalPass",
    "IllegalSwap",
    "ImpossiblePosition",
    "MissingExtra",
    "MissingFile",
    "RoundOver",
    "SquareTaken",
    "ToucheError",
    "UnknownOption",
    "UnreadableMove",
    "WrongSquare",
]

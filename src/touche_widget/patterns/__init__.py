"""The pattern-detection lab: find shapes in masks, and learn exactly where your own detector is wrong.

>>> from touche_widget import patterns
>>> patterns.count([[1, 1, 1], [1, 1, 1]], "square")
2
"""

from .counting import count
from .finding import find, heatmap, near
from .matches import Match
from .scanning import response

__all__ = ["Match", "count", "find", "heatmap", "near", "response"]

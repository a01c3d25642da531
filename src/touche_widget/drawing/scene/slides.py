"""What a slide draws on the board."""

from __future__ import annotations

from functools import lru_cache

from ...records.slides import Slide
from ..protocol import SlideLayers
from . import layers
from .frame import Grid


@lru_cache(maxsize=8)
def slide_layers(slide: Slide, grid: Grid) -> SlideLayers:
    """It is shared, so do not change it."""
    return {
        "marks": [layers.mark(*mark) for mark in slide.marks],
        "overlay": slide.overlay and layers.overlay(grid, slide.overlay.values, slide.overlay.label),
        "drawings": slide.drawings,
    }

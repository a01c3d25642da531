"""The order in which explanations are tried. The first that fits the evidence is the hint."""

from __future__ import annotations

from ...engine.messages import Message
from . import hints_conduct, hints_extra, hints_missed, hints_numbers
from .evidence import Evidence

# Those that prove their case, by repairing the input or the answer, come before those that read the minimal board.
FOR_ANY_EXERCISE = (
    hints_conduct.unsteady,
    hints_conduct.never_ends,
    hints_conduct.changes_input,
    hints_numbers.adds_bools,
    hints_numbers.assumes_a_size,
    hints_numbers.overflows,
    hints_numbers.is_true,
    hints_conduct.raises,
    hints_conduct.no_return,
    hints_conduct.flat_list,
    hints_conduct.wrong_form,
    hints_numbers.swaps_rows_and_columns,
    hints_numbers.is_shifted,
    hints_extra.duplicates,
)
FOR_A_SHAPE = (
    hints_extra.ignores_the_mask,
    hints_missed.flipped_kernel,
    hints_missed.misses_a_lone_match,
    hints_missed.keeps_one_of_several,
    hints_missed.misses_a_long_run,
    hints_missed.minds_bystanders,
    hints_extra.sees_something_in_nothing,
    hints_extra.forgets_to_reset,
    hints_extra.wraps,
    hints_extra.fills_in_the_edge,
    hints_extra.accepts_a_look_alike,
    hints_extra.names_other_cells,
)


def hint_for(evidence: Evidence) -> Message:
    """The likely mistake, or if none fits, how to go on."""
    for explain in FOR_ANY_EXERCISE:
        if hint := explain(evidence):
            return hint
    if evidence.shape is not None:
        for explain_shape in FOR_A_SHAPE:
            if hint := explain_shape(evidence, evidence.shape):
                return hint
    return Message(
        "hint_unknown",
        "None of the usual mistakes fits. Call your detector on the report's .mask, and follow it step by step.",
    )

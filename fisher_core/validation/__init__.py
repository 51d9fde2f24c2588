"""Find how well a recipe classifies rows that it has not seen. docs/studies.md has the definitions."""

from typing import TYPE_CHECKING

from fisher_core.lazy import on_first_use

if TYPE_CHECKING:  # bundlers follow these too
    from fisher_core.validation.assessment import Assessment, TwoClass, assess
    from fisher_core.validation.by_row import LeaveOneOut, leave_one_out
    from fisher_core.validation.defaults import names_groups, opens_held_out
    from fisher_core.validation.folds import holds_out_each_row
    from fisher_core.validation.held_out import HeldOut, hold_out
    from fisher_core.validation.measures import Roc, auc_interval, confusion, roc, wilson_interval
    from fisher_core.validation.ranking import Ranked, rank
    from fisher_core.validation.shuffling import PermutationTest, permutation_test
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "assessment": ("Assessment", "TwoClass", "assess"),
            "by_row": ("LeaveOneOut", "leave_one_out"),
            "defaults": ("names_groups", "opens_held_out"),
            "folds": ("holds_out_each_row",),
            "held_out": ("HeldOut", "hold_out"),
            "measures": ("Roc", "auc_interval", "confusion", "roc", "wilson_interval"),
            "ranking": ("Ranked", "rank"),
            "shuffling": ("PermutationTest", "permutation_test"),
        },
    )

__all__ = [
    "Assessment",
    "HeldOut",
    "LeaveOneOut",
    "PermutationTest",
    "Ranked",
    "Roc",
    "TwoClass",
    "assess",
    "auc_interval",
    "confusion",
    "hold_out",
    "holds_out_each_row",
    "leave_one_out",
    "names_groups",
    "opens_held_out",
    "permutation_test",
    "rank",
    "roc",
    "wilson_interval",
]

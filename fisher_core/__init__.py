"""Fit Fisher's linear discriminant to numpy arrays.

docs/mathematics.md and docs/studies.md have the definitions.
"""

from typing import TYPE_CHECKING

from fisher_core.classifiers import CLASSIFIERS
from fisher_core.errors import NoDiscriminantError, Reason, Undefined
from fisher_core.fitted import Fit
from fisher_core.lazy import on_first_use
from fisher_core.lda.model import Model, fit
from fisher_core.recipe import Recipe
from fisher_core.sampling import sample_gaussian

if TYPE_CHECKING:  # bundlers follow these too
    from fisher_core.significance import box_m
    from fisher_core.validation import leave_one_out
else:
    __getattr__ = on_first_use(__name__, {"significance": ("box_m",), "validation": ("leave_one_out",)})

__all__ = [
    "CLASSIFIERS",
    "Fit",
    "Model",
    "NoDiscriminantError",
    "Reason",
    "Recipe",
    "Undefined",
    "box_m",
    "fit",
    "leave_one_out",
    "sample_gaussian",
]

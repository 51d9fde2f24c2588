"""Fisher's linear discriminant on numpy arrays. docs/mathematics.md has the definitions."""

from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.model import Model, fit
from fisher_core.sampling import sample_gaussian

__all__ = ["Model", "NoDiscriminantError", "Reason", "fit", "sample_gaussian"]

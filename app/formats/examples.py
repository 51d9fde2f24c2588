"""List the scenes and data sets of the Examples menu and its gallery, in the order of both."""

import tomllib
from dataclasses import dataclass, replace

import resources
from app.document import edits
from app.document.document import Document
from app.text.i18n import N_
from fisher_core.sampling import covariance_root


@dataclass(frozen=True)
class Example:
    title: str
    file: str
    point: str  # what to see in it
    credit: str = ""

    def document(self) -> Document:
        path = resources.ROOT / "examples" / self.file
        if path.suffix == ".toml":
            from app.formats.toml_documents import Description, described
            from app.formats.validating import validated

            return described(validated(tomllib.loads(path.read_text(encoding="utf-8")), Description))
        from app.formats.tables import read_table

        return replace(read_table(path).document, credit=self.credit)


class _Tutorial(Example):
    """The first window's example is built here, so that start-up need not import the validator."""

    def document(self) -> Document:
        shape = covariance_root([[1, 2], [2, 5]])
        first = edits.add_cloud(Document(), 0, (3, 1), shape, count=100, seed=3)
        return edits.add_cloud(first, 1, (1, 3), shape, count=100, seed=4)


# fmt: off
TUTORIAL = _Tutorial(N_("Tutorial: two slanted clouds"), "tutorial",
                     N_("The means alone mislead: the slant of the clouds counts too."))
EXAMPLES = (
    TUTORIAL,
    Example(N_("Tutorial: first mean at (10, 5)"), "tutorial_apart.toml",
            N_("The same clouds far apart, where the means alone will do.")),
    Example(N_("Ten points, to check by hand"), "ten_points.toml",
            N_("Work it out on paper, and compare each line with Steps.")),
    Example(N_("An outlier"), "outlier.toml",
            N_("One far point turns the boundary. Erase it and see.")),
    Example(N_("A rare class"), "rare_class.toml",
            N_("Few errors in all, yet most of the rare class is missed.")),
    Example(N_("Three classes in a row"), "three_in_a_row.toml",
            N_("Least squares loses the middle class. Fisher's rule does not.")),
    Example(N_("Unequal spreads"), "unequal_spreads.toml",
            N_("One class is far tighter, so a quadratic boundary does better.")),
    Example(N_("XOR"), "xor.toml",
            N_("The means almost meet, and no line can part the classes.")),
    Example(N_("Moons"), "moons.toml",
            N_("A line cuts off the tips. Kernel Fisher follows the curves.")),
    Example(N_("Rings"), "rings.toml",
            N_("One class surrounds the other. Only a curve can part them.")),
    Example(N_("Iris flowers"), "iris.csv",
            N_("Fisher's own example. One axis does nearly all the work."),
            "E. Anderson (1935); R. A. Fisher (1936), Annals of Eugenics 7, 179–188; R"),
    Example(N_("Wine cultivars"), "wine.csv",
            N_("Thirteen measurements come down to two axes that part three cultivars."),
            "M. Forina et al., PARVUS, Genoa; UCI Machine Learning Repository"),
)
# fmt: on

"""List every axis that the plane can show: canonical axes, then principal components, then features."""

from dataclasses import dataclass
from typing import Any

from app.analysis.analysis import Analysis
from app.scene.axis_names import axis_names
from app.scene.projection import Projection
from app.scene.view import Space


@dataclass(frozen=True)
class AxisChoices:
    """An axis is known by its place in the list."""

    canonical: tuple[str, ...]
    principal: tuple[str, ...]
    features: tuple[int, ...]  # the table's columns
    column_names: tuple[str, ...]

    def names(self) -> list[str]:
        return [*self.canonical, *self.principal, *(self.column_names[column] for column in self.features)]

    def same_kind(self, place: int) -> range:
        """Return the places of the axes that can be shown with this one."""
        return next((kind for kind in self._kinds().values() if place in kind), range(0))

    def shown(self, projection: Projection) -> tuple[int, int]:
        """Return the places of a projection's axes. A turned one counts as the first two canonical axes."""
        if projection.space is None:
            start, columns = self._kinds()[None].start, projection.columns or ()
            places = [self.features.index(column) if column in self.features else 0 for column in columns] or [0]
            return start + places[0], start + places[-1]
        start = self._kinds()[Space.PRINCIPAL].start if projection.space is Space.PRINCIPAL else 0
        return start + projection.ranks[0], start + projection.ranks[1]

    def view_fields(self, across: int, up: int) -> dict[str, Any]:
        """Return the fields of a View that show two axes. If the second is of another kind, the first's is used."""
        space, kind = next((space, kind) for space, kind in self._kinds().items() if across in kind)
        if up not in kind:
            up = kind.start + (across == kind.start)
        ranks = across - kind.start, up - kind.start
        if space is None:
            return {"pair": (self.features[ranks[0]], self.features[ranks[1]])}
        return {"pair": None, "space": space, "ranks": ranks}

    def _kinds(self) -> dict[Space | None, range]:
        first, second = len(self.canonical), len(self.canonical) + len(self.principal)
        return {
            Space.CANONICAL: range(first),
            Space.PRINCIPAL: range(first, second),
            None: range(second, second + len(self.features)),
        }


def axis_choices(analysis: Analysis) -> AxisChoices:
    document, texts = analysis.document, analysis.document.table.categories
    features = tuple(column for column in document.features if column not in texts) if texts else document.features
    return AxisChoices(
        tuple(axis_names(analysis, Space.CANONICAL)) if analysis.model else (),
        tuple(axis_names(analysis, Space.PRINCIPAL)) if analysis.fit else (),
        features if len(features) > 1 else (),
        document.columns,
    )

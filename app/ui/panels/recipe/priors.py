"""These controls set the priors."""

from app.document.document import Document
from app.document.study import PriorChoice
from app.document.study_edits import with_recipe
from app.session.session import Session
from app.text.i18n import N_, _
from app.text.names import short
from app.text.numbers import percent
from app.tools.gesture import Change
from app.ui.panels.recipe.part import Form
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.controls import muted
from app.ui.widgets.number_slider import NumberSlider

_GIVEN = "given"
_MOST_LISTED = 4
_LEAST_PRIOR = 0.0001


class PriorControls:
    def __init__(self, session: Session, form: Form) -> None:
        self._session, self._form = session, form
        self.kind = Chooser(
            _("Priors"), _("How common each class is taken to be. Priors move the boundary, but never turn it.")
        )
        self.kind.activated.connect(lambda: self._choose_kind())
        self.share = NumberSlider(_("Priors"), _("Drag to give the priors yourself."), _LEAST_PRIOR, 1 - _LEAST_PRIOR)
        self.share.moved.connect(self._set_share)
        self.share.ended.connect(session.commit)
        self.shares = muted()
        form.add(_("Priors"), self.kind)
        form.addRow(self.share)
        form.addRow(self.shares)

    def fill(self, document: Document) -> None:
        priors, chosen = self._priors(), self._slider_class()
        entries: list[tuple[str, object]] = [
            (_("Equal"), "equal"),
            (_("Proportional"), "proportional"),
            (_("Given"), _GIVEN),
        ]
        offer(self.kind, entries, _kind(document))
        self._form.offer(chosen is not None and (len(priors) == 2 or _kind(document) == _GIVEN), self.share)
        names = [style.name for style in self._session.scene.document.classes]
        shown = list(priors) if len(priors) <= _MOST_LISTED else [] if chosen is None else [chosen]
        self.shares.setText("    ".join(f"{short(names[each])}:\u00a0{percent(priors[each])}" for each in shown))
        self._form.offer(bool(shown) and (len(priors) == 2 or _kind(document) != "equal"), self.shares)
        if chosen is not None:
            if self._session.updater.is_current:
                self.share.set_value(priors[chosen])
            for control in (self.share.slider, self.share.field):
                control.setAccessibleName(_("Prior of {name}").format(name=names[chosen]))

    def _priors(self) -> dict[int, float]:
        fit = self._session.scene.fit
        return dict(zip(fit.classes.tolist(), fit.priors.tolist(), strict=True)) if fit else {}

    def _slider_class(self) -> int | None:
        """Return the first of two classes; of more, the active one."""
        priors, active = self._priors(), self._session.view.active_class
        return min(priors) if len(priors) == 2 else active if active in priors else None

    def _weights(self, priors: dict[int, float]) -> tuple[float, ...]:
        """Give every class a weight. Those with no rows yet get an average one."""
        return tuple(priors.get(label, 1 / (len(priors) or 1)) for label in range(len(self._session.document.classes)))

    def _choose_kind(self) -> None:
        chosen, document = self.kind.currentData(), self._session.document
        if chosen != _kind(document):
            priors: PriorChoice = self._weights(self._priors()) if chosen == _GIVEN else chosen
            self._session.apply(N_("Change priors"), with_recipe(document, priors=priors))

    def _set_share(self, share: float) -> None:
        if (chosen := self._slider_class()) is not None:
            priors = self._priors()
            others = sum(prior for label, prior in priors.items() if label != chosen)
            scaled = {label: share if label == chosen else (1 - share) * p / others for label, p in priors.items()}
            document = with_recipe(self._session.document, priors=self._weights(scaled))
            self._session.preview(Change(N_("Change priors"), document))


def _kind(document: Document) -> str:
    return document.recipe.priors if isinstance(document.recipe.priors, str) else _GIVEN

"""This card names the rows that fit no class."""

from functools import partial

from app.analysis.row_list import Only
from app.analysis.row_names import row_names
from app.document.conditions import RowSet
from app.document.document import Document
from app.text.i18n import _, ngettext
from app.text.names import name_list
from app.ui.panels.requests import Requests
from app.ui.widgets.card import Card
from app.ui.widgets.controls import button, label, muted, say
from fisher_core.arrays import Integers
from fisher_core.typicality import LEAST_TYPICALITY

_MOST_NAMED = 6


class MisfitCard(Card):
    """A new row that fits no class is the news. Among the fitted rows, a few are to be expected."""

    def __init__(self, requests: Requests) -> None:
        super().__init__()
        self.names, self.meaning, self.others = label(selectable=True), muted(), muted()
        self.list_button = button(
            _("List"), _("Rows that fit no class"), partial(requests.rows.emit, Only.MISFITS), "link"
        )
        self.top.addWidget(self.list_button)
        for text in (self.names, self.meaning, self.others):
            self.body.addWidget(text)

    def show_waiting(self) -> None:
        self.set_title(_("Rows that fit no class"))
        self.names.setText("…")

    def show_rows(self, document: Document, fitted: Integers, misfits: Integers) -> None:
        self.setVisible(len(misfits) > 0)
        is_fitted = RowSet(fitted).holds(misfits)
        new, old = misfits[~is_fitted], misfits[is_fitted]
        if len(new):
            title = ngettext("{count:,} new row fits no class", "{count:,} new rows fit no class", len(new))
            meaning = _("Such a row is far from every class, so do not trust its predicted class.")
        else:
            title = ngettext("{count:,} fitted row fits no class", "{count:,} fitted rows fit no class", len(old))
            meaning = _against_chance(len(old), len(fitted))
        news = new if len(new) else old
        self.set_tone("caution" if len(new) else "plain")
        self.set_title(title.format(count=len(news)))
        self.names.setText(_named(document, news))
        self.meaning.setText(meaning)
        say(self.others, _("Fitted rows: {names}").format(names=_named(document, old)) if len(new) and len(old) else "")


def _named(document: Document, ids: Integers) -> str:
    return name_list(row_names(document, ids[: _MOST_NAMED + 1]), _MOST_NAMED)


def _against_chance(count: int, rows: int) -> str:
    expected = LEAST_TYPICALITY * rows
    if count <= max(3 * expected, 2):
        return _("About 1 in 100 ordinary rows lies this far from every class.")
    return _(
        "Chance explains about 1 row in 100. The rest may be outliers, "
        "or come from a class that spreads more than the others."
    )

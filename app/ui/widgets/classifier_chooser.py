"""The recipe and the lecture's bar share this list of classifiers."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from app.document.study_edits import with_recipe
from app.session.session import Session
from app.text.classifier_names import classifier_name, classifier_tip
from app.text.i18n import N_, _
from app.ui.widgets.choosers import Chooser
from app.ui.widgets.controls import tip
from app.ui.widgets.qt_names import Role
from fisher_core import CLASSIFIERS


def classifier_chooser(session: Session) -> QComboBox:
    """Make a list that changes the recipe's classifier. Its owner calls `show_classifier` when it refreshes."""
    box = Chooser(_("Classifier"), _("The rule that decides. Compare ranks them all on the same folds."))
    for place, name in enumerate(CLASSIFIERS):
        box.addItem(classifier_name(name), name)
        box.setItemData(place, tip(classifier_tip(name)), Role.ToolTipRole)
    box.activated.connect(partial(_choose, box, session))
    return box


def show_classifier(box: QComboBox, session: Session) -> None:
    box.setCurrentIndex(box.findData(session.document.recipe.classifier))


def _choose(box: QComboBox, session: Session, place: int) -> None:
    session.attempt(N_("Change classifier"), partial(with_recipe, classifier=box.itemData(place)))
    show_classifier(box, session)  # it may have been refused

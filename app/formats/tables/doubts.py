"""Say why a table should not be used without a word: in the dialog, or as the command line's refusal or caution."""

from typing import NamedTuple

from app.formats.tables import summary
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Column
from app.formats.tables.labels import Labels
from app.formats.tables.table import Table
from app.text.i18n import _
from app.text.names import name_list


class Proposal(NamedTuple):
    """A proposal gives a table's columns their roles."""

    label: Column | None
    rivals: list[Column]  # all the likely class columns, if the class was a doubtful guess
    kept: list[Column]  # every column that stays, but the class
    numeric: list[Column]
    features: list[Column]
    labels: Labels


def doubts(table: Table, proposal: Proposal, label_guessed: bool) -> list[str]:
    """Return the reasons for the import dialog to come first."""
    label, rivals = proposal.label, proposal.rivals
    found = [question.doubt for question in table.questions] + table.source.doubts + summary.misfit_sentences(table)
    found += summary.half_numeric_sentences(table, proposal.kept) + _several_sheets(table)
    if len(rivals) > 1:
        found.append(_("Several columns could be the class: {names}.").format(names=summary.column_list(rivals)))
    elif rivals:
        found.append(_("It is only a guess that {name} is the class.").format(name=rivals[0].name))
    elif label_guessed and label is None and len(table.columns) > 2:
        found.append(_("No column looks like a class. Choose one, or open the rows without classes."))
    if not (proposal.numeric or proposal.features):
        found.append(_("No column holds numbers, but columns of text can be features."))
    if table.layout.header_row and table.source.separator == " " and not table.layout.names[-1]:
        found.append(_("The rows have more cells than the header has names. Perhaps some cells hold spaces."))
    if table.doubtful_cell:
        found.append(summary.two_ways_sentence(table))
    return found


def cautions(table: Table, proposal: Proposal) -> list[str]:
    """Return the doubts that the command line states and goes on."""
    found = [
        _("{doubt} Choose one with --sheet, or give --stack if each is a class.").format(doubt=doubt)
        for doubt in _several_sheets(table)
    ]
    message = _("{doubt} {likely} was assumed; the other choice is {otherwise}.")
    found += [message.format(**question._asdict()) for question in table.questions if not question.stops_report]
    if proposal.label and (others := [column for column in proposal.rivals if column is not proposal.label]):
        message = _("{name} was taken as the class, but it could be {names}. Choose it with --label.")
        found.append(message.format(name=proposal.label.name, names=summary.column_list(others)))
    elif proposal.rivals:
        doubt = _("It is only a guess that {name} is the class.").format(name=proposal.rivals[0].name)
        found.append(_("{doubt} Choose it with --label.").format(doubt=doubt))
    if proposal.labels.similar and not proposal.labels.merged:
        alike = name_list([" / ".join(group) for group in proposal.labels.similar])
        found.append(_("To merge {names}, give --merge-labels.").format(names=alike))
    return found


def idle_options(table: Table, choices: Choices) -> list[str]:
    """Name the options that this file has no use for. They are no error: one command may serve many kinds of file."""
    usable = table.offers | ({"sheet"} if table.source.book else set())
    return [
        _("{option} does nothing for this file, and was ignored.").format(option="--" + name.replace("_", "-"))
        for name in ("encoding", "sheet", "header_row", "separator", "hidden")
        if name not in usable and getattr(choices, name) is not None
    ]


def unsettled(table: Table) -> str | None:
    """Return the command line's refusal, if the content cannot settle how the table is read."""
    message = _("{doubt} Give {likely} or {otherwise}.")
    found = [message.format(**question._asdict()) for question in table.questions if question.stops_report]
    if table.doubtful_cell:
        message = _("{doubt} Give the decimal mark with --decimal . or --decimal ,")
        found.append(message.format(doubt=summary.two_ways_sentence(table)))
    return " ".join(found) or None


def refusal(table: Table, proposal: Proposal) -> str | None:
    if found := unsettled(table):
        return found
    if proposal.label is None:
        message = _("No column looks like a class. Name one with --label. The columns are {names}.")
        shapes = _("If each column is a sample, give --transpose.")
        return " ".join(
            [message.format(names=summary.column_list(table.columns)), shapes, *summary.misfit_sentences(table)]
        )
    if not proposal.labels.names:
        return _("No row has a class under {name}. Name another column with --label.").format(name=proposal.label.name)
    if not (proposal.numeric or proposal.features):
        return _("No column holds numbers. Name the columns of text to use with --features.")
    return None


def _several_sheets(table: Table) -> list[str]:
    rivals = () if table.stacked else table.source.rival_sheets
    return [_("Several sheets hold a table: {names}.").format(names=name_list(rivals))] if rivals else []

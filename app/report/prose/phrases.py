"""Write lists, p values and paragraphs in the present language."""

from collections.abc import Iterable, Sequence

from app.report.printing import printable
from app.text.i18n import _, language
from app.text.numbers import number, percent
from fisher_core.validation import Assessment

MOST_NAMED = 12  # a longer list belongs in a table


def paragraph(sentences: Iterable[str]) -> str:
    return printable(("" if language() == "ja" else " ").join(sentences))


def listing(items: Sequence[str]) -> str:
    """Join items as "a, b and c"."""
    if language() == "ja":
        return "、".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def aside(items: Sequence[str]) -> str:
    """List items in brackets, to follow a word directly. Return nothing for too many."""
    if len(items) > MOST_NAMED:
        return ""
    return f"（{listing(items)}）" if language() == "ja" else f" ({listing(items)})"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {number(p, 3)}"


def correct(result: Assessment) -> dict[str, object]:
    """Return the fields of a sentence on how many rows were right."""
    right, (low, high) = result.rows - result.errors, result.interval
    rate = percent(right / result.rows)
    return {"right": right, "rows": result.rows, "rate": rate, "low": percent(low), "high": percent(high)}


def class_rates(names: Sequence[str], result: Assessment) -> str:
    rights, counts = result.confusion.diagonal().tolist(), result.confusion.sum(axis=1).tolist()
    if len(names) <= MOST_NAMED // 2:
        rates = [
            _("{rate} for class {name} ({right:,}/{rows:,})").format(rate=percent(k / n), name=name, right=k, rows=n)
            for name, k, n in zip(names, rights, counts, strict=True)
        ]
        return _("By class, the rate was {rates}.").format(rates=listing(rates))
    shares = [right / count for right, count in zip(rights, counts, strict=True)]
    if min(shares) == max(shares):
        return _("The rate was the same in every class.")
    return _("By class, the rate ranged from {low} to {high}.").format(
        low=percent(min(shares)), high=percent(max(shares))
    )

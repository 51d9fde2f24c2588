"""Read numbers as people type them."""

import re

# Not NFKC, which would turn 10² into 102.
FOLD_WIDTH = str.maketrans("０１２３４５６７８９．，＋－−ｅＥ", "0123456789.,+--eE")
# A Japanese input method gives these for the minus, point and comma keys.
_FOLD_KANA = str.maketrans("ー。、", "-.,")
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def parse_typed(text: str, decimal_mark: str = ".") -> float | None:
    """Return the number in a field, or None. ``decimal_mark`` is the locale's: it settles "1,234"."""
    text = "".join(text.translate(FOLD_WIDTH).translate(_FOLD_KANA).split())
    if text.endswith(("%", "％")) and text[-2:-1].isdigit():  # 56% is 0.56, as in a table
        number = parse_typed(text[:-1], decimal_mark)
        return None if number is None else number / 100
    group = "," if decimal_mark == "." else "."
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{group}\d{{3}})+(\{decimal_mark}\d*)?", text):
        text = text.replace(group, "")
    text = text.replace(",", ".")
    return float(text) if _PLAIN.fullmatch(text) and abs(float(text)) < float("inf") else None

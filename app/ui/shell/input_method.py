"""Let Japanese be typed with Fcitx on Linux."""

from collections.abc import Mapping


def fcitx_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """Return the variables to set before Qt starts, so that it reaches Fcitx 5 if the desktop asks for that.

    Fcitx's own plugin loads only in the Qt that it was built with, which PySide6's is not. But Fcitx 5 also answers
    at IBus's portal, and Qt has a plugin for that. Qt takes the first module in the list that works.
    """
    modules = environment.get("QT_IM_MODULES") or environment.get("QT_IM_MODULE", "")
    if "fcitx" not in modules:
        return {}
    return {"QT_IM_MODULES": f"{modules};ibus", "IBUS_USE_PORTAL": "1"}

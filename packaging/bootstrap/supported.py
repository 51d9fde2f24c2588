"""Tell whether every locked package has a wheel for this Python and system. Old Pythons must load this."""

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
_OLDEST_DARWIN = (23,)  # the kernel of macOS 14; some Pythons call every macOS 10.16
_OLDEST_GLIBC = {"linux-x86_64": (2, 34), "linux-aarch64": (2, 39)}


def why_unsupported(python: "tuple[int, int]", built_for: str, kernel: str, glibc: str) -> str:
    """Return a sentence for the user, or nothing. ``built_for`` is as in sysconfig.get_platform()."""
    if not OLDEST_PYTHON <= python <= NEWEST_PYTHON:
        oldest, newest, found = map(_dotted, (OLDEST_PYTHON, NEWEST_PYTHON, python))
        return f"Fisher Lab needs Python {oldest} to {newest}, and this is Python {found}."
    if built_for.startswith("macosx"):
        return "" if _numbers(kernel) >= _OLDEST_DARWIN else "Fisher Lab needs macOS 14 or later."
    if built_for in _OLDEST_GLIBC:
        needed = _OLDEST_GLIBC[built_for]
        return "" if _numbers(glibc) >= needed else f"Fisher Lab needs a Linux with glibc {_dotted(needed)} or later."
    if built_for != "win-amd64":
        return f"Fisher Lab needs a Python for 64-bit Windows (x64), macOS or Linux, and this one is for {built_for}."
    return ""


def _numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def _dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))

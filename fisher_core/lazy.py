"""Let a package import names when they are first used, so that a program starts without them."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(package: str, modules: dict[str, tuple[str, ...]]) -> Callable[[str], Any]:
    """Return a package's ``__getattr__``, which finds the given modules and the names that are listed for each."""
    homes = {name: module for module, names in modules.items() for name in (module, *names)}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        return module if name in modules else getattr(module, name)

    return find

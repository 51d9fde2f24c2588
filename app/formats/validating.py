"""Check parsed JSON or TOML against type annotations, and turn it into typed values.

A layout is made of dataclasses, lists, tuples, frozensets, dicts, StrEnums, Literals, unions, str, bool, int and float.
Further conditions go in ``Annotated``: ``Annotated[float, Between(0, 1)]``. Importing cattrs takes longer than a
frame, so start-up does not import this module.
"""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from enum import StrEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import cattrs
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from app.errors import UserError
from app.text.i18n import N_, _

Value = TypeVar("Value")
Hook = Callable[[Any, Any], Any]


class EntryError(UserError):
    """An entry is faulty. ``cause`` is an untranslated sentence with ``{entry}``, and ``fields`` fill its other gaps.

    A check or a ``__post_init__`` raises it with no path, and `validated` adds that.
    """

    def __init__(self, cause: str, path: tuple[str | int, ...] = (), **fields: object) -> None:
        super().__init__(cause)
        self.cause, self.path, self.fields = cause, path, fields

    @property
    def entry(self) -> str:
        """Write the path as people read it, counting from one: ``classes[1].name``."""
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".") or "."

    def __str__(self) -> str:
        return _(self.cause).format(entry=self.entry, **self.fields)


@dataclass(frozen=True)
class Between:
    """Hold a number within bounds, with both ends included."""

    low: float
    high: float

    def __call__(self, value: float) -> None:
        if not self.low <= value <= self.high:
            raise EntryError(N_("“{entry}” must be from {low} to {high}."), low=self.low, high=self.high)


@dataclass(frozen=True)
class Holds:
    """Hold a value to any other condition. ``cause`` is the sentence for one that breaks it."""

    condition: Callable[[Any], object]
    cause: str = N_("“{entry}” has a value that is not allowed.")

    def __call__(self, value: object) -> None:
        if not self.condition(value):
            raise EntryError(self.cause)


MISSING = N_("“{entry}” is missing.")
UNKNOWN = N_("“{entry}” is not a known entry.")
_NOT_TEXT = N_("“{entry}” must be some text in quotation marks.")

NOT_EMPTY = Holds(len, MISSING)
NOT_BLANK = Holds(str.strip, _NOT_TEXT)


def validated(content: object, layout: type[Value]) -> Value:
    """Return the content as an instance of the layout, or raise EntryError for its first faulty entry."""
    try:
        return _converter.structure(content, layout)
    except (cattrs.BaseValidationError, EntryError) as fault:
        raise _first_fault(fault, ()) from None


def _first_fault(fault: Exception, path: tuple[str | int, ...]) -> Exception:
    if isinstance(fault, cattrs.ClassValidationError):
        # Faults of the whole table come first: a misspelt key explains the missing one.
        named, unnamed = fault.group_exceptions()
        if unnamed:
            return _first_fault(unnamed[0], path)
        inner, field = named[0]
        here = (*path, field.name)
        return EntryError(MISSING, here) if isinstance(inner, KeyError) else _first_fault(inner, here)
    if isinstance(fault, cattrs.IterableValidationError):
        inner, item = fault.group_exceptions()[0][0]
        return _first_fault(inner, (*path, item.index))
    if isinstance(fault, cattrs.ForbiddenExtraKeysError):
        return EntryError(UNKNOWN, (*path, min(fault.extra_fields)))
    if isinstance(fault, EntryError):
        return EntryError(fault.cause, (*path, *fault.path), **fault.fields)
    return fault


def _text(value: object, _kind: object) -> str:
    if not isinstance(value, str):
        raise EntryError(_NOT_TEXT)
    return value.encode("utf-8", "replace").decode("utf-8")  # JSON can spell half a surrogate pair


def _flag(value: object, _kind: object) -> bool:
    if not isinstance(value, bool):
        raise EntryError(N_("“{entry}” must be true or false."))
    return value


def _number(value: Any, kind: type[float]) -> float:
    if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
        raise EntryError(N_("“{entry}” must be a number."))
    if kind is int and value % 1:
        raise EntryError(N_("“{entry}” must be a whole number."))
    return kind(value)


def _choice(value: object, options: Iterable[Any]) -> Any:
    for option in options:
        if option == value and isinstance(option, type(value)):
            return option
    raise EntryError(N_("“{entry}” must be one of: {options}."), options=", ".join(map(str, options)))


def _table_hook(kind: Any) -> Hook:
    structure: Hook = (make_dict_structure_fn if is_dataclass(kind) else mapping_structure_factory)(kind, _converter)

    def hook(value: object, _kind: object) -> Any:
        if not isinstance(value, dict):
            raise EntryError(N_("“{entry}” must be a table."))
        return structure(value, kind)

    return hook


def _list_hook(kind: Any) -> Hook:
    container, items = get_origin(kind), get_args(kind)
    is_fixed = container is tuple and items[-1] is not ...
    structure: Hook = (
        _converter.gen_structure_hetero_tuple(kind) if is_fixed else list_structure_factory(kind, _converter)
    )

    def hook(value: object, _kind: object) -> Any:
        if not isinstance(value, list | tuple):
            raise EntryError(N_("“{entry}” must be a list."))
        if is_fixed and len(value) != len(items):
            raise EntryError(N_("“{entry}” must be a list of length {length}."), length=len(items))
        return container(structure(value, kind))

    return hook


def _annotated_hook(kind: Any) -> Hook:
    plain, *checks = get_args(kind)

    def hook(value: object, _kind: object) -> Any:
        result = _converter.structure(value, plain)
        for check in checks:
            check(result)
        return result

    return hook


def _union_hook(kind: Any) -> Hook:
    """Choose the member by the value's JSON type. Where none has that type, the first one names the fault."""
    members = get_args(kind)

    def hook(value: object, _kind: object) -> Any:
        member = next((member for member in members if type(value) in _parsed_types(member)), members[0])
        return _converter.structure(value, member)

    return hook


def _parsed_types(kind: Any) -> tuple[type, ...]:
    if get_origin(kind) is Annotated:
        return _parsed_types(get_args(kind)[0])
    if get_origin(kind) is Literal:
        return tuple(map(type, get_args(kind)))
    if _is_table(kind):
        return (dict,)
    if _is_list(kind):
        return list, tuple
    if kind in (int, float):
        return int, float
    return (str,) if issubclass(kind, str) else (kind,)


def _is_table(kind: Any) -> bool:
    return is_dataclass(kind) or get_origin(kind) in (dict, Mapping)


def _is_list(kind: Any) -> bool:
    return get_origin(kind) in (list, tuple, frozenset)


def _made_with(*forms: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in forms


# Left to itself cattrs coerces: "1" and true become numbers, and a string becomes a list of its letters.
_converter = cattrs.Converter(forbid_extra_keys=True)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(int, _number)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook(StrEnum, _choice)
_converter.register_structure_hook(NoneType, lambda value, _kind: _choice(value, [None]))
_converter.register_structure_hook_func(_made_with(Literal), lambda value, kind: _choice(value, get_args(kind)))
_converter.register_structure_hook_factory(_is_table, _table_hook)
_converter.register_structure_hook_factory(_is_list, _list_hook)
_converter.register_structure_hook_factory(_made_with(Annotated), _annotated_hook)
_converter.register_structure_hook_factory(_made_with(Union, UnionType), _union_hook)

"""Two helpers for the frozen dataclasses that every move builds anew."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class derived(Generic[T]):  # noqa: N801
    """`functools.cached_property`, without the lock that all threads share in Python 3.11."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__
        self.__doc__ = work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value


def changed(value: T, **changes: object) -> T:
    """A quicker `dataclasses.replace`, for a class with no `__post_init__`."""
    names, read = _fields_of(type(value))  # type: ignore[arg-type]
    copy = object.__new__(type(value))
    # The fields only: what was derived from them may no longer hold.
    copy.__dict__.update(zip(names, read(value), strict=True), **changes)
    if len(copy.__dict__) > len(names):
        raise TypeError(f"{type(value).__name__} has no field {changes.keys() - names}")
    return copy


@cache
def _fields_of(kind: Any) -> tuple[tuple[str, ...], Callable[[Any], Any]]:
    names = tuple(kind.__dataclass_fields__)
    return names, attrgetter(*names)

"""Wrapping functions and libraries' methods, in a way that an agent's hash can see through."""

from collections.abc import Callable, Mapping
from functools import update_wrapper
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

Function = Callable[..., Any]
Wrap = Callable[[Function], Function]

_wrappers: WeakKeyDictionary[Function, str] = WeakKeyDictionary()
"""Each of our wrappers, with the name of the tool that it marks, if it marks one."""


def as_wrapper(wrapper: Function, original: Function, tool_name: str = "") -> Function:
    update_wrapper(wrapper, original)
    _wrappers[wrapper] = tool_name
    return wrapper


def unwrapped(value: Any) -> Any:
    """The function inside our wrappers. Anything else is returned as it is."""
    while isinstance(value, FunctionType) and value in _wrappers:
        value = vars(value)["__wrapped__"]
    return value


def marked_name(value: object) -> str:
    """The tool's name if this is a function that `biaslab.tool` has marked, and else empty."""
    return _wrappers.get(value, "") if isinstance(value, FunctionType) else ""


def wrap_methods(base: type, wraps: Mapping[str, Wrap]) -> None:
    """Wrap these methods wherever the class or a subclass defines them, now or later."""

    def wrap_own_methods(owner: type) -> None:
        for name, wrap in wraps.items():
            method = vars(owner).get(name)
            if isinstance(method, FunctionType) and method not in _wrappers:
                setattr(owner, name, as_wrapper(wrap(method), method))

    usual = vars(base).get("__init_subclass__")

    def init_subclass(subclass: Any, /, **options: Any) -> None:
        if usual:
            usual.__func__(subclass, **options)
        else:
            super(base, subclass).__init_subclass__(**options)  # type: ignore[arg-type]
        wrap_own_methods(subclass)

    base.__init_subclass__ = classmethod(init_subclass)  # type: ignore[assignment,method-assign]
    for owner in with_subclasses(base):
        wrap_own_methods(owner)


def with_subclasses(base: Any) -> list[type]:
    classes = [base]
    for subclass in base.__subclasses__():
        classes += with_subclasses(subclass)
    return classes

"""How an operation is declared.

An operation is a method of `KnowledgeBase` under `@operation`. Its signature is the one declaration of its
arguments, their defaults, bounds and help, and its result. The command line and the services read it here.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, wraps
from types import NoneType, UnionType
from typing import Annotated, Any, ParamSpec, TypeVar, Union, get_args, get_origin

from kb.errors import InputError
from kb.settings import choose
from kb.util.batches import storable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Help:
    """What a parameter's type does not say. It goes in `Annotated`."""

    text: str | None = None
    metavar: str | None = None
    """A word that stands for the value, such as FILE."""
    minimum: int | None = None
    positional: bool = False
    """Whether a command takes it without an option's name, though it has a default."""


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    """The first type of its annotation. Others are conveniences for Python, as `str` in `Measure | str`."""
    default: Any
    help: Help

    @property
    def annotation(self) -> Any:
        """The type that a surface accepts."""
        return self.kind | None if self.default is None else self.kind

    def checked(self, value: Any) -> Any:
        """Return an argument as the operation takes it, or refuse it."""
        if value is None:
            return None
        if self.help.minimum is not None and value < self.help.minimum:
            raise InputError(f"`{self.name}` must be at least {self.help.minimum}, not {value}.")
        if isinstance(self.kind, type) and issubclass(self.kind, StrEnum):
            return choose(self.kind, value)
        return storable(value) if self.kind is str else value


def operation(method: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Check a method's arguments against its declaration: choices, bounds, and text that Neo4j can take."""
    signature = inspect.signature(method)

    @wraps(method)
    def checking(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        bound = signature.bind(*arguments, **keywords)
        for parameter in parameters(method):
            if parameter.name in bound.arguments:
                bound.arguments[parameter.name] = parameter.checked(bound.arguments[parameter.name])
        return method(*bound.args, **bound.kwargs)

    return checking


@cache
def parameters(method: Callable[..., Any]) -> list[Parameter]:
    """Return an operation's named parameters, without `self`."""
    declared = []
    for each in list(inspect.signature(method).parameters.values())[1:]:
        annotated = get_origin(each.annotation) is Annotated
        kind, help_ = get_args(each.annotation) if annotated else (each.annotation, Help())
        if get_origin(kind) in (Union, UnionType):
            kind = next(member for member in get_args(kind) if member is not NoneType)
        if each.kind is not each.VAR_POSITIONAL:
            declared.append(Parameter(each.name, kind, each.default, help_))
    return declared


def result_type(method: Callable[..., Any]) -> Any:
    return inspect.signature(method).return_annotation


def summary(method: Callable[..., Any]) -> str:
    """Return the first paragraph of an operation's docstring, which suits every surface."""
    return " ".join((inspect.getdoc(method) or "").partition("\n\n")[0].split())

"""The models of questions and answers, made from the operations' declarations."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from kb.operation import REQUIRED, Parameter, parameters
from kb.util.batches import storable

Words = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]
"""JSON can hold a lone surrogate, which pydantic would refuse."""


def question_model(operation: Callable[..., Any], **fields: Any) -> type[BaseModel]:
    """Return the model of an operation's arguments. `fields` add to them or replace them; None omits one.

    A misspelt option is refused, because ignoring it would give a wrong answer.
    """
    fields = {each.name: question_field(each) for each in parameters(operation)} | fields
    name = f"{operation.__name__.title().replace('_', '')}Question"
    kept: dict[str, Any] = {key: field for key, field in fields.items() if field}
    return create_model(name, __config__=ConfigDict(extra="forbid"), **kept)


def object_model(name: str, /, **kinds: Any) -> Any:
    """Return the model of a JSON object whose fields have these types."""
    fields: dict[str, Any] = {field: (answer_model(kind), ...) for field, kind in kinds.items()}
    return create_model(name, **fields)


@cache
def answer_model(kind: Any) -> Any:
    """Return a type as it goes out. A named tuple is an object, where pydantic would describe an array."""
    if get_origin(kind) is list:
        return GenericAlias(list, answer_model(*get_args(kind)))
    return object_model(kind.__name__, **get_type_hints(kind)) if hasattr(kind, "_fields") else kind


def question_field(parameter: Parameter) -> tuple[Any, Any]:
    """Return a parameter's type and description, as pydantic takes them."""
    kind, many = parameter.kind, get_origin(parameter.kind) in (Iterable, Sequence)
    if many:
        kind = Annotated[GenericAlias(list, get_args(kind)), Field(fail_fast=True)]
    elif kind is str:
        kind = Words
    default = ... if parameter.default is REQUIRED else [] if many else parameter.default
    described = Field(default, description=parameter.help.text, ge=parameter.help.minimum)
    return kind | None if default is None else kind, described

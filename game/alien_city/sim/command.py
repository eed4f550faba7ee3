"""What a command is: a change that a user makes to a run, in a form that can be logged."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model
from pydantic_core import to_jsonable_python

from alien_city.level.document import Document
from alien_city.level.validation import validate

Result = TypeVar("Result")


@dataclass(frozen=True)
class Command(Generic[Result]):
    """Its function takes the run, and then keywords. It refuses bad ones before it acts."""

    function: Callable[..., Result]
    is_lasting: bool = False
    outlives_reset: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def model(self) -> type[BaseModel]:
        """Of its keywords."""
        hints = get_type_hints(self.function, {"Run": Any} | self.function.__globals__, None, True)
        _, *arguments = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            each.name: (hints[each.name], ... if each.default is each.empty else each.default)
            for each in arguments
            if each.kind != each.VAR_KEYWORD
        }
        extra: Any = "allow" if len(fields) < len(arguments) else "forbid"
        config = ConfigDict(extra=extra, allow_inf_nan=False)
        return create_model(self.name, __config__=config, **fields)

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return dict(validate(self.model, arguments, Document("").error))


def as_json(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """A command is given the very values that the log keeps, so that it can be repeated."""
    plain: dict[str, Any] = to_jsonable_python(
        arguments, fallback=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)
    )
    return plain


def command(function: Callable[..., Result]) -> Command[Result]:
    """One that changes only the contents of the state's tables."""
    return Command(function)


def lasting_command(function: Callable[..., Result]) -> Command[Result]:
    """One that changes more. A load or a rewind does it again, before the state is put back."""
    return Command(function, is_lasting=True)


def editing_command(function: Callable[..., Result]) -> Command[Result]:
    """A lasting one that is a user's work, such as a tree: a reset does it again too."""
    return Command(function, is_lasting=True, outlives_reset=True)

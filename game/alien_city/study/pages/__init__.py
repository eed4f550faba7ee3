"""The templates of reports and plots. Whatever is put into one stays text."""

import math
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def figure(value: float) -> str:
    """A number for reading: whole, or to about three digits."""
    if math.isnan(value):
        return "\N{EN DASH}"
    size = abs(value)
    decimals = 0 if value == round(value) or size >= 100 else 1 if size >= 10 else 2
    return f"{value:z,.{decimals}f}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("alien_city.study", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = figure
    return environment


def render(template: str, /, **values: Any) -> str:
    """The result may go into another page as it is."""
    text = _environment().get_template(template).render(values)
    return Markup(NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text))

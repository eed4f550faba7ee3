"""Trees in shares, as levels and prefabs write them: `90% car.xml + 10% reckless.xml`."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator

from alien_city.near_miss import quoted

MOST_SHARES = 64
ROUNDING_PERCENT = 0.11  # three times 33.3% will do
_EXAMPLE = "such as `90% car.xml + 10% reckless.xml`"


def shares_in(text: str) -> dict[str, float]:
    """Per cent, by the tree's name. Raises ValueError."""
    shares: dict[str, float] = {}
    for part in filter(None, map(str.strip, re.split(r",|\+(?=\s*[\d.]+\s*%)", text))):
        percent, sign, name = part.rpartition("%")
        try:
            share = float(percent) if sign else 100.0
        except ValueError:
            share = math.nan
        if not (0 <= share <= 100 and name.strip()):
            raise ValueError(f"needs trees in shares, {_EXAMPLE}, not {quoted(part)}")
        shares[name.strip()] = shares.get(name.strip(), 0.0) + share
    if shares and abs(sum(shares.values()) - 100) > ROUNDING_PERCENT:
        raise ValueError(f"has shares that add up to {sum(shares.values()):g}%. Make them 100%")
    if len(shares) > MOST_SHARES:
        raise ValueError(f"may name at most {MOST_SHARES} trees")
    return shares


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        value = [f"{str(share).rstrip('% ')}% {name}" for name, share in value.items()]
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        value = ", ".join(value)
    if not isinstance(value, str | None):
        raise ValueError(f"needs a tree's name, or trees in shares, {_EXAMPLE}")
    shares = shares_in(value or "")
    if len(shares) == 1:
        return next(iter(shares))
    return " + ".join(
        f"{share:.10f}".rstrip("0").rstrip(".") + f"% {name}" for name, share in shares.items()
    )


TreeShares = Annotated[str, BeforeValidator(_as_text)]

"""The kinds of argument that commands share."""

from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from alien_city.errors import InputError
from alien_city.kernels.tables import Table
from alien_city.limits import LONGEST_RUN_S
from alien_city.settings import MOST_AGENTS, Number, one_place

Row = Annotated[int, Field(ge=0, le=MOST_AGENTS), Number]
Seconds = Annotated[float, Field(ge=0, le=LONGEST_RUN_S), Number]
Place = Annotated[str, BeforeValidator(one_place)]  # a cell's name, or "column,row"

# Commands call kernels as plain Python, where the dice's overflow would be warned of.
wrapping_counters = np.errstate(over="ignore")


def agent_in(agents: Table[Any], row: int) -> Any:
    if isinstance(row, bool) or not isinstance(row, int | np.integer) or not 0 <= row < len(agents):
        known = f"a whole number from 0 to {len(agents) - 1}" if len(agents) else "left out"
        raise InputError(f"There is no row {row} among {len(agents)}: row must be {known}.")
    return agents[row]

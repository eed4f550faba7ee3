"""What has been changed of a level's lights, in the words of a level file."""

from typing import Any

from alien_city.city.city import compile_city
from alien_city.level.file_data import Data, as_cell, with_key
from alien_city.level.level import Level
from alien_city.level.plans import Timing
from alien_city.sim.signals.lighting import Lighting, light_level

# `plans` by name, and `pieces`: the whole timing of each site that differs.
Changes = dict[str, Any]


def lighting_alone(level: Level) -> Lighting:
    """For a level that is not running."""
    return light_level(level, compile_city(level).streets)


def changes_between(old: Lighting, new: Lighting) -> Changes:
    """Empty if there are none."""
    plans = {
        name: plan.written() for name, plan in new.plans.items() if old.plans.get(name) != plan
    }
    pieces = [
        {"at": list(site.cell), **timing.chosen()}
        for site, earlier, timing in zip(new.sites, old.timings, new.timings, strict=True)
        if timing != earlier
    ]
    return {key: rows for key, rows in (("plans", plans), ("pieces", pieces)) if rows}


def written_into(data: Data, changes: Changes, lighting: Lighting) -> Data:
    """A level file's data with the changes. A site's first cell speaks for it from now on."""
    if "plans" in changes:
        data = with_key(data, "plans", {**(data.get("plans") or {}), **changes["plans"]})
    entries = {as_cell(entry.get("at")): entry for entry in data.get("pieces") or []}
    for timing in changes.get("pieces", ()):
        for cell in lighting.sites[lighting.site_at[tuple(timing["at"])]].cells:
            entry = entries.get(cell, {"at": list(cell)})
            for key in Timing.model_fields:
                entry = with_key(
                    entry, key, timing.get(key) if list(cell) == timing["at"] else None
                )
            entries[cell] = entry
            if len(entry) == 1:
                del entries[cell]
    return with_key(data, "pieces", list(entries.values()))

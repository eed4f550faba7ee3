"""Experiments: a run's tables and report, sweeps, and the Gymnasium environment."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from alien_city.study.lights_env import LightsEnv
    from alien_city.study.recorder import Recorder
    from alien_city.study.sweeping import sweep

__all__ = ["LightsEnv", "Recorder", "sweep"]
_HOMES = {"LightsEnv": "lights_env", "Recorder": "recorder", "sweep": "sweeping"}


def __getattr__(name: str) -> Any:
    """The process that leads a sweep can do without Numba, which takes a while to import."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

"""The text of a port: a number, true or false, a list of weights or a {key}."""

import re

from alien_city.behavior.models import LARGEST_NUMBER, PortModel, Value
from alien_city.near_miss import quoted

_KEY = re.compile(r"@?[^\s{}@=]+")
_TRUTHS = {"true": 1.0, "false": 0.0}


def read_value(port: PortModel, text: str) -> Value:
    """Raises ValueError with the end of a sentence that starts with the port's name."""
    text = text.strip()
    is_key = text.startswith("{") and text.endswith("}")
    try:
        if port.holds == "weights":
            return _weights(text)
        if is_key or port.holds == "entry":
            return _key(port, text[1:-1].strip() if is_key else text)
        return _number(port, text)
    except ValueError:
        key = "" if port.holds in ("entry", "weights") else ", or a {key}"
        raise ValueError(f"must be {port.wanted}{key}, not {quoted(text)}.") from None


def write_value(port: PortModel, value: Value) -> str:
    if isinstance(value, str):
        return f"{{{value}}}"
    if isinstance(value, tuple):
        return ";".join(f"{weight:.15g}" for weight in value)
    return str(bool(value)).lower() if port.holds == "bool" else f"{value:.15g}"


def _key(port: PortModel, key: str) -> str:
    if key != "=" and not _KEY.fullmatch(key):
        raise ValueError
    return port.name if key == "=" else key


def _number(port: PortModel, text: str) -> float:
    is_truth = text.lower() in _TRUTHS and port.holds != "int"
    number = _TRUTHS[text.lower()] if is_truth else float(text)
    if not port.limits.low <= number <= port.limits.high:
        raise ValueError
    if (port.holds == "int" and number % 1) or (port.holds == "bool" and number not in (0, 1)):
        raise ValueError
    return number


def _weights(text: str) -> tuple[float, ...]:
    weights = tuple(map(float, text.split(";"))) if text else ()
    if weights and not (all(0 <= weight <= LARGEST_NUMBER for weight in weights) and any(weights)):
        raise ValueError
    return weights

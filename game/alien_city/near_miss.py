"""What to tell someone who has mistyped a name."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_CHOICES_LISTED = 16
LONGEST_QUOTE = 60  # characters


def closest(typed: str, choices: Iterable[str]) -> str | None:
    by_folded = {choice.casefold(): choice for choice in choices}
    folded = typed[:LONGEST_QUOTE].casefold()
    longer = [choice for choice in by_folded if choice.endswith(f"_{folded}")]  # number_of_cars
    is_its_end = len(longer) == 1 and folded not in by_folded
    close = longer if is_its_end else get_close_matches(folded, by_folded, n=1)
    return by_folded[close[0]] if close else None


def suggest(typed: str, choices: Iterable[str]) -> str:
    """One sentence: the closest choice or, if none is close, the choices."""
    names = list(choices)
    if meant := closest(typed, names):
        return f"Did you mean {meant!r}?"
    if not names:
        return "There are none to choose from."
    more = ", ..." if len(names) > MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(names[:MOST_CHOICES_LISTED])}{more}"


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."

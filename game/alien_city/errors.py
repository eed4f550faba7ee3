"""The one exception that bad input raises, and how any exception is told to the user."""


class InputError(ValueError):
    """A fault in a user's file or setting. The message gives the place, the cause and a remedy."""


def in_words(error: BaseException) -> str:
    """Its message, after its kind unless it is bad input."""
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"

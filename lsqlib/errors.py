"""The one error that the library raises on purpose."""


class FitError(ValueError):
    """There is no trustworthy answer. The message gives the cause and the cure."""

"""The failures that a user can act on. Their messages name the cause and are shown without a traceback."""


class AtalaiaError(Exception):
    """The work failed."""


class InputError(AtalaiaError):
    """An argument, a query or a config file is wrong."""

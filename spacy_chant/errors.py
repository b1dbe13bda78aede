"""The errors that a user can mend. The command line prints their message and nothing else."""


class ChantError(ValueError):
    """Something is wrong with the input or the setup. The message says what to do."""


class ModelError(ChantError):
    """A model file is missing, damaged or from a later release."""


class NotationError(ChantError):
    """Marked text is malformed."""


class PinError(ChantError):
    """No reading honours all the pins."""

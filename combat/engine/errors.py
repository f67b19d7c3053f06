class Refused(Exception):
    """A command that changed nothing. Its message is for whoever sent it."""


class Forbidden(Refused):
    """The rules forbid it. The Storyteller may do it anyway."""


class Stale(Refused):
    """The fight has moved on since the command was sent."""

from teams.services.support import change_support

__all__ = ["change_support"]

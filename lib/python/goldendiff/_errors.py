"""The exceptions, one for each way in which a caller might react."""

from errno import ENOENT


class Error(Exception):
    """A call failed. `line` counts from 1 and `offset` from 0; each is None where unknown."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        offset: int | None = None,
    ) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.offset = offset


class ArgumentError(Error, ValueError):
    """An argument or option is wrong, or the input is of the wrong kind."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class NotFoundError(FileError, FileNotFoundError):
    """There is no such file or folder."""

    errno = ENOENT


class DamagedError(Error):
    """The input breaks its format."""


class UnsupportedError(Error):
    """The input has a newer format, or holds something that the encoding cannot."""


class LimitError(Error):
    """The input is past a limit, whose option the message names."""

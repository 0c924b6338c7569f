"""Reading the text files that players hand in."""

from importlib import import_module
from pathlib import Path

from ledger import limits
from ledger.errors import LedgerError


def shipped(package: str) -> Path:
    """The folder of packs or templates that was installed with the program."""
    return Path(import_module(package).__path__[0])


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise LedgerError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise LedgerError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LedgerError(
            f"{path}:{line}: this is not UTF-8 text.", "Save it as plain text, encoded as UTF-8."
        ) from None

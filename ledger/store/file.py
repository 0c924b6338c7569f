"""Opening, locking, creating and copying a ledger file."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path, PurePath

from ledger.model.errors import RESCUE, BrokenChain, LedgerError, Locked, Remedy, TooNew, followed
from ledger.model.projections import Projection, RowChange, Values
from ledger.store import tables
from ledger.store.chain import Row

APPLICATION_ID = int.from_bytes(b"RvCy")
FORMAT_VERSION = 1
# Seconds. A thread with other work to do sets its own.
lock_wait = ContextVar("lock_wait", default=10.0)

# The files that this process has changed, for good. Its exit status depends on them.
written: set[Path] = set()

_AS_BYTES = ", ".join(f"CAST(ifnull({name}, '') AS BLOB)" for name in Row._fields[1:])
_AS_TEXT = ", ".join(["CAST(? AS TEXT)"] * (len(Row._fields) - 1))
_TROUBLE = {
    sqlite3.SQLITE_BUSY: ("is locked by another program", "Close that program and try again."),
    sqlite3.SQLITE_FULL: ("cannot grow, because the disk is full", "Free some space."),
    sqlite3.SQLITE_IOERR: ("could not be read or written", "Check that the disk is not full."),
    sqlite3.SQLITE_READONLY: ("is read-only", "Make it and its folder writable, or use a copy."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Check the file's and folder's permissions."),
    sqlite3.SQLITE_NOTADB: ("is not a rivercity ledger", Remedy("Import notes.", "import")),
    sqlite3.SQLITE_CORRUPT: ("is damaged", followed("Its entries may be sound.", RESCUE)),
}


class Transaction:
    """One consistent view of the file. What it writes lands whole or not at all."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, first: int | None = None) -> Iterator[Row]:
        where = "" if first is None else f"WHERE number >= {first:d}"
        query = f"SELECT number, {_AS_BYTES} FROM entries {where} ORDER BY number"
        return _until_unreadable(self._connection, query, first or 1)

    def is_intact(self) -> bool:
        """Whether SQLite's own structures are sound. It says nothing of what they hold."""
        try:
            return self._connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            if _code(error) != sqlite3.SQLITE_CORRUPT:
                raise
            return False

    def append(self, rows: Iterable[Row]) -> None:
        self._connection.executemany(f"INSERT INTO entries VALUES (?, {_AS_TEXT})", rows)

    def has_tables(self, declared: Iterable[Projection]) -> bool:
        return all(tables.has_shape(self._connection, table) for table in declared)

    def read_table(self, table: Projection) -> list[Values] | None:
        return tables.read(self._connection, table)

    def change_tables(self, changes: Iterable[RowChange]) -> None:
        tables.apply(self._connection, changes)

    def recreate_tables(self, contents: Mapping[Projection, Sequence[Values]]) -> None:
        from ledger.store import schema

        schema.recreate(self._connection, contents)


def _until_unreadable(connection: sqlite3.Connection, query: str, number: int) -> Iterator[Row]:
    try:
        for values in connection.execute(query):
            yield Row._make(values)
            number += 1
    except sqlite3.DatabaseError as error:
        if _code(error) != sqlite3.SQLITE_CORRUPT:
            raise
        raise BrokenChain(number, "the file cannot be read from there on") from error


@contextmanager
def reading(path: Path, salvage: bool = False) -> Iterator[Transaction]:
    """With `salvage`, a file that has lost its end is read for as far as it goes."""
    with _explained(path), closing(_open_ledger(path, salvage)) as connection:
        # Not mode=ro: that could not roll back what a crashed writer left behind.
        connection.execute("PRAGMA query_only = ON")
        connection.execute("BEGIN")
        yield Transaction(connection)


@contextmanager
def writing(path: Path) -> Iterator[Transaction]:
    with _explained(path), closing(_open_ledger(path)) as connection:
        if not path.stat().st_mode & 0o222:
            raise _trouble(path, sqlite3.SQLITE_READONLY)
        # A deferred BEGIN would fail at once when two writers race. Closing rolls back.
        connection.execute("BEGIN IMMEDIATE")
        yield Transaction(connection)
        connection.execute("COMMIT")
        written.add(path)


@contextmanager
def creating(path: Path) -> Iterator[Transaction]:
    from ledger.store import schema

    with _new_file(path) as connection:
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        schema.create_entries(connection)
        connection.execute("BEGIN IMMEDIATE")
        yield Transaction(connection)
        connection.execute("COMMIT")


def copy(path: Path, destination: Path) -> None:
    with reading(path) as source:
        # Take the read lock here, where waiting has a limit: backup() would wait for ever.
        next(source.rows(), None)
        with _new_file(destination) as connection:
            source._connection.backup(connection)


def is_database(path: Path) -> bool:
    """Whether writing over this file could destroy a ledger."""
    if not path.is_file():
        return False
    with _explained(path), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def is_ledger(path: Path) -> bool:
    try:
        with reading(path):
            return True
    except LedgerError:
        return False


def require_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise LedgerError(f"{path} already exists, and is never overwritten.", "Pick another name.")


@contextmanager
def _new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """Fill a scratch file and then move it into place, so no half-made ledger is ever seen."""
    require_absent(path)
    scratch = path.with_name(f".rivercity-{os.urandom(6).hex()}.tmp")
    with _explained(path):
        scratch.touch()
        try:
            with closing(_connect(scratch)) as connection:
                yield connection
            _publish(scratch, path)
            written.add(path)
        finally:
            scratch.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut, where the system allows it: Windows does not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _publish(scratch: Path, path: Path) -> None:
    try:
        os.link(scratch, path)  # One step, and unlike a rename it never overwrites.
    except OSError:
        # Either the name was taken meanwhile, or the disk has no links, as on a memory stick.
        require_absent(path)
        path.touch(exist_ok=False)
        scratch.replace(path)


def _uri(path: PurePath) -> str:
    # SQLite takes no host in a URI, so a Windows share's goes into the path.
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + "?mode=rw"


def _connect(path: Path, salvage: bool = False) -> sqlite3.Connection:
    uri = _uri(path.absolute())
    connection = sqlite3.connect(uri, timeout=lock_wait.get(), isolation_level=None, uri=True)
    try:
        if salvage:  # Otherwise SQLite refuses a file that is shorter than its header says.
            connection.execute("PRAGMA writable_schema = ON")
        # Under FULL, a power cut can bring the journal back and undo the last commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the disk's cache
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _open_ledger(path: Path, salvage: bool = False) -> sqlite3.Connection:
    if not path.exists():
        message = f"There is no ledger at {path}: the file does not exist."
        raise LedgerError(message, Remedy("Start one.", "start"))
    if not path.is_file():
        raise _trouble(path, sqlite3.SQLITE_NOTADB)
    connection = _connect(path, salvage)
    try:
        if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise _trouble(path, sqlite3.SQLITE_NOTADB)
        if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise TooNew(str(path))
    except BaseException:
        connection.close()
        raise
    return connection


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _trouble(path: Path, code: int) -> LedgerError:
    what, hint = _TROUBLE[code]
    return (Locked if code == sqlite3.SQLITE_BUSY else LedgerError)(f"{path} {what}.", hint)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if (code := _code(error)) in _TROUBLE:
            raise _trouble(path, code) from error
        raise LedgerError(f"{path} could not be used: {error}.") from error
    except OSError as error:
        raise LedgerError(f"{path} could not be used: {error.strerror}.") from error

"""The exit status: 0 once something is written, whatever became of the answer."""

import errno
import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

from ledger.store import file


class _Outlet(io.RawIOBase):
    """A standard stream that notes its failure and drops the rest, so that no work stops midway."""

    def __init__(self, stream: TextIO | None) -> None:
        self._raw: Any = stream and getattr(stream.buffer, "raw", stream.buffer)
        self.failure: int | None = None
        self.text = io.TextIOWrapper(
            io.BufferedWriter(self),
            stream.encoding if stream else "utf-8",
            "replace",
            line_buffering=bool(stream and (stream.line_buffering or stream.buffer is self._raw)),
        )

    def write(self, data: Any) -> int:
        if not self.failure:
            try:
                if self._raw and (count := self._raw.write(data)):
                    return int(count)
                self.failure = errno.EAGAIN if self._raw else errno.EBADF
            except OSError as error:
                self.failure = error.errno or errno.EIO
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw and self._raw.isatty())

    def fileno(self) -> int:
        return int(self._raw.fileno()) if self._raw else super().fileno()


def status_of(command: Callable[[], object]) -> int | str:
    out = _Outlet(sys.stdout)
    sys.stdout, sys.stderr = out.text, _Outlet(sys.stderr).text
    status: int | str = 0
    try:
        command()
    except SystemExit as stop:
        status = stop.code or 0
    out.text.flush()
    if out.failure:
        status = status or 1
        if out.failure != errno.EPIPE:  # A reader that has had enough needs no telling.
            done = "Written, but the answer was lost" if file.written else "The output was lost"
            print(f"{done}: {os.strerror(out.failure)}.", file=sys.stderr)
    return 0 if status == 1 and file.written else status

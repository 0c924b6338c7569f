"""The three exports, and reading the JSON Lines one back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from ledger.games.common.features.sheet import Check
from ledger.history import codec, projections
from ledger.history.history import History
from ledger.history.view import GameView
from ledger.language import lines
from ledger.model import files, limits
from ledger.model.errors import BrokenChain, LedgerError, Refusal, TooNew
from ledger.model.standings import ROLLS
from ledger.store import chain
from ledger.store.file import FORMAT_VERSION


class _Line(msgspec.Struct):
    """The JSON parts stay raw, so that they hash as they did."""

    format: int
    entry: int
    time: str
    rules: str
    kind: str
    line: str
    command: msgspec.Raw
    events: msgspec.Raw
    margin: msgspec.Raw
    hash: str


def jsonl(rows: Iterable[chain.Row]) -> bytes:
    return msgspec.json.Encoder().encode_lines(
        _Line(
            FORMAT_VERSION,
            row.number,
            row.time.decode(),
            row.rules.decode(),
            row.kind.decode(),
            row.text.decode(),
            msgspec.Raw(row.command),
            msgspec.Raw(row.events),
            msgspec.Raw(row.margin),
            row.hash.decode(),
        )
        for row in rows
    )


def is_jsonl(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        # Past any byte order mark, and the zeros of UTF-16.
        return file.read(128).lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{")


def read_jsonl(path: Path) -> list[chain.Row]:
    rows = []
    # The other line breaks may stand unescaped in a JSON string.
    for number, text in files.read_lines(path, limits.JSONL_BYTES, breaks=re.compile("\r\n?")):
        try:
            it = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise LedgerError(
                f"{path}:{number}: this is not an entry of a rivercity export ({error})."
            ) from None
        if it.format > FORMAT_VERSION:
            raise TooNew(str(path))
        words = it.time.encode(), it.rules.encode(), it.kind.encode(), it.line.encode()
        stored = bytes(it.command), bytes(it.events), bytes(it.margin)
        rows.append(chain.Row(it.entry, *words, *stored, it.hash.encode()))
    try:
        return list(chain.unbroken(rows))
    except BrokenChain as damage:
        hint = "Export it again, or keep only the lines before that entry."
        raise LedgerError(f"{path}: {damage.message}", hint) from None


def history_of(rows: Iterable[chain.Row]) -> History:
    return History(map(codec.from_row, rows))


def notes(view: GameView) -> str:
    return "".join(f"{line}\n" for line in _note_lines(view))


def _note_lines(view: GameView) -> Iterator[str]:
    """Spelled afresh from each command, since a correction can outdate the text as typed."""
    game, state = view.game, view.game.state_type()
    for step in view.steps:
        line = lines.spelled(game, state, step.command, step.why) if step.text else ""
        if isinstance(step.command, Check):
            try:
                game.decide(state, step.command, step.number, step.waived)
            except Refusal:
                line = f"# No longer true, since a correction: {step.text}"
        if line.split(" ")[0] in ("turn", "session"):
            yield ""
        if line:
            yield line
        game.replay(state, [step])


def dice_csv(view: GameView) -> str:
    columns = ["entry", "turn", "race", "player", "purpose", *ROLLS.names[7:]]
    order = {step.number: index for index, step in enumerate(view.steps)}
    times = {step.number: step.time for step in view.steps}
    rows = projections.rolls(view.game, view.steps)
    page = io.StringIO()
    writer = csv.writer(page)
    writer.writerow([*columns, "time"])
    for row in sorted(rows, key=lambda row: (order[row.entry], row.position)):
        writer.writerow([*(_as_text(getattr(row, column)) for column in columns), times[row.entry]])
    return page.getvalue()


def _as_text(cell: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell

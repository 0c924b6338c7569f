"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option


class GameName(StrEnum):
    street = "street"
    stride = "stride"


Ledger = Annotated[
    Path | None,
    Option(
        "--ledger",
        "-l",
        metavar="FILE",
        readable=False,
        help="The ledger. Default: $RIVERCITY_LEDGER, else the campaign in this folder.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
At = Annotated[int | None, Option("--at", metavar="ENTRY", help="Stop after this entry.")]
Turn = Annotated[int | None, Option("--turn", metavar="N", help="Stop at the end of this turn.")]
AsRecorded = Annotated[
    int | None, Option("--as-recorded", metavar="ENTRY", help="What the ledger said at that entry.")
]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to a file.")]
Why = Annotated[str, Option("--why", metavar="TEXT", help="The reason, for the record.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask before writing.")]

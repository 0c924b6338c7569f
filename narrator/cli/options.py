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
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to a file.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask before writing.")]

"""Write a frozen ledger and its export from their notes: python -m tests.frozen.freeze street-v1

A released format is never frozen again. Beside ordinary lines, the notes hold commands, each
after a `$`.
"""

import shlex
import sys
from pathlib import Path

from freezegun import freeze_time

from narrator.cli.main import build

FOLDER = Path(__file__).parent


def freeze(name):
    ledger = FOLDER / f"{name}.rivercity"
    ledger.unlink(missing_ok=True)
    with freeze_time("2026-01-09 20:00") as clock:
        for line in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                words = shlex.split(line[1:]) if line.startswith("$") else ["add", line]
                if build()(["--ledger", str(ledger), *words], standalone_mode=False):
                    sys.exit(f"Failed: {line}")
                clock.tick(60)
    export = ["export", "--format", "jsonl", "--output", str(ledger.with_suffix(".jsonl"))]
    build()(["--ledger", str(ledger), *export], standalone_mode=False)


if __name__ == "__main__":
    freeze(sys.argv[1])

"""Runs the examples in the manual. `python -m tests.docs.examples` writes their output back.

A `console` block's `$` lines are commands, a `play` block's `>` lines go to the prompt, a
`text file=NAME` block is saved first, and `<!-- run: COMMAND -->` runs without being shown.
"""

import os
import re
import shlex
import sqlite3
import tempfile
import time
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from freezegun import freeze_time
from typer.testing import CliRunner

from ledger import Campaign
from narrator.cli import locate
from narrator.cli.main import build
from tests.evening import Evening, written

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_EXAMPLE = re.compile(
    r"<!-- run: (?P<hidden>.*?) -->"
    r"|```(?P<kind>console|play|sql|text file=\S+)\n(?P<body>.*?)```(?:\n\n```result\n.*?```)?",
    re.DOTALL,
)


@contextmanager
def scratch_folder():
    settings = {"COLUMNS": "80", "TZ": "UTC", "RIVERCITY_LEDGER": "", "NO_COLOR": "1"}
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            chdir(folder),
            patch.dict(os.environ, settings),
        ):
            time.tzset()
            with freeze_time("2026-12-18 20:00"):
                yield
    finally:
        time.tzset()


def refreshed(page):
    with scratch_folder():
        return _EXAMPLE.sub(_run, page.read_text(encoding="utf-8"))


def _run(example):
    kind, body = example["kind"], example["body"]
    if example["hidden"]:
        _command(example["hidden"])
    elif kind == "console":
        commands = re.findall(r"^\$ (.*)", body, re.MULTILINE)
        return "```console\n" + "".join(f"$ {it}\n{_command(it)}" for it in commands) + "```"
    elif kind == "play":
        return f"```play\n{_prompt(re.findall(r'^> (.*)', body, re.MULTILINE))}```"
    elif kind == "sql":
        return f"```sql\n{body}```\n\n```result\n{_query(body)}```"
    else:
        Path(kind.partition("=")[2]).write_text(body, encoding="utf-8")
    return example[0]


def _command(line):
    return CliRunner().invoke(build(), shlex.split(line)[1:], catch_exceptions=False).output


def _prompt(lines):
    evening = Evening(Campaign.open(locate.existing(None), Random(1)))
    return written(evening.reply._replace(blocks=[])) + evening.transcript(lines)


def _query(sql):
    with closing(sqlite3.connect(locate.existing(None))) as connection:
        cursor = connection.execute(sql)
        rows = [[column[0] for column in cursor.description], *cursor]
    return "".join("".join(f"{cell!s:<18}" for cell in row).rstrip() + "\n" for row in rows)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page), encoding="utf-8")

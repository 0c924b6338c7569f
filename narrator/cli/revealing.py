"""Showing a story in a terminal one part at a time, with a keypress between the parts."""

from collections.abc import Sequence

import typer

from narrator.cli import output
from narrator.document import Block

PROMPT = "Press a key for the next, or q for all the rest."


def show(reveals: Sequence[Sequence[Block]]) -> None:
    pausing = True
    for index, blocks in enumerate(reveals):
        if index:
            print()
            pausing = pausing and _key() not in ("q", "Q")
        output.show(blocks)


def _key() -> str:
    print(PROMPT, end="", flush=True)
    try:
        return typer.getchar()
    except EOFError:
        return "q"
    finally:
        print("\r" + " " * len(PROMPT), end="\r", flush=True)

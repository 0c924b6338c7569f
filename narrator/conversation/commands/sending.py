"""Sending a command's answer in the format, and to the place, that its options ask for."""

import json
from collections.abc import Iterable

from msgspec import to_builtins

from narrator import document
from narrator.conversation.commands.options import Options
from narrator.conversation.exchange import Exchange
from narrator.document import Block, Report
from narrator.messages import warned
from narrator.shown import Delivery, Shown

_BY_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}
_BY_SUFFIX |= {".png": "png", ".json": "json", ".txt": "text", "": "text"}


def as_json(data: object, options: Options) -> Delivery:
    return Delivery(json.dumps(to_builtins(data), indent=2) + "\n", options.output)


def format_of(exchange: Exchange, options: Options) -> str:
    """The one asked for, or else the one that the file's suffix implies."""
    suffix = options.output.suffix.lower() if options.output else ""
    if not options.format and suffix not in _BY_SUFFIX:
        exchange.say(warned([f"No format goes with {suffix}, so this is text. See --format."]))
    return options.format or _BY_SUFFIX.get(suffix, "text")


def sent(blocks: Iterable[Block], options: Options, format: str = "text") -> Iterable[Shown]:
    if format == "markdown":
        return [Delivery(document.markdown(blocks), options.output)]
    if options.output:
        from narrator.formats import terminal

        return [Delivery(terminal.as_text(blocks), options.output)]
    return blocks


def reported(report: Report, options: Options) -> Iterable[Shown]:
    return [as_json(report.data, options)] if options.json else report.blocks

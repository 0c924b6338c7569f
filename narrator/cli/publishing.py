"""Sending a story or the sheets where they were asked for, in the format asked for."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.view import View
from narrator import document
from narrator.cli import locate, output, views
from narrator.cli.progress import progress_bar

if TYPE_CHECKING:
    from narrator.formats.telling import Telling

_BY_SUFFIX = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".png": "png",
    ".json": "json",
}


def story(
    telling: "Telling",
    format: str | None,
    out: Path | None,
    as_json: bool = False,
    cite: bool = False,
) -> None:
    from narrator.formats import chat, citing, discord

    format = format or _implied(out)
    reveals = citing.cited(telling.reveals, telling.view) if cite else telling.reveals
    blocks = [block for reveal in reveals for block in reveal]
    if as_json or format == "json":
        _json(discord.messages(blocks) if format == "discord" else citing.data(telling), out)
    elif format in ("html", "png"):
        # Neither is fit to be poured into a terminal.
        unnamed = not out and sys.stdout.isatty()
        name = locate.path_for(telling.view.state.title).stem
        path = Path(f"{name}-{telling.slug}.{format}") if unnamed else out
        output.deliver(_page(telling, cite) if format == "html" else _card(telling), path)
    elif format == "markdown":
        output.deliver(document.markdown(blocks), out)
    elif format == "chat":
        output.deliver(chat.message(telling, cite), out)
    elif format == "discord":
        output.deliver(discord.to_copy(blocks), out)
    elif not out and output.at_terminal():
        from narrator.cli import revealing

        revealing.show(reveals)
    else:
        output.show_or_deliver(blocks, out)


def sheets(view: View, name: str, format: str | None, out: Path | None, as_json: bool) -> None:
    format = format or _implied(out)
    if as_json or format == "json":
        _json(list(views.sheets_data(view, name).values()), out)
    elif format == "html":
        from narrator.formats import page

        output.deliver(page.sheets(view, views.sheets_data(view, name)), out)
    elif format == "markdown":
        output.deliver(document.markdown(views.sheets(view, name)), out)
    else:
        output.show_or_deliver(views.sheets(view, name), out)


def _implied(out: Path | None) -> str:
    suffix = out.suffix.lower() if out else ""
    if suffix not in (*_BY_SUFFIX, "", ".txt"):
        output.warn([f"No format goes with {suffix}, so this is text. See --format."])
    return _BY_SUFFIX.get(suffix, "text")


def _json(data: object, out: Path | None) -> None:
    output.deliver(json.dumps(data, indent=2) + "\n", out)


def _page(telling: "Telling", cite: bool) -> str:
    from narrator.formats import page

    with progress_bar("Drawing the races") as advance:
        return page.story(telling, cite, advance)


def _card(telling: "Telling") -> bytes:
    from narrator.formats import card

    return card.png(telling)

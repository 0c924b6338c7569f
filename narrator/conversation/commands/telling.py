"""The commands that tell the story. They import it when they run, to keep start-up short."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger.language import replies
from ledger.store.naming import path_for
from narrator.conversation.commands.declaring import MOMENT, command
from narrator.conversation.commands.options import Options
from narrator.conversation.commands.sending import as_json, format_of, sent
from narrator.conversation.exchange import Exchange, perform
from narrator.conversation.outcomes import Form
from narrator.document import paragraph
from narrator.messages import Misuse
from narrator.remedies import quoted
from narrator.shown import Delivery, Pause, Shown

if TYPE_CHECKING:
    from narrator.formats.telling import Telling

_STORY = f"voice templates cite output {MOMENT}"
_FORMATS = "text markdown chat discord html png"
_DOING = "Telling the story"


@command(f"race session all {_STORY}", formats=f"{_FORMATS} brief", doing=_DOING)
def recap(exchange: Exchange, options: Options) -> None:
    """Tell the story of the latest session, or of a race, a session or the campaign.

    Example: rivercity recap --all -o campaign.html
    """
    from narrator.formats import telling
    from narrator.story.teller import Teller

    if [options.race is not None, options.session is not None, options.all].count(True) > 1:
        raise Misuse("Give only one of --race, --session and --all.")
    presenter, format = options.presenter(exchange.campaign), _format(exchange, options)
    teller = Teller(presenter.chronicle(), options.voice, options.templates)
    if options.race is not None:
        story = telling.of_race(presenter, teller, options.race)
    elif options.all:
        story = telling.of_campaign(presenter, teller)
    else:
        story = telling.of_session(presenter, teller, options.session)
    exchange.say(_published(story, options, format))


@command(_STORY, formats=_FORMATS, doing=_DOING)
def ceremony(exchange: Exchange, options: Options) -> None:
    """Reveal the titles, a keypress at a time. Before `end`, they are provisional.

    Example: rivercity ceremony -o titles.png
    """
    from narrator.formats import telling
    from narrator.story.teller import Teller

    if (show := exchange.conversation.show) and options == Options():
        show.follow(is_watched=False)
        if show.slide:
            show.steer("pause")
            exchange.say(show.described())
            exchange.then = PaceCeremony()
            return
    presenter, format = options.presenter(exchange.campaign), _format(exchange, options)
    teller = Teller(presenter.chronicle(), options.voice, options.templates)
    story = telling.of_ceremony(presenter, teller)
    if presenter.state.ended:
        command = f"rivercity new --from {quoted(exchange.campaign.path.name)}"
        onward = f"To start the next {presenter.state.run_noun}, with everyone's career:"
        # Before the seal, and with the command on a line of its own, for copying.
        story.reveals[-1][-1:-1] = paragraph(onward), paragraph(command)
    exchange.say(_published(story, options, format))


class PaceCeremony(NamedTuple):
    """On every screen at once."""


@perform.on(PaceCeremony)
def _pace(exchange: Exchange, intent: PaceCeremony) -> None:
    if (show := exchange.conversation.show) and show.slide:
        words = ["next", "back", "play", "skip", "replay"]
        form = Form("Every screen shows this. And now?", default="next", options=words)
        word = words[exchange.ask(form, lambda it: replies.chosen(it, words))]
        show.steer(word)
        exchange.say(show.described())
        exchange.then = PaceCeremony() if word != "play" else None


@command(needs="evening")
def previously(exchange: Exchange, options: Options) -> None:
    """Say where the story had got to."""
    from narrator.story.teller import Teller

    blocks = Teller(exchange.presenter.chronicle()).previously()
    exchange.say(blocks or [paragraph("Nothing has happened yet.")])


def _format(exchange: Exchange, options: Options) -> str:
    if options.json and options.format in ("html", "png"):
        raise Misuse(f"--json does not go with --format {options.format}.")
    return format_of(exchange, options)


def _published(story: "Telling", options: Options, format: str) -> Iterator[Shown]:
    from narrator.formats import brief, chat, citing, discord

    reveals = citing.cited(story.reveals, story.view) if options.cite else story.reveals
    blocks = [block for reveal in reveals for block in reveal]
    name = Path(f"{path_for(story.view.state.title).stem}-{story.slug}.{format}")
    if options.json or format == "json":
        data = discord.messages(blocks) if format == "discord" else citing.data(story)
        yield as_json(data, options)
    elif format == "html":
        from narrator.formats import page

        yield Delivery(page.story(story, options.cite), options.output, unless_piped=name)
    elif format == "png":
        from narrator.formats import card

        yield Delivery(card.png(story), options.output, unless_piped=name)
    elif format == "chat":
        yield Delivery(chat.message(story, options.cite), options.output)
    elif format == "brief":
        yield Delivery(brief.text(story), options.output)
    elif format == "discord":
        yield Delivery(discord.to_copy(blocks), options.output)
    elif format == "markdown" or options.output:
        yield from sent(blocks, options, format)
    else:
        for index, reveal in enumerate(reveals):
            yield from [Pause(), *reveal] if index else reveal

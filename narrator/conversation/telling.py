"""The commands that tell the story, in the format asked for."""

from pathlib import Path

from ledger import Campaign, LedgerError
from ledger.store.naming import path_for
from narrator.conversation.options import Options
from narrator.conversation.reading import as_json, format_of, sent
from narrator.document import paragraph
from narrator.formats import chat, citing, discord, telling
from narrator.remedies import quoted
from narrator.story.teller import Teller
from narrator.talk import Delivery, Pause, Talk


def recap(campaign: Campaign, options: Options) -> Talk[None]:
    if [options.race is not None, options.session is not None, options.all].count(True) > 1:
        raise LedgerError("Give only one of --race, --session and --all.")
    presenter = options.presenter(campaign)
    teller = Teller(presenter.chronicle(), options.voice, options.templates)
    if options.race is not None:
        story = telling.of_race(presenter, teller, options.race)
    elif options.all:
        story = telling.of_campaign(presenter, teller)
    else:
        story = telling.of_session(presenter, teller, options.session)
    yield from published(story, options)


def ceremony(campaign: Campaign, options: Options) -> Talk[None]:
    presenter = options.presenter(campaign)
    teller = Teller(presenter.chronicle(), options.voice, options.templates)
    story = telling.of_ceremony(presenter, teller)
    if presenter.state.ended:
        command = f"rivercity new --from {quoted(campaign.path.name)}"
        onward = f"To start the next {presenter.state.run_noun}, with everyone's career:"
        # Before the seal, and with the command on a line of its own, for copying.
        story.reveals[-1][-1:-1] = paragraph(onward), paragraph(command)
    yield from published(story, options)


def previously(campaign: Campaign, options: Options) -> Talk[None]:
    blocks = Teller(options.presenter(campaign).chronicle()).previously()
    yield from blocks or [paragraph("Nothing has happened yet.")]


def published(story: telling.Telling, options: Options) -> Talk[None]:
    format = yield from format_of(options, "markdown", "chat", "discord", "html", "png")
    reveals = citing.cited(story.reveals, story.view) if options.cite else story.reveals
    blocks = [block for reveal in reveals for block in reveal]
    if options.json or format == "json":
        data = discord.messages(blocks) if format == "discord" else citing.data(story)
        yield as_json(data, options)
    elif format in ("html", "png"):
        name = Path(f"{path_for(story.view.state.title).stem}-{story.slug}.{format}")
        content = _page(story, options.cite) if format == "html" else _card(story)
        yield Delivery(content, options.output, unless_piped=name)
    elif format == "chat":
        yield Delivery(chat.message(story, options.cite), options.output)
    elif format == "discord":
        yield Delivery(discord.to_copy(blocks), options.output)
    elif format == "markdown" or options.output:
        yield from sent(blocks, options, format)
    else:
        for index, reveal in enumerate(reveals):
            yield from [Pause(), *reveal] if index else reveal


def _page(story: telling.Telling, cite: bool) -> str:
    from narrator.formats import page

    return page.story(story, cite)


def _card(story: telling.Telling) -> bytes:
    from narrator.formats import card

    return card.png(story)

"""The commands that look at a campaign. Each imports what it needs, to keep start-up short."""

import json
from collections.abc import Iterable

from msgspec import to_builtins

from ledger import Campaign, LedgerError, Refusal
from ledger.model.words import counted
from narrator import document, games
from narrator.conversation.options import Options
from narrator.document import Block, Report
from narrator.messages import Findings, Message, remark, warned
from narrator.reports import views
from narrator.talk import Delivery, Shown, Talk

_BY_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}
_BY_SUFFIX |= {".png": "png", ".json": "json", ".txt": "text", "": "text"}


def as_json(data: object, options: Options) -> Delivery:
    return Delivery(json.dumps(to_builtins(data), indent=2) + "\n", options.output)


def format_of(options: Options, *known: str) -> Talk[str]:
    """The one asked for, or else the one that the file's suffix implies."""
    if options.format not in (None, "text", *known):
        raise LedgerError(f"No format is called {options.format}.", f"Try {', '.join(known)}.")
    suffix = options.output.suffix.lower() if options.output else ""
    if not options.format and suffix not in _BY_SUFFIX:
        yield from warned([f"No format goes with {suffix}, so this is text. See --format."])
    return options.format or _BY_SUFFIX.get(suffix, "text")


def sent(blocks: Iterable[Block], options: Options, format: str = "text") -> Iterable[Shown]:
    if format == "markdown":
        return [Delivery(document.markdown(blocks), options.output)]
    if options.output:
        from narrator.formats import terminal

        return [Delivery(terminal.as_text(blocks), options.output)]
    return blocks


def reported(report: Report, options: Options) -> Talk[None]:
    yield from [as_json(report.data, options)] if options.json else report.blocks


def status(campaign: Campaign, options: Options) -> Talk[None]:
    yield from reported(views.status(options.presenter(campaign)), options)


def standings(campaign: Campaign, options: Options) -> Talk[None]:
    yield from reported(views.standings(options.presenter(campaign)), options)


def calendar(campaign: Campaign, options: Options) -> Talk[None]:
    yield from reported(options.presenter(campaign).calendar(), options)


def odds(campaign: Campaign, options: Options) -> Talk[None]:
    yield from reported(options.presenter(campaign).odds(options.words, options.course), options)


def advise(campaign: Campaign, options: Options) -> Talk[None]:
    presenter = options.presenter(campaign)
    # The ban in force now counts, or looking back one entry would get round it.
    if campaign.history.state.rule("advice") == "off":
        raise Refusal(
            "advice-off", "This table plays without advice.", "To allow it: rule advice on"
        )
    players = views.players_named(presenter.view, " ".join(options.words))
    if len(players) != 1:
        name = presenter.state.name(players[0]) if players else "NAME"
        raise LedgerError("Advice is for one player.", f"For example: advise {name}")
    yield from reported(presenter.advice(players[0]), options)


def shop(campaign: Campaign, options: Options) -> Talk[None]:
    yield from reported(options.presenter(campaign).shop(), options)


def sheet(campaign: Campaign, options: Options) -> Talk[None]:
    presenter = options.presenter(campaign)
    players = views.players_named(presenter.view, " ".join(options.words))
    report, format = views.sheets(presenter, players), (yield from format_of(options, "html"))
    if options.json or format == "json":
        yield as_json(report.data, options)
    elif format == "html":
        from narrator.formats import page

        yield Delivery(page.sheets(presenter, players), options.output)
    else:
        yield from sent(report.blocks, options, format)


def history(campaign: Campaign, options: Options) -> Talk[None]:
    from narrator.reports import history

    view, filters = (
        options.presenter(campaign).view,
        (options.player, options.in_turn, options.race),
    )
    rows = history.lines(view, *filters, options.events)
    if options.raw:
        filtered = any(it is not None for it in (*filters, options.at, options.turn))
        only = {it.entry for it in rows} if filtered else None
        rows = history.raw_entries(view, only, options.events)
    yield from [as_json(rows, options)] if options.json else map(Message, history.as_text(rows))


def luck(campaign: Campaign, options: Options) -> Talk[None]:
    from ledger.analysis import luck
    from narrator.reports import chances

    presenter = options.presenter(campaign)
    view, players = presenter.view, luck.luck(presenter.view)
    blocks = list(chances.luck(view, players, presenter.unit))
    yield from reported(Report(blocks, chances.luck_data(view, players)), options)


def audit(campaign: Campaign, options: Options) -> Talk[None]:
    from ledger.analysis import audit
    from ledger.language.numbers import number
    from narrator.reports import audits, previews

    presenter = options.presenter(campaign)
    view, named = presenter.view, " ".join(options.words)
    race = number(named, "The race's number") if named else max(view.state.races_run, 1)
    preface: list[Block] = []
    if options.what_if:
        view, preface = previews.what_if(presenter, race, options.what_if)
    found = audit.audit(view, race)
    if options.json:
        yield as_json(audits.data(view, found), options)
    else:
        format = yield from format_of(options, "markdown")
        yield from sent([*preface, *audits.report(games.presenter(view), found)], options, format)


def verify(campaign: Campaign, options: Options) -> Talk[None]:
    from ledger.transfer import verifying
    from narrator.remedies import spelled
    from narrator.reports.audits import change_words

    verdict = verifying.verify(campaign.path, options.seal, options.against)
    problems, since = list(map(spelled, verdict.problems)), verdict.changes_since_seal
    if options.json:
        data = {"ok": not problems, **verdict._asdict(), "problems": problems}
        yield as_json(data | {"changes_since_seal": [it._asdict() for it in since]}, options)
    else:
        entries = counted(verdict.entries, "entry", "entries")
        lines = [*verdict.notes, *(f"Since the seal: {change_words(it)}" for it in since)]
        sound = f"OK: {entries}, one unbroken chain, and the tables match."
        yield from map(Message, lines if problems else [sound, *lines, f"Seal: {verdict.seal}"])
    if problems:
        raise Findings(problems)


def backup(campaign: Campaign, options: Options) -> Talk[None]:
    if not (name := " ".join(options.words)):
        raise LedgerError("The copy needs a name.", "For example: backup friday.backup")
    campaign.backup(name)
    yield remark(f"Copied the ledger to {name}. Seal: {Campaign.open(name).seal}")

"""The commands that look at a campaign. Each imports what it needs, to keep start-up short."""

from ledger import Campaign, LedgerError
from ledger.model.words import counted
from narrator.conversation.commands.declaring import MOMENT, Word, command
from narrator.conversation.commands.options import Options
from narrator.conversation.commands.sending import as_json, format_of, reported, sent
from narrator.conversation.exchange import Exchange
from narrator.document import Block
from narrator.messages import Findings, Message, remark
from narrator.presenter import Presenter, packs_of
from narrator.reports import views
from narrator.shown import Delivery

_NAME = Word("NAME", "One player; the start of a name will do.", many=True)


@command(MOMENT)
def status(exchange: Exchange, options: Options) -> None:
    """Show where things stand, and what is owed next.

    Example: rivercity status
    """
    exchange.say(reported(views.status(options.presenter(exchange.campaign)), options))


@command(f"output {MOMENT}", _NAME, formats="text html")
def sheet(exchange: Exchange, options: Options) -> None:
    """Show the character sheets. As HTML, each prints on a page of its own.

    Example: rivercity sheet Ahmed --turn 3
    """
    presenter = options.presenter(exchange.campaign)
    players = views.players_named(presenter.view, options.text)
    report, format = views.sheets(presenter, players), format_of(exchange, options)
    if options.json or format == "json":
        exchange.say([as_json(report.data, options)])
    elif format == "html":
        from narrator.formats import page

        exchange.say([Delivery(page.sheets(presenter, players), options.output)])
    else:
        exchange.say(sent(report.blocks, options, format))


@command(MOMENT)
def standings(exchange: Exchange, options: Options) -> None:
    """Show who leads, and who is on course for which title.

    Example: rivercity standings --turn 10
    """
    exchange.say(reported(views.standings(options.presenter(exchange.campaign)), options))


@command(f"player race in_turn raw events {MOMENT}")
def history(exchange: Exchange, options: Options) -> None:
    """List the lines in force, with their entry numbers.

    Example: rivercity history --race 3 --events
    """
    from narrator.reports import history

    view = options.presenter(exchange.campaign).view
    filters = options.player, options.in_turn, options.race
    rows = history.lines(view, *filters, options.events)
    if options.raw:
        filtered = any(it is not None for it in (*filters, options.at, options.turn))
        only = {it.entry for it in rows} if filtered else None
        rows = history.raw_entries(view, only, options.events)
    exchange.say([as_json(rows, options)] if options.json else map(Message, history.as_text(rows)))


@command("json", Word("QUESTION", "In plain words.", many=True, required=True))
def ask(exchange: Exchange, options: Options) -> None:
    """Answer a question about the game, with the entries behind the answer.

    Example: rivercity ask 'what did Ahmed roll in leg 2 of race 3'
    """
    from ledger.language import misses, requests
    from narrator.formats import terminal
    from narrator.reports import questions

    reader = exchange.scribe.interpreter()
    if not (question := requests.question(reader, options.text)):
        raise misses.unanswerable(reader)
    blocks, data = questions.answered(exchange.presenter, question)
    if options.json:
        data = data or {"answer": terminal.as_text(blocks).strip(), "entries": []}
    exchange.say([as_json(data, options)] if options.json else blocks)


@command(MOMENT)
def calendar(exchange: Exchange, options: Options) -> None:
    """Show a Stride season's races, with their winners so far.

    Example: rivercity calendar
    """
    presenter = options.presenter(exchange.campaign)
    exchange.say(reported(presenter.views.calendar(presenter.view), options))


@command(
    f"course {MOMENT}",
    Word("NAMES", "Who would race, as in 'Juniper in Roadster'.", many=True),
    doing="Counting the ways",
)
def odds(exchange: Exchange, options: Options) -> None:
    """Show each racer's chance in the race that is set up, or in one that might be. At the prompt,
    `odds off` hides them as a race goes.

    Example: rivercity odds Ahmed Juniper --course 'Hairpin, Uphill'
    """
    if exchange.actor.is_at_play and options.text.lower() in ("on", "off"):
        exchange.conversation.show_odds = shown = options.text.lower() == "on"
        exchange.say([Message(f"The odds are {'shown' if shown else 'hidden'} for this sitting.")])
        return
    presenter = options.presenter(exchange.campaign)
    report = presenter.odds.answer(presenter.state, options.words, options.course)
    exchange.say(reported(report, options))


@command(MOMENT, _NAME)
def advise(exchange: Exchange, options: Options) -> None:
    """Lay out a player's choices, with the worth and cost of each. Nothing is recorded.

    Example: rivercity advise Ahmed
    """
    presenter = options.presenter(exchange.campaign)
    views.require_advice(presenter)
    players = views.players_named(presenter.view, options.text)
    if len(players) != 1:
        name = presenter.state.name(players[0]) if players else "NAME"
        raise LedgerError("Advice is for one player.", f"For example: advise {name}")
    exchange.say(reported(views.advice(presenter, players[0]), options))


@command(MOMENT)
def shop(exchange: Exchange, options: Options) -> None:
    """List the cars that a Street driver can buy, and what each mod does.

    Example: rivercity shop
    """
    view = options.presenter(exchange.campaign).view
    exchange.say(reported(packs_of(view.game.name).shop(view.state), options))


@command(MOMENT, doing="Weighing the races")
def luck(exchange: Exchange, options: Options) -> None:
    """Compare each player's dice and wins with what was to be expected.

    Example: rivercity luck
    """
    exchange.say(reported(views.luck(options.presenter(exchange.campaign)), options))


@command(
    f"full what_if output {MOMENT}",
    Word("NUMBER", "The race; the latest by default.", type=int),
    formats="text markdown",
    doing="Deciding the race again",
)
def audit(exchange: Exchange, options: Options) -> None:
    """Settle a disputed race, die by die.

    Example: rivercity audit 3 --what-if 'leg 2: 61 23'
    """
    from ledger.analysis import audit
    from ledger.language.numbers import number
    from narrator.reports import audits, previews

    presenter = options.presenter(exchange.campaign)
    view, named = presenter.view, options.text.removeprefix("race ")
    race = number(named, "The race's number") if named else max(view.state.races_run, 1)
    preface: list[Block] = []
    if options.what_if:
        view, preface = previews.what_if(presenter, race, options.what_if)
    found = audit.audit(view, race)
    if options.json:
        exchange.say([as_json(audits.data(view, found), options)])
    else:
        blocks = [*preface, *audits.report(Presenter(view), found, options.full)]
        exchange.say(sent(blocks, options, format_of(exchange, options)))


@command("seal against json", doing="Verifying", needs="path")
def verify(exchange: Exchange, options: Options) -> None:
    """Check that nothing in the ledger was damaged or edited.

    Example: rivercity verify --seal 5f3a9c0e12b47d86
    """
    from ledger.transfer import verifying
    from narrator.remedies import spelled
    from narrator.reports.audits import change_words

    verdict = verifying.verify(exchange.campaign.path, options.seal, options.against)
    problems, since = list(map(spelled, verdict.problems)), verdict.changes_since_seal
    if options.json:
        data = {"ok": not problems, **verdict._asdict(), "problems": problems}
        changes = [it._asdict() for it in since]
        exchange.say([as_json(data | {"changes_since_seal": changes}, options)])
    else:
        entries = counted(verdict.entries, "entry", "entries")
        lines = [*verdict.notes, *(f"Since the seal: {change_words(it)}" for it in since)]
        sound = f"OK: {entries}, one unbroken chain, and the tables match."
        exchange.say(map(Message, lines if problems else [sound, *lines, f"Seal: {verdict.seal}"]))
    if problems:
        raise Findings(problems)


@command("", Word("FILE", "A new file.", required=True, may_be_a_file=True))
def backup(exchange: Exchange, options: Options) -> None:
    """Copy the ledger safely, even while it is in use.

    Example: rivercity backup friday.backup
    """
    if not (name := options.text):
        raise LedgerError("The copy needs a name.", "For example: backup friday.backup")
    exchange.campaign.backup(name)
    exchange.say([remark(f"Copied the ledger to {name}. Seal: {Campaign.open(name).seal}")])

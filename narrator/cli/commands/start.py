"""Commands that start a campaign, or an evening."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from ledger import Campaign, LedgerError
from ledger.words import quoted
from narrator.cli import locate, output
from narrator.cli.options import GameName, Ledger


def new(
    old: Annotated[
        Path | None,
        Option("--from", metavar="OLD", help="Carry this ledger's characters into a next run."),
    ] = None,
    game: Annotated[GameName | None, Option(help="Which game.")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The campaign's title.")] = None,
    ledger: Ledger = None,
) -> None:
    """Start a campaign, by answering a few questions.

    Example: rivercity new --from last-season.rivercity
    """
    path = locate.named(ledger)
    if old:
        previous = Campaign.open(old).history
        title = title or f"{previous.state.title} II"
        opening = [f"game {previous.game.name} {title}", *previous.game.next_run(previous.state)]
    elif output.at_terminal():
        _interview(path, game, title)
        return
    elif game:
        opening = [f"game {game} {title or ''}"]
    else:
        raise LedgerError(
            "Without a terminal, `new` cannot ask its questions.",
            "Give --game and --title, or --from OLD.",
        )
    campaign = Campaign.create(path or locate.path_for(title or ""))
    campaign.record_all(opening)
    output.tell(f"Started {campaign.path}. Next:")
    output.tell(f"rivercity play --ledger {quoted(str(campaign.path))}", "  ")


def play(
    odds: Annotated[
        bool,
        Option("--odds/--no-odds", envvar="RIVERCITY_ODDS", help="Show the odds as a race goes."),
    ] = True,
    ledger: Ledger = None,
) -> None:
    """Spend the evening at the prompt.

    Example: rivercity play --no-odds
    """
    from narrator.cli import views
    from narrator.cli.prompt.evening import open_prompt
    from narrator.story.teller import Teller

    campaign = locate.opened(ledger)
    evening, read_line = open_prompt(campaign, odds)
    view = campaign.view()
    output.show([*Teller(view).previously(), *views.scene(view)])
    output.say("`help` says what you can type now, and `quit` leaves. Every line is saved at once.")
    evening.run(read_line)


def _interview(path: Path | None, game: str | None, title: str | None) -> None:
    from ledger.store.file import require_absent
    from narrator import games
    from narrator.cli.prompt import setting_up
    from narrator.cli.prompt.evening import open_prompt
    from narrator.cli.prompt.keyboard import Keyboard

    if path:
        require_absent(path)
    campaign = setting_up.begin(Keyboard(lambda before: ()).ask, path, game, title)
    evening, read_line = open_prompt(campaign)
    own = games.part("cli", evening.game, "setting_up")
    saved = f"Saved in {campaign.path}. `rivercity play` picks it up."
    try:
        own.ask_game(evening)
        setting_up.seat_players(evening, own.ask_details)
        setting_up.mention(own.RULINGS)
        play_now = evening.agrees("Play now?", "y")
    except (KeyboardInterrupt, EOFError):
        output.tell(f"Stopped. {saved}")
        raise Exit(1) from None
    output.say(saved)
    if play_now:
        output.say("`help` says what you can type now, and `quit` leaves.")
        evening.run(read_line)

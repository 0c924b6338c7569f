"""Commands that start a campaign, or an evening."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ledger import Campaign, LedgerError
from ledger.store.file import require_absent
from ledger.store.naming import path_for
from narrator.cli import locate, output
from narrator.cli.options import GameName, Ledger
from narrator.messages import remark
from narrator.remedies import quoted


def demo(
    game: Annotated[GameName, Argument(help="Which game.")] = GameName.street, ledger: Ledger = None
) -> None:
    """Import an example campaign, show a race, the standings and the ceremony, and leave its page.

    Example: rivercity demo stride
    """
    from narrator.cli import demonstration

    output.show(demonstration.shown(game.value, locate.named(ledger)))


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
        from ledger.analysis import careers
        from ledger.history.view import GameView

        previous = GameView(Campaign.open(old).history)
        title = title or _sequel(previous.state.title, previous.state.run)
        opening = [f"game {previous.game.name} {title}", *careers.next_run(previous)]
    elif output.at_terminal():
        _interview(path, game, title)
        return
    elif game:
        opening = [f"game {game} {title or ''}"]
    else:
        message = "Without a terminal, `new` cannot ask its questions."
        raise LedgerError(message, "Give --game and --title, or --from OLD.")
    campaign = Campaign.create(path or path_for(title or ""))
    campaign.record_all(opening)
    output.show([remark(f"Started {campaign.path}. Next:")])
    output.show([remark(f"rivercity play --ledger {quoted(str(campaign.path))}", "  ")])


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
    from narrator.cli import keyboard
    from narrator.cli.prompt import Prompt
    from narrator.conversation.conversation import Conversation

    campaign = locate.opened(ledger)
    if not output.at_terminal():
        raise LedgerError(
            "The prompt needs a terminal.", "Without one, use `add LINE` or `import FILE`."
        )
    keyboard.play(Prompt(Conversation(campaign, odds)))


def _sequel(title: str, run: int) -> str:
    numerals = dict(enumerate(("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"), 2))
    stem = title.removesuffix(f" {numerals.get(run, run)}") if run > 1 else title
    return f"{stem} {numerals.get(run + 1, run + 1)}"


def _interview(path: Path | None, game: str | None, title: str | None) -> None:
    from narrator.cli import keyboard
    from narrator.conversation.setting_up import SetUp

    if path:
        require_absent(path)
    keyboard.set_up(SetUp(path, game, title))

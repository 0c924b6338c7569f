"""Commands that start a campaign, or an evening."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ledger import Campaign, LedgerError
from ledger.store.file import require_absent
from ledger.store.naming import path_for
from narrator.cli import locate, output
from narrator.cli.options import GameName, Ledger
from narrator.messages import remark
from narrator.remedies import quoted
from narrator.talk import advance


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
        raise LedgerError(
            "Without a terminal, `new` cannot ask its questions.",
            "Give --game and --title, or --from OLD.",
        )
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
    from narrator.conversation.sitting import Sitting

    campaign = locate.opened(ledger)
    if not output.at_terminal():
        raise LedgerError(
            "The prompt needs a terminal.", "Without one, use `add LINE` or `import FILE`."
        )
    keyboard.play(Sitting(campaign, odds))


def _sequel(title: str, run: int) -> str:
    numerals = dict(enumerate(("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"), 2))
    stem = title.removesuffix(f" {numerals.get(run, run)}") if run > 1 else title
    return f"{stem} {numerals.get(run + 1, run + 1)}"


def _interview(path: Path | None, game: str | None, title: str | None) -> None:
    from narrator.cli import keyboard
    from narrator.conversation.setting_up import SettingUp
    from narrator.conversation.sitting import Sitting

    if path:
        require_absent(path)
    setting_up = SettingUp(path, game, title, Sitting)
    talk = setting_up.talk()
    keys = keyboard.Keyboard(lambda before: (), campaign=lambda: setting_up.campaign)
    keys.follow(advance(talk), lambda it: advance(talk, it))
    if setting_up.campaign and setting_up.play_now:
        keyboard.play(Sitting(setting_up.campaign, is_new=True))

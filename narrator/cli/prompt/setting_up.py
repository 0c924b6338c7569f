"""The questions that start a campaign."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ledger import Campaign, LedgerError, Refusal, games, limits
from ledger.notation.names import Names, new_name
from ledger.notation.text import fold
from narrator.cli import answers, locate, output
from narrator.cli.prompt.evening import Ask, Evening


def choose(ask: Ask, question: str, options: Sequence[str]) -> int:
    """By number or by the start of a word; the first is the default."""
    for number, option in enumerate(options, 1):
        output.say(f"{number}. {option}", indent="  ")
    choices = Names("choice", ((option, index) for index, option in enumerate(options)))
    while True:
        answer = ask(question, "1")
        if answer in map(str, range(1, len(options) + 1)):
            return int(answer) - 1
        # The first word settles it, though another option may have the same word further on.
        leading = [index for index, it in enumerate(options) if fold(it).startswith(fold(answer))]
        if len(leading) == 1:
            return leading[0]
        try:
            return choices.find(answer)
        except Refusal as refusal:
            output.report(refusal)


def pick(ask: Ask, question: str, kind: str, names: Sequence[str]) -> str:
    """One of some names that are on the screen; the first is the default."""
    while True:
        try:
            return Names(kind, ((name, name) for name in names)).find(ask(question, names[0]))
        except Refusal as refusal:
            output.report(refusal)


def mention(rulings: Iterable[tuple[str, str]]) -> None:
    output.say("The rulings that most change a game (`help rules` has them all):")
    for default, other_way in rulings:
        output.say(f"- {default}")
        output.say(other_way, indent="  ")


def begin(ask: Ask, path: Path | None, game: str | None, title: str | None) -> Campaign:
    if not game:
        full_names = [games.load(name).full_name for name in games.NAMES]
        game = games.NAMES[choose(ask, "Which game?", full_names)]
    while True:
        name = title or ask("What shall the campaign be called?", "Friday Night")
        try:
            campaign = Campaign.create(path or locate.path_for(name))
            answers.show(games.load(game), campaign.record(f"game {game} {name}"))
            return campaign
        except LedgerError as error:
            if path or title:
                raise
            output.report(error)


def seat_players(evening: Evening, ask_details: Callable[[Evening], str]) -> None:
    noun = evening.state.player_noun
    while len(evening.state.players) < limits.PLAYERS:
        seated = len(evening.state.players)
        way_out = " (Enter if that is everyone)" if seated else ""
        name = evening.ask(f"Name of {noun} {seated + 1}?{way_out}")
        if not name:
            return
        try:
            name = new_name(name, noun)
            pronouns = evening.ask("Pronouns?", "they/them")
            evening.enter(f"{noun} {name}: pronouns {pronouns}, {ask_details(evening)}")
        except Refusal as refusal:
            output.report(refusal)

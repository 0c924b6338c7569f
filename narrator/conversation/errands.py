"""Running a command in the middle of an evening."""

from collections.abc import Callable
from typing import Protocol

from ledger import Campaign
from narrator import games
from narrator.conversation import correcting, help, lookup, packs
from narrator.conversation.commands import COMMANDS
from narrator.conversation.options import parsed
from narrator.document import paragraph
from narrator.messages import Message
from narrator.remedies import quoted
from narrator.talk import Left, Talk


class Evening(Protocol):
    campaign: Campaign
    show_odds: bool
    table: Callable[[str], Talk[None]] | None


def run(evening: Evening, word: str, rest: str) -> Talk[None]:
    campaign = evening.campaign
    if word == "who-won":
        is_over = campaign.history.state.ended or campaign.history.matcher().owed[0].kind == "end"
        word = "winner" if is_over else "last-race"
    if word == "winner":
        word = "ceremony" if campaign.history.state.ended else "standings"
        yield from [Message("`end` closes the game and awards the titles.")] * (word != "ceremony")
    if word == "unsure":
        word = "status"
        yield Message("I am not sure what that asks. This is how things stand:")
    if word == "last-race":
        word, rest = "recap", f"--race {campaign.history.state.races_run}"
    match word:
        case "quit":
            raise Left
        case "help":
            yield from help.on(games.presenter(campaign.view()), rest)
        case "table":
            yield from (
                evening.table(rest) if evening.table else [Message("No table is served from here.")]
            )
        case "rulebook":
            yield from map(paragraph, games.presenter(campaign.view()).rules_on(rest))
        case "lookup":
            yield from lookup.about(games.presenter(campaign.view()), rest)
        case "coming":
            yield from lookup.coming(games.presenter(campaign.view()), rest)
        case "nothing":
            yield Message("That needs no line.")
        case "save":
            yield Message("Every line is saved at once.")
        case "title":
            yield from correcting.retitle(campaign, rest)
        case "pack":
            yield from packs.any_of_these(campaign, parsed(rest, ("words",)))
        case "next-run":
            first = "" if campaign.history.state.ended else "Type `end` for the titles. "
            yield Message(f"{first}A next run has a file of its own, so `quit`, and then:")
            yield Message(f"rivercity new --from {quoted(str(campaign.path))}", "  ")
        case "undo" if len(campaign.history.in_force) == 1:
            yield Message("Only the `game` line is left, and the prompt needs it.")
        case "odds" if rest.lower() in ("on", "off"):
            evening.show_odds = rest.lower() == "on"
            yield Message(
                f"The odds are {'shown' if evening.show_odds else 'hidden'} for this sitting."
            )
        case _:
            options = parsed(rest, COMMANDS[word].takes)
            if word in ("undo", "redo"):
                options.seal = campaign.seal
            yield from COMMANDS[word].run(campaign, options)

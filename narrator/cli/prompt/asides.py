"""What can be typed at the prompt that is no line of the game: help, and the other commands."""

import re
import shlex
from contextlib import suppress
from typing import TYPE_CHECKING

from ledger.notation.text import first_word
from ledger.scribe import Scribe
from narrator.cli import locate, output
from narrator.document import Block, paragraph, section

if TYPE_CHECKING:
    from narrator.cli.prompt.evening import Evening

COMMANDS = (
    *("undo", "redo", "status", "sheet", "standings", "calendar", "history", "odds", "luck"),
    *("audit", "recap", "ceremony", "amend", "void", "insert", "fix", "verify", "backup"),
)


def handled(evening: "Evening", text: str) -> bool:
    word, rest = first_word(text)
    if word not in (*COMMANDS, "help") or _is_a_players_line(evening, text):
        return False
    campaign = evening.campaign
    if word == "help":
        output.show(_help(evening, rest))
    elif word == "undo" and len(campaign.history.in_force) == 1:
        output.say("Only the `game` line is left, and the prompt needs it.")
    elif word == "undo":
        entry = campaign.undo(campaign.seal)
        output.say(f"Undid entry {entry.number}: {entry.text}")
    elif word == "redo":
        entry = campaign.redo(campaign.seal)
        output.say(f"Brought back entry {entry.number}: {entry.text}")
    elif word == "odds" and rest.lower() in ("on", "off"):
        evening.show_odds = rest.lower() == "on"
        output.say(f"The odds are {'shown' if evening.show_odds else 'hidden'} for this sitting.")
    else:
        _run(evening, word, rest)
    return True


def only_reads(evening: "Evening", text: str) -> bool:
    reading = {*COMMANDS, "help"} - {"undo", "redo"}
    return first_word(text)[0] in reading and not _is_a_players_line(evening, text)


def _is_a_players_line(evening: "Evening", text: str) -> bool:
    scope = Scribe(evening.campaign.history).scope(evening.state, 0)
    return evening.game.grammar.is_a_players_line(scope, text)


def _run(evening: "Evening", command: str, rest: str) -> None:
    from narrator.cli.main import build

    # An apostrophe inside a name is no quotation mark.
    words = re.sub(r"(?<=\w)'(?=\w)", "’", rest)
    try:
        arguments = shlex.split(words)
    except ValueError:
        arguments = words.split()
    with suppress(SystemExit):
        build(command)(["--ledger", str(evening.campaign.path), command, *arguments], "rivercity")
    locate.leading_option = None


def _help(evening: "Evening", topic: str) -> list[Block]:
    state, grammar = evening.state, evening.game.grammar
    name = next((it.name for it in state.players.values()), "NAME")
    verbs = [*grammar.player_verbs.items(), *grammar.table_verbs.items()]
    if topic == "rules":
        switches = (
            f"rule {key} {'|'.join(it.values)} (now {state.rule(key)}): {it.about}"
            for key, it in state.switches.items()
        )
        return section("Switches", switches)
    if topic:
        examples = (
            verb.example for word, verb in verbs if topic == "all" or word.startswith(topic.lower())
        )
        found = section("Lines", dict.fromkeys(it.replace("NAME", name) for it in examples))
        return found or [paragraph(f"No line starts with “{topic}”. Try `help all`.")]
    first, *rest = evening.game.owed(state)
    bare = first.example.removeprefix(first.opening).strip() if first.opening else ""
    shown = [first.example, *(it.example for it in rest if it.example)]
    now = [first.example + (f", or just: {bare}" if bare else ""), *shown[1:]]
    examples_now = (
        verb.example.replace("NAME", name)
        for word, verb in verbs
        if word in evening.own.useful_verbs(state)
    )
    useful = [example for example in examples_now if example not in shown]
    return [
        *section("Now", dict.fromkeys([*now, *useful])),
        *section(
            "At any time",
            [
                "undo, status, sheet, standings, history, odds, audit, recap, amend, quit",
                "Tab completes, the start of a name is enough, and ? rolls a die for you.",
                "`others work` gives everyone who has not acted the same action.",
                "`help all` lists every line, and `help rules` the switches.",
            ],
        ),
    ]

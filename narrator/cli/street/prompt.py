"""What the prompt asks and shows in Street."""

import re

from ledger import Refusal, Request
from ledger.errors import MissingFigure, UnknownName
from ledger.games.kinds import Command
from ledger.games.street import events as e
from ledger.games.street.commands import Define, DefineWhole
from ledger.games.street.content import MOD_EFFECTS
from ledger.games.street.owed import prizes_are_known
from ledger.games.street.spelling import ORDINALS, definition, details_of
from ledger.games.street.state import STRANGER, StreetState
from ledger.games.table.events import DieRolled
from ledger.notation.text import first_word
from ledger.scribe import Recorded
from narrator.cli import answers, correcting, output
from narrator.cli.prompt.evening import Evening
from narrator.cli.street import odds, views

WORDS = (
    *MOD_EFFECTS,
    "buy",
    "install",
    "remove",
    "swap",
    "mod",
    "card",
    "vehicle",
    "job",
    "because",
)
# What to ask about a new name of each kind, and the verbs whose lines can bring one in.
_LESSONS = {
    "card": ("its checks, such as `speed handling`", ("course", "draw")),
    "mod": ("what it does, such as `speed +1, handling -1`", ("prize", "define")),
    "vehicle": ("its Speed, Power, Handling and Durability, such as `4 4 4 3`", ("driver", "tune")),
    "job": ("its wage, such as `$150` or `$100 + 2d6 x $20`", ("driver",)),
}


def useful_verbs(state: StreetState) -> tuple[str, ...]:
    race = state.open_race
    if not state.turn:
        return "driver", "pack", "rule"
    if not race and any(not debt.optional for debt in state.debts):
        return "reroll", "say"
    if not race:
        return "work", "tune", "repair", "vs", "sell", "trade", "say", "driver"
    return ("wager", "scene", "cancel") if race.phase == "setup" else ("reroll", "forfeit")


def teach(evening: Evening, line: str, refusal: Refusal) -> str | None:
    """Ask for what the ledger lacks, and return the line to try again."""
    if refusal.code == "wage-dice" and not refusal.part and not re.search(r"[0-9?]$", line):
        dice = evening.ask(f"{refusal.message} What was rolled? (? rolls for you)")
        return f"{line.rstrip('.')} {dice}" if dice else None
    if isinstance(refusal, MissingFigure):
        answer = evening.ask(
            f"What is the {refusal.figure} of {refusal.name}? (Enter drops the line)"
        )
        lesson = refusal.template.format(answer)
    elif isinstance(refusal, UnknownName) and _can_introduce(evening.state, line, refusal.kind):
        slip = f", or y if you meant {refusal.nearest}" if refusal.suggestion else ""
        new = f"“{refusal.name}” is a new {refusal.kind}."
        answer = evening.ask(
            f"{new} Type {_LESSONS[refusal.kind][0]}{slip}. (Enter drops the line)"
        )
        if slip and answer.lower() in ("y", "yes"):
            return refusal.suggestion
        if found := re.fullmatch(r"(\d+)[ ,]+(\d+)[ ,]+(\d+)[ ,]+(\d+)(,.*)?", answer):
            stats = [f"{stat} {found[index]}" for index, stat in enumerate(MOD_EFFECTS, 1)]
            answer = ", ".join(stats) + (found[5] or "")
        lesson = f"define {refusal.kind} {refusal.name}: {answer}"
    else:
        return None
    if not answer:
        return None
    try:
        answers.show(evening.game, evening.record(lesson))
    except Refusal as problem:
        if mended := teach(evening, lesson, problem):
            evening.enter(mended)
        else:
            output.report(problem)
            return teach(evening, line, refusal)
    return line


def _can_introduce(state: StreetState, line: str, kind: str) -> bool:
    if first_word(line)[0] == "prize" and prizes_are_known(state):
        return False  # A new name can only be a slip.
    return kind in _LESSONS and bool(re.search(rf"(?i)\b({'|'.join(_LESSONS[kind][1])})s?\b", line))


def settled_otherwise(evening: Evening, command: Command) -> bool:
    """A redefinition may be the mending of a typo, which is a correction instead."""
    if not isinstance(command, Define):
        return False
    state, steps = evening.state, evening.campaign.history.steps
    item = state.catalog.completed(command.item, command.omits)
    old = state.catalog.shelf(type(item)).get(item.id)
    if not old or set(details_of(state.catalog, old)) <= set(details_of(state.catalog, item)):
        return False
    question = (
        f"{old.name} was {', '.join(details_of(state.catalog, old))}. Was that a [t]ypo from the "
        "start, or is this a [c]hange from now?"
    )
    if not evening.ask(question, "c").lower().startswith("t"):
        return False
    index = max(index for index, step in enumerate(steps) if e.Defined(old) in step.events)
    line = definition(state.catalog, item)
    if isinstance(steps[index].command, Define | DefineWhole):
        request = Request("amend", steps[index].number, line)
    elif index + 1 < len(steps):  # It came with a pack, so the mended one goes in right after.
        request = Request("insert", steps[index + 1].number, line)
    else:
        return False
    correcting.correct(evening.campaign, [request], "a typo in the definition", yes=False)
    return True


def second_thoughts(evening: Evening, recorded: list[Recorded]) -> list[Recorded]:
    """Offer a reroll for each die that wrecks a car. The roll is already safe on disk."""
    declined: set[str] = set()
    while offer := _wrecking_die(evening, recorded[-1], declined):
        player, question, line = offer
        try:
            face = evening.ask(question)
            if face.lower() in ("y", "yes"):
                face = evening.ask("The new face?")
            if face.lower() in ("", "n", "no"):
                declined.add(player)
            else:
                recorded = [*recorded[:-1], *_reroll(evening, f"{line} {face}")]
        except (KeyboardInterrupt, EOFError):
            break  # The roll stands, so it must still be answered.
        except Refusal as refusal:
            output.report(refusal)
    return recorded


def _reroll(evening: Evening, line: str) -> list[Recorded]:
    try:
        return evening.record(line)
    except Refusal as refusal:
        if refusal.code != "missing-die":
            raise
        return evening.record(f"{line} then {evening.ask(f'{refusal.message} Those dice?')}")


def _wrecking_die(
    evening: Evening, recorded: Recorded, declined: set[str]
) -> tuple[str, str, str] | None:
    eights: list[str] = []
    for state, event in answers.replayed(evening.game, recorded):
        if isinstance(event, DieRolled) and (event.face, event.fate) == (8, "stood"):
            eights.append(event.player)
        if isinstance(event, e.Wrecked) and event.player not in {STRANGER, *declined}:
            driver = state.players[event.player]
            if driver.skill and driver.id in eights:
                car = state.car_name(state.raced_car(driver.id))
                question = (
                    f"That 8 wrecks {driver.name}'s {car}. Reroll it for 1 of {driver.skill} "
                    "Skill? Type the new face, or Enter to wreck."
                )
                rolled = eights.count(driver.id)
                which = f"{ORDINALS[rolled - 1]} " if rolled > 1 else ""
                return driver.id, question, f"{driver.name}: reroll {which}8 to"
    return None


def follow_up(evening: Evening, recorded: list[Recorded]) -> None:
    state: StreetState = evening.state
    kinds = {type(event) for line in recorded for event in line.events}
    if e.DriverJoined in kinds and e.CarAcquired not in kinds and state.turn:
        output.say("To arrive with a car, `undo`, then: driver NAME: car CAR, job JOB, cash $N")
    if state.race and kinds & {e.RoundRun, e.Forfeited}:
        output.show(views.track(state, state.race))
    if state.open_race and evening.show_odds and kinds & {e.RoundRun, e.Forfeited, e.CourseSet}:
        output.say(odds.one_line(state))

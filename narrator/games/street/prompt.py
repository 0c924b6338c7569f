"""What an evening of Street asks and shows."""

import re
from collections.abc import Iterator
from typing import cast

from ledger import Refusal, Request
from ledger.games.street import events as e
from ledger.games.street.features.definitions import Define, DefineWhole, definition, details_of
from ledger.games.street.features.hands import HAND_SIZE
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.features.rerolls import ORDINALS
from ledger.games.street.features.tuning import Tune
from ledger.games.street.game import STREET
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.history.scribe import Recorded
from ledger.history.view import View
from ledger.model.errors import Stale
from ledger.model.events import DieRolled, TurnStarted
from ledger.model.kinds import Command
from ledger.model.owed import Owed
from ledger.model.words import listed
from narrator.games.street import views
from narrator.games.street.packs import described
from narrator.messages import Message, explained
from narrator.presenter import Asking
from narrator.reports import answers
from narrator.talk import OR_ROLLED, Desk, Dropped, Question, Shown, Talk, ask, yes_or_no

_LET_IT_STAND = re.compile(
    r"(?i)(?!.*(?:n't|not|roll))\D*\b(?:wrecks?|keeps?|stands?|crash(?:es)?)\b\D*"
)


def asking(state: StreetState, owing: list[Owed]) -> Asking:
    first, names = owing[0], [state.name(it.player) for it in owing if it.player]
    name, choices = "".join(names[:1]), listed(first.choices, "or")
    if first.kind in ("take", "prize"):
        mods = {it.name: it for it in state.catalog.mods.values()}
        choices = listed((described(mods[it]) for it in first.choices), "or")
    match first.kind:
        case "driver":
            example = "driver Ahmed: pronouns he/him, cash $500, job Clerk, car Junker"
            return Asking("Who is driving?", example=example)
        case "turn" if not state.turn:
            return Asking("When everyone is in, type `turn`.", example="turn")
        case "turn" | "end" as then:
            return Asking(f"Everyone has acted in turn {state.turn}. Next: `{then}`.", "", then)
        case "action":
            words = f"Turn {state.turn}: {listed(names)} to {choices}."
            return Asking(words, f"{name}:", f"{name}: work")
        case "draw":
            words = f"{listed(names)} to draw up to {HAND_SIZE}."
            return Asking(words, f"{name}: draw", f"{name}: draw CARD, CARD")
        case "take":
            loser = state.name(first.other or "")
            words = f"{name} takes one of {loser}'s mods: {choices}"
            return Asking(words, "take", f"take MOD from {loser}")
        case "prize":
            words = f"{name}'s prize: {choices or 'the mod on one of the cards raced'}"
            return Asking(words, "prize", "prize MOD")
        case "learn":
            words = f"{name}'s d4, against Skill {first.dice[0].against}"
            return Asking(words, f"{name}: learn", f"{name}: learn 4")
    assert state.race
    return _rolls(state, state.race, owing) if first.dice else _course(len(state.race.drivers))


def _course(drivers: int) -> Asking:
    length = LONE_LEGS if drivers == 1 else f"{drivers}, {drivers * 2}, {drivers * 3}..."
    words = f"The course: name {length} cards, with commas between."
    return Asking(words, "course", "course Straightaway, Hairpin")


def _rolls(state: StreetState, race: LiveRace, owing: list[Owed]) -> Asking:
    cars = "; ".join(
        f"{state.name(it.player or '')} "
        + ", ".join(f"{die.stat.title()} {die.against}" for die in it.dice)
        for it in owing
    )
    kind = race.next_round
    if kind == "leg":
        where = f"Leg {race.legs_run + 1}, {state.leg_name(race.course[race.legs_run])}"
    else:
        where = (
            "Any wagers or a scene, then the start roll" if race.phase == "setup" else kind.title()
        )
    if race.held:
        own = f"{state.name(race.to_roll[0])}: roll"
        return Asking(f"{where}: {cars}", own, f"{own} {'3612'[: len(owing[0].dice)]}")
    example = " ".join([kind, *("3612"[: len(it.dice)] for it in owing)])
    return Asking(f"{where}: {cars}", kind, example)


def reminders(state: StreetState) -> list[Asking]:
    return [Asking("The game is over.", example="ceremony")] if state.ended else []


def useful_verbs(state: StreetState) -> tuple[str, ...]:
    race = state.open_race
    if not state.turn:
        return "driver", "pack", "rule"
    if not race and any(not debt.optional for debt in state.debts):
        return "reroll", "say"
    if not race:
        return "work", "tune", "repair", "vs", "sell", "trade", "say", "driver"
    return ("wager", "scene", "cancel") if race.phase == "setup" else ("reroll", "forfeit")


def lacking(statement: str, refusal: Refusal) -> str:
    name, _, act = statement.partition(": ")
    if refusal.code == "wage-dice" and act and not re.search(r"[0-9?]$", act):
        return f"{refusal.message} What did {name} roll? {OR_ROLLED}"
    if refusal.code == "unreadable" and re.fullmatch("reroll [1-8]", act):
        return f"{name}'s new face for that {act[-1]}? {OR_ROLLED}"
    if refusal.code == "dice-count" and re.fullmatch("roll [1-8]", act):
        return f"{refusal.message} After the {act[-1]}? {OR_ROLLED}"
    if refusal.code == "course-length" and refusal.part and "?" not in statement:
        return f"So far: {statement.partition(' ')[2]}. The next card? (Enter drops the line)"
    return ""


def mended_typo(view: View[StreetState], command: Command) -> Talk[Request | None]:
    """A redefinition may be the mending of a typo, which is a correction instead."""
    if not isinstance(command, Define):
        return None
    state, steps = view.state, view.steps
    item = state.catalog.completed(command.item, command.omits)
    old = state.catalog.shelf(type(item)).get(item.id)
    if not old or set(details_of(state.catalog, old)) <= set(details_of(state.catalog, item)):
        return None
    question = (
        f"{old.name} was {', '.join(details_of(state.catalog, old))}. Was that a [t]ypo from the "
        "start, or is this a [c]hange from now?"
    )
    if not (yield from ask(question, "c")).lower().startswith("t"):
        return None
    index = max(index for index, step in enumerate(steps) if e.Defined(old) in step.events)
    line = definition(state.catalog, item)
    if isinstance(steps[index].command, Define | DefineWhole):
        return Request("amend", steps[index].number, line)
    if index + 1 < len(steps):  # It came with a pack, so the mended one goes in right after.
        return Request("insert", steps[index + 1].number, line)
    return None


def longer_tune(view: View[StreetState], command: Command) -> Request | None:
    """More steps by one who has tuned this turn are part of the same visit to the shop."""
    if not (isinstance(command, Tune) and command.steps):
        return None
    for position in reversed(range(len(view.steps))):
        step = view.steps[position]
        if TurnStarted(view.state.turn) in step.events:
            break
        if isinstance(step.command, Tune) and step.command.player == command.player:
            earlier = STREET.spell(STREET.own(view.history.state_after(position)), step.command)
            steps = STREET.spell(view.state, command).partition(": tune ")[2]
            return Request(
                "amend", step.number, f"{earlier}{',' * bool(step.command.steps)} {steps}"
            )
    return None


def offer_rerolls(desk: Desk, recorded: list[Recorded]) -> Talk[list[Recorded]]:
    """Offer a reroll for each die that wrecks a car. The roll is already safe on disk."""
    declined: set[str] = set()
    while offer := _wrecking_die(recorded[-1], declined):
        player, question, line = offer
        view, seal = desk.campaign.view(), desk.campaign.seal
        if view.state.rule("advice") == "on":
            from narrator.games.street import advice

            if figures := advice.before_a_wreck(cast("View[StreetState]", view), player):
                yield Message(figures)
        try:
            face = yield from _ask_of_roll(desk, question)
            if yes_or_no(face):
                face = yield from _ask_of_roll(desk, "The new face?")
            if not face or yes_or_no(face) is False or _LET_IT_STAND.fullmatch(face):
                declined.add(player)
            else:
                recorded = [*recorded[:-1], *(yield from _reroll(desk, f"{line} {face}"))]
        except Stale:
            yield Message("The game moved on, so that question is dropped and your answer unused.")
            return recorded[:-1]
        except Dropped:
            # The roll stands, so it must still be answered, unless it has changed.
            desk.campaign.refresh()
            return recorded if desk.campaign.seal == seal else recorded[:-1]
        except Refusal as refusal:
            yield from explained(refusal)
    return recorded


def _ask_of_roll(desk: Desk, question: str) -> Talk[str]:
    """A phone or another terminal may change the roll while the question is open."""
    seal = desk.campaign.seal
    answer = yield Question(question, lapsed="That question no longer stands. Press Enter.")
    desk.campaign.refresh()
    if desk.campaign.seal != seal:
        raise Stale
    return answer


def _reroll(desk: Desk, line: str) -> Talk[list[Recorded]]:
    try:
        return desk.record(line)
    except Refusal as refusal:
        if refusal.code != "missing-die":
            raise
        dice = yield from _ask_of_roll(desk, f"{refusal.message} Those dice?")
        return desk.record(f"{line} then {dice}")


def _wrecking_die(recorded: Recorded, declined: set[str]) -> tuple[str, str, str] | None:
    eights: list[str] = []
    for state, event in answers.replayed(STREET, recorded):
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


def follow_up(state: StreetState, recorded: list[Recorded], show_odds: bool) -> Iterator[Shown]:
    kinds = {type(event) for line in recorded for event in line.events}
    if e.DriverJoined in kinds and e.CarAcquired not in kinds and state.turn:
        yield Message("To arrive with a car, `undo`, then: driver NAME: car CAR, job JOB, cash $N")
    if state.race and kinds & {e.RoundRun, e.Forfeited} and e.Sold not in kinds:
        yield from views.track(state, state.race)
    if state.open_race and show_odds and kinds & {e.RoundRun, e.Forfeited, e.CourseSet}:
        from narrator.games.street import odds

        yield Message(odds.one_line(state))

"""What an evening of Street asks and shows."""

from collections.abc import Iterator

from ledger.games.street import choices as options
from ledger.games.street import events as e
from ledger.games.street.features.drafting import next_to_play
from ledger.games.street.features.hands import HAND_SIZE
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.game import STREET
from ledger.games.street.state import LiveRace, StreetState
from ledger.history.scribe import Recorded
from ledger.history.view import View
from ledger.model.errors import Gap
from ledger.model.owed import Owed, grouped
from ledger.model.words import listed
from narrator.games.street import views
from narrator.games.street.packs import described
from narrator.games.street.primer import PRIMER
from narrator.messages import Message
from narrator.presenter import Asking
from narrator.reports import answers
from narrator.shown import Shown


def askings(state: StreetState, owed: list[Owed]) -> list[Asking]:
    owing = [_asking(state, it) for it in grouped(owed, apart=("prize", "take", "learn"))]
    return owing or [Asking("The game is over.", "ceremony")]


def _asking(state: StreetState, owing: list[Owed]) -> Asking:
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
            return Asking(f"Everyone has acted in turn {state.turn}. Next: `{then}`.", then)
        case "action":
            words = f"Turn {state.turn}: {listed(names)} to {choices}."
            return Asking(words, f"{name}: work")
        case "draw":
            words = f"{listed(names)} to draw up to {HAND_SIZE}."
            return Asking(words, f"{name}: draw CARD, CARD")
        case "take":
            loser = state.name(first.other or "")
            words = f"{name} takes one of {loser}'s mods: {choices}"
            return Asking(words, f"take MOD from {loser}")
        case "prize":
            words = f"{name}'s prize: {choices or 'the mod on one of the cards raced'}"
            return Asking(words, "prize MOD")
        case "learn":
            words = f"{name}'s d4, against Skill {first.dice[0].against}"
            return Asking(words, f"{name}: learn 4")
    assert state.race
    return _rolls(state, state.race, owing) if first.dice else _course(state, state.race)


def _course(state: StreetState, race: LiveRace) -> Asking:
    if race.length or race.drafted:
        name, of = state.name(next_to_play(race)), f" of {race.length}" if race.length else ""
        words = f"Card {len(race.drafted) + 1}{of}: {name} to play"
        return Asking(words, f"{name}: play Hairpin")
    drivers = len(race.drivers)
    length = LONE_LEGS if drivers == 1 else f"{drivers}, {drivers * 2}, {drivers * 3}..."
    words = f"The course: name {length} cards, or play them one at a time."
    return Asking(words, "course Straightaway, Hairpin")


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
        return Asking(f"{where}: {cars}", f"{own} {'3612'[: len(owing[0].dice)]}")
    example = " ".join([kind, *("3612"[: len(it.dice)] for it in owing)])
    return Asking(f"{where}: {cars}", example)


def useful_verbs(state: StreetState) -> tuple[str, ...]:
    race = state.open_race
    if not state.turn:
        return "driver", "pack", "rule"
    if not race and any(not debt.optional for debt in state.debts):
        return "reroll", "say"
    if not race:
        return "work", "tune", "repair", "vs", "sell", "trade", "say", "driver"
    return ("wager", "scene", "cancel") if race.phase == "setup" else ("reroll", "forfeit")


def rule(state: StreetState, topic: str) -> str:
    return PRIMER[topic].format_map({it: state.rule(it) for it in state.switches})


def last_chances(view: View[StreetState], line: Recorded, seat: str) -> Iterator[tuple[str, Gap]]:
    gaps = list(options.saving_held_reroll(view.state, seat))
    if any(isinstance(it, e.Wrecked) for it in line.events):
        gaps += options.saving_rerolls(answers.replayed(STREET, line))
    for gap in (it for it in gaps if seat in ("", it.player)):
        from narrator.games.street import advice

        # The figures would change under a phone's question, as the others roll.
        is_advised = view.state.rule("advice") == "on" and not seat
        yield advice.before_a_wreck(view, gap.player) if is_advised else "", gap


def follow_up(state: StreetState, recorded: list[Recorded], show_odds: bool) -> Iterator[Shown]:
    kinds = {type(event) for line in recorded for event in line.events}
    if e.DriverJoined in kinds and e.CarAcquired not in kinds and state.turn:
        yield Message("To arrive with a car, `undo`, then: driver NAME: car CAR, job JOB, cash $N")
    if state.race and kinds & {e.RoundRun, e.Forfeited}:
        yield from views.track(state, state.race)
    if state.open_race and show_odds and kinds & {e.RoundRun, e.Forfeited, e.CourseSet}:
        from narrator.games.street import odds

        yield Message(odds.one_line(state))

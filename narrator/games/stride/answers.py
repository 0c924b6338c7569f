"""Stride's events in plain words."""

from collections.abc import Iterator

from ledger.games.stride import cards
from ledger.games.stride import events as e
from ledger.games.stride.content import DATES, DOUBLED, GRADES, PRESEASON_TURNS, STATS, Fixture
from ledger.games.stride.game import STRIDE
from ledger.games.stride.state import StrideState
from ledger.history.scribe import Recorded
from ledger.language.dice import spell_sum
from ledger.model.events import PackLoaded, TurnStarted
from ledger.model.kinds import Dispatch
from ledger.model.words import counted, listed
from narrator.reports import answers

describe: Dispatch[StrideState, str] = Dispatch(answers.describe)


def answer(recorded: Recorded) -> Iterator[str]:
    """What befalls one racer is gathered on one line."""
    line, about = "", None
    for state, event in answers.replayed(STRIDE, recorded):
        if type(event) in describe.cases and (words := describe(state, event)):
            player = getattr(event, "player", None)
            if player and player == about:
                line += f" {words.removeprefix(f'{state.name(player)}: ')}"
            else:
                if line:
                    yield line
                line, about = words, player
        if isinstance(event, PackLoaded):
            break
    yield line or "Nothing changes."


def fixture_words(state: StrideState, fixture: Fixture) -> str:
    doubled = listed(stat.title() for stat in DOUBLED[fixture.distance])
    grade = GRADES[fixture.grade]
    return (
        f"{fixture.name} ({fixture.distance}, {fixture.grade}): {doubled} count double; "
        f"threshold {grade.threshold}, so {state.needed(fixture)} or more can win {grade.vp} VP."
    )


def card_words(code: str) -> str:
    card = cards.effect(code)
    label = cards.label(code).replace("a black", "A black")
    return f"{label}: {card.title}. {card.about}"


@describe.on(TurnStarted)
def turn_started(state: StrideState, event: TurnStarted) -> str:
    if event.number <= PRESEASON_TURNS:
        return f"Turn {event.number}: pre-season {event.number} of {PRESEASON_TURNS}."
    fixture = state.calendar[event.number - PRESEASON_TURNS - 1]
    return f"Turn {event.number}, {DATES[fixture.date]}. {fixture_words(state, fixture)}"


@describe.on(e.Defined)
def defined(state: StrideState, event: e.Defined) -> str:
    date = f" for {DATES[event.item.date]}" if isinstance(event.item, Fixture) else ""
    return f"Defined {event.item.name}{date}."


@describe.on(e.RacerJoined)
def racer_joined(state: StrideState, event: e.RacerJoined) -> str:
    stats = ", ".join(
        f"{stat.title()} {value}" for stat, value in zip(STATS, event.stats, strict=True)
    )
    house = f" for {event.house}" if event.house else ""
    return f"{event.name} ({event.pronouns}) joins{house}: {stats}."


@describe.on(e.CatchUpChanged)
def catch_up_changed(state: StrideState, event: e.CatchUpChanged) -> str:
    racer = state.players[event.player]
    if not racer.catch_up + event.change:
        return f"{racer.name}: Ready for the season."
    left = counted(racer.catch_up + event.change, "pre-season training")
    return f"{racer.name}: {left} left to roll."


@describe.on(e.CardDrawn)
def card_drawn(state: StrideState, event: e.CardDrawn) -> str:
    return card_words(event.code)


@describe.on(e.SnackTried)
def snack_tried(state: StrideState, event: e.SnackTried) -> str:
    return f"{state.name(event.player)} tries the snacks ({event.face}), beside the turn's action."


@describe.on(e.Declared)
def declared(state: StrideState, event: e.Declared) -> str:
    plan = event.plan
    stat = plan.stat.title() if plan.stat else ""
    goes = {
        "rest": "rests",
        "race": f"enters the {state.fixture.name}" if state.fixture else "",
        "train": f"trains {stat}",
        "attend": f"attends the event, {state.event.title}" + (f", for {stat}" if stat else ""),
    }[plan.action]
    if roll := spell_sum(plan.dice, plan.total):
        rolled = ", rolled here" * ("?" in roll)
        goes += f" ({roll.replace('=', 'total ').replace('?', '')}{rolled})"
    return f"{state.name(event.player)} {goes}."


@describe.on(e.TokenPlaced)
def token_placed(state: StrideState, event: e.TokenPlaced) -> str:
    return f"{state.name(event.player)}'s token goes to {_place(event.place)}."


@describe.on(e.TokenTurnedAway)
def token_turned_away(state: StrideState, event: e.TokenTurnedAway) -> str:
    name, place = state.name(event.player), _place(state.tokens[event.player])
    return f"{name} must move: {place} is {'off' if place == 'the event' else 'closed'}."


def _place(place: str) -> str:
    return {"race": "the race", "rest": "the Dorms", "event": "the event"}.get(place, place.title())


@describe.on(e.Withdrawn)
def withdrawn(state: StrideState, event: e.Withdrawn) -> str:
    return f"{state.name(event.player)}'s earlier line no longer holds."


@describe.on(e.BondProposed)
def bond_proposed(state: StrideState, event: e.BondProposed) -> str:
    if state.resolved:
        return ""
    return f"{listed(map(state.name, event.players))} bond when this turn resolves."


@describe.on(e.Bonded)
def bonded(state: StrideState, event: e.Bonded) -> str:
    return f"{listed(map(state.name, event.players))} are bonded, from turn {event.from_turn} on."


@describe.on(e.Regarded)
def regarded(state: StrideState, event: e.Regarded) -> str:
    return f"{state.name(event.player)} sees {state.name(event.other)} as {event.text}."


@describe.on(e.TurnResolving)
def turn_resolving(state: StrideState, event: e.TurnResolving) -> str:
    return f"{state.date} resolves again:" if state.settled else f"{state.date} resolves:"


@describe.on(e.Trained)
def trained(state: StrideState, event: e.Trained) -> str:
    bond = f" +{event.bond} for a bond" if event.bond else ""
    gain = "" if event.gain else ", no gain"
    return f"{state.name(event.player)}: {event.stat.title()} training, {event.roll}{bond}{gain}."


@describe.on(e.Rested)
def rested(state: StrideState, event: e.Rested) -> str:
    return f"{state.name(event.player)}: Rest."


@describe.on(e.SatOut)
def sat_out(state: StrideState, event: e.SatOut) -> str:
    return f"{state.name(event.player)}: Sits out."


@describe.on(e.Attended)
def attended(state: StrideState, event: e.Attended) -> str:
    return f"{state.name(event.player)}: {state.event.title}."


@describe.on(e.StatChanged)
def stat_changed(state: StrideState, event: e.StatChanged) -> str:
    racer = state.players[event.player]
    now = racer.stats[event.stat] + event.change
    return f"{racer.name}: {event.stat.title()} {event.change:+}, now {now}."


@describe.on(e.ExhaustionChanged)
def exhaustion_changed(state: StrideState, event: e.ExhaustionChanged) -> str:
    racer = state.players[event.player]
    return f"{racer.name}: Exhaustion {racer.exhaustion + event.change}."


@describe.on(e.InjuryChanged)
def injury_changed(state: StrideState, event: e.InjuryChanged) -> str:
    health = "Injured, and must rest next turn" if event.injured else "Fit again"
    return f"{state.name(event.player)}: {health}."


@describe.on(e.VpChanged)
def vp_changed(state: StrideState, event: e.VpChanged) -> str:
    racer = state.players[event.player]
    why = "by hand" if event.why == "adjust" else f"for the {event.series or event.why}"
    return f"{racer.name}: {event.change:+} VP {why}, now {racer.vp + event.change}."


@describe.on(e.RaceRun)
def race_run(state: StrideState, event: e.RaceRun) -> str:
    result = _result(state, event, f"Nobody reached {event.needed}.")
    return f"Race {state.races_run + 1}, {state.calendar[event.date].name}: {result}"


@describe.on(e.ContestHeld)
def contest_held(state: StrideState, event: e.ContestHeld) -> str:
    return f"{state.event.title}: {_result(state, event, f'Won by {event.rival}.')}"


def _result(state: StrideState, event: e.RaceRun | e.ContestHeld, if_no_winner: str) -> str:
    runs = sorted(event.runs, key=lambda run: -run.score)
    scores = ", ".join(f"{state.name(run.player)} {run.score}" for run in runs) or "no entrants"
    if event.winners:
        return f"{scores}. Won by {listed(map(state.name, event.winners))}."
    return f"{scores}. {if_no_winner}"

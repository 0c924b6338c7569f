"""A racer's choices this turn, in words."""

from collections.abc import Iterator

from ledger.games.stride.advice import Advice, Attend, Option, Race, Rest, Train, advise
from ledger.games.stride.content import DATES
from ledger.games.stride.state import Racer, StrideState
from ledger.history.view import View
from ledger.model.words import listed, percent
from narrator.document import Block, Bullets, Grid, Heading, Report, paragraph

_SHORT = {"speed": "Spd", "stamina": "Sta", "power": "Pwr", "tactics": "Tac"}


def report(view: View[StrideState], player: str) -> Report:
    advice = advise(view.state, player)
    state, racer = advice.state, advice.state.players[player]
    assumed = list(_assumed(advice, racer)) if advice.options else []
    data = {
        "name": racer.name,
        "options": advice.options,
        "big_races": [
            {"name": it.name, "date": DATES[it.date], "win": chance}
            for it, chance in zip(advice.big_races, advice.ahead, strict=True)
        ],
        "assumed": assumed,
    }
    if not advice.options:
        return Report(
            [paragraph(f"{racer.name} has nothing to choose: {_why(state, racer)}.")], data
        )
    when = "the pre-season" if racer.catch_up else state.date
    blocks: list[Block] = [Heading(f"{racer.name}'s choices for {when}")]
    if moves := list(
        dict.fromkeys(filter(None, (_move(state, racer, it) for it in advice.options)))
    ):
        blocks.append(Bullets(moves))
    small_print = [paragraph(" ".join(assumed))] if assumed else []
    return Report([*blocks, *_training(advice), *_ahead(advice), *small_print], data)


def _why(state: StrideState, racer: Racer) -> str:
    if not state.calendar:
        return "there is no calendar yet"
    if state.ended or state.resolved:
        return "the season is over"
    return f"{racer.name} is away" if racer.away else "this turn's line is in"


def _move(state: StrideState, racer: Racer, option: Option) -> str:
    if isinstance(option, Race) and state.fixture:
        alone = percent(option.win_alone)
        fewer = f" ({alone} if no more enter)" if alone != percent(option.win) else ""
        return (
            f"Race the {state.fixture.name}: {percent(option.win)} to win {option.vp} VP{fewer}, "
            f"so {option.expected_vp:.1f} VP on average."
        )
    if isinstance(option, Attend):
        wins = "" if option.win is None else f" {percent(option.win)} to win, if no more enter."
        return f"{state.event.title}: {state.event.about}{wins}"
    if isinstance(option, Rest):
        rest = f"{racer.name} is injured, and must Rest. That" if racer.injured else "Rest"
        if option.clears <= 0:
            return f"{rest} {'adds 1' if option.clears else 'clears no'} Exhaustion."
        if state.event.rest == "d3":
            return f"{rest} clears a d3 of Exhaustion: {option.clears:.2g} on average."
        return f"{rest} clears {racer.exhaustion} Exhaustion."
    return ""


def _training(advice: Advice) -> Iterator[Block]:
    rows = [
        [
            it.stat.title() + (f" (bond +{it.bond})" if it.bond else ""),
            *map(percent, (it.gain, it.double_gain, it.injury)),
        ]
        for it in advice.options
        if isinstance(it, Train)
    ]
    if rows:
        yield Grid(["Train", "Gains", "Gains 2", "Injury"], rows)


def _ahead(advice: Advice) -> Iterator[Block]:
    columns = {"Now": advice.ahead}
    for it in advice.options:
        if isinstance(it, Train | Attend) and it.stat:
            columns["Attend " * isinstance(it, Attend) + _SHORT[it.stat]] = it.ahead
    if advice.big_races and len(columns) > 1:
        yield paragraph("The chance to win the next G1 races, now and after each choice:")
        rows = [
            [race.name, *(percent(it[index]) for it in columns.values())]
            for index, race in enumerate(advice.big_races)
        ]
        yield Grid(["Race", *columns], rows)


def _assumed(advice: Advice, racer: Racer) -> Iterator[str]:
    state = advice.state
    if racer.injured:
        return
    if not state.preseason and not racer.catch_up:
        if any(isinstance(it, Race | Train) for it in advice.options):
            yield "Racing or training adds 1 Exhaustion."
        if state.free_snacks and racer.id not in state.snacks:
            yield "The snacks can also be tried without spending the turn."
        if not state.card:
            yield "The card is not in yet, and is taken to be black."
    undecided = [
        state.name(it)
        for it in state.partners(racer.id)
        if it in state.present() and not (state.has_line(it) or state.players[it].injured)
    ]
    if undecided and any(isinstance(it, Train) for it in advice.options):
        yield f"Not counted: the bond's +1 if {listed(undecided, 'or')} trains alongside."
    yield "Assumed: all who can enter a race do, and no other stat changes before it."

"""What racers do between races: train, rest, attend events and bond."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ledger.games.stride import events as e
from ledger.games.stride import reach
from ledger.games.stride.content import DATES, GRADES, PRESEASON_TURNS, STATS, Fixture
from ledger.games.stride.state import StrideState, pair
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.model.entries import Step
from ledger.model.events import TurnStarted
from ledger.model.kinds import Event
from ledger.model.words import listed
from narrator.games.stride.story import facts as f
from narrator.story.facts import Fact, cast, cited
from narrator.story.grammar import SOFT, Person, the, words
from narrator.story.sessions import Session


def date_of(state: StrideState) -> str:
    return f"{SOFT}the pre-season" if state.preseason else state.date


def group(people: Sequence[Person], state: StrideState) -> str:
    everyone = len(people) == len(state.players) > 2
    return f"{SOFT}all {words(len(people))}" if everyone else listed(people)


def dates_ahead(state: StrideState) -> tuple[Fixture, ...]:
    return state.calendar[max(state.turn - PRESEASON_TURNS - (not state.resolved), 0) :]


def at_once(walk: Iterable[tuple[Step, Event, StrideState]]) -> Iterator[tuple[int, Fact]]:
    """What lines do without waiting for their turn to resolve, each with its entry."""
    revocable: list[tuple[int, Fact]] = []
    for step, event, state in walk:
        facts = [(step.number, fact) for fact in _on_the_spot(step, event, state)]
        if isinstance(event, e.TurnReopened | TurnStarted):
            yield from revocable if isinstance(event, TurnStarted) else ()
            revocable = []
        elif isinstance(event, e.Bonded) and event.rests_on_turn:
            revocable += facts
        else:
            yield from facts
    yield from revocable


def _on_the_spot(step: Step, event: Event, state: StrideState) -> Iterator[Fact]:
    entries, who = (step.number,), partial(cast, state)
    if isinstance(event, e.RacerJoined):
        stat = STATS[event.stats.index(max(event.stats))].title()
        yield f.Arrival(
            entries=entries,
            who=who(event.player),
            house=event.house,
            stat=stat,
            late=state.turn > 1,
        )
    elif isinstance(event, e.Bonded) and not state.resolving:
        yield f.Bond(
            entries=entries,
            how="made",
            who=who(event.players[0]),
            rival=who(event.players[1]),
            text="",
        )
    elif isinstance(event, e.Regarded):
        yield f.Bond(
            entries=entries,
            how="seen",
            who=who(event.player),
            rival=who(event.other),
            text=event.text,
        )


def doings(turn: Fortnight) -> Iterator[Fact]:
    state, card, who = turn.after, turn.after.event, partial(cast, turn.after)
    attending = [it.player for it in turn.all(e.Attended)]
    lines = turn.lines | turn.snacks
    entries = cited([turn.card_entry or turn.resolved_by], (lines[it].number for it in attending))
    people = [who(player) for player in attending]
    for contest in turn.all(e.ContestHeld) if attending else ():
        winners = [who(player) for player in contest.winners]
        yield f.Contest(
            entries=entries,
            how="won" if winners else "lost",
            cast=people,
            winners=winners,
            title=the(card.title),
            guest=contest.rival,
        )
    if attending and card.offer != "contest":
        yield f.Occasion(
            entries=entries,
            how=card.offer,
            cast=people,
            title=the(card.title),
            guest=card.guest,
            stat=(card.stat or "").title(),
            date=state.date,
        )
    injured = [it.player for it in turn.all(e.InjuryChanged) if it.injured]
    for it in turn.all(e.Trained):
        partners = [
            other.player
            for other in turn.all(e.Trained)
            if other.stat == it.stat
            and turn.before.bonds.get(pair(it.player, other.player), state.turn + 1) <= state.turn
        ]
        how = (
            "injury"
            if it.player in injured
            else "together"
            if turn.owed_to_bond(it)
            else "leap"
            if it.gain > 1
            else ""
        )
        if how:
            yield f.Workout(
                entries=(turn.lines[it.player].number,),
                how=how,
                who=who(it.player),
                partner=who((partners or [it.player])[0]),
                stat=it.stat.title(),
                value=turn.before.players[it.player].stats[it.stat] + it.gain,
                exhaustion=turn.before.players[it.player].exhaustion,
                date=date_of(state),
            )
    for bond in turn.all(e.Bonded):
        yield f.Bond(
            entries=(turn.resolved_by,),
            how="made",
            who=who(bond.players[0]),
            rival=who(bond.players[1]),
            text="",
        )


def regimens(session: Session[StrideState], turns: list[Fortnight]) -> Iterator[f.Regimen]:
    # A late joiner's trainings belong to no turn.
    catching_up = [
        (step.number, it)
        for step in session.steps
        if any(isinstance(it, e.CatchUpChanged) for it in step.events)
        for it in step.events
        if isinstance(it, e.Trained)
    ]
    for player in session.after.players:
        early = {entry: it for entry, it in catching_up if it.player == player}
        trained = [it for turn in turns for it in turn.all(e.Trained) if it.player == player]
        trained += early.values()
        rests = sum(it.player == player for turn in turns for it in turn.all(e.Rested))
        gains = Counter(it.stat for it in trained for _ in range(it.gain))
        if trained or rests:
            most, gain = next(iter(gains.most_common()), ("", 0))
            yield f.Regimen(
                entries=cited(
                    early, (it.lines[player].number for it in turns if player in it.lines)
                )
                or session.span,
                how="gained" if gains else "stalled" if trained else "rested",
                who=cast(session.after, player),
                trainings=len(trained),
                rests=rests,
                gains=listed(f"{stat.title()} +{gain}" for stat, gain in gains.most_common()),
                total=gains.total(),
                stat=most.title(),
                gain=gain,
            )


def contention(session: Session[StrideState]) -> Iterator[f.Contention]:
    state, before = session.after, session.before
    if champion := reach.champion(state):
        yield f.Contention(entries=session.span, how="settled", cast=[cast(state, champion)])
        return
    already = set(before.players) - set(reach.contenders(before))
    no_news = already.union(reach.contenders(state))
    if out := [cast(state, it) for it in state.players if it not in no_news]:
        yield f.Contention(entries=session.span, how="out", cast=out)


def loose_ends(session: Session[StrideState], races: Sequence[StrideRace]) -> Iterator[Fact]:
    state: StrideState = session.after
    ahead = dates_ahead(state)
    turns = [
        it.number
        for it in session.steps
        if any(isinstance(event, TurnStarted) for event in it.events)
    ]
    entries = tuple(turns[-1:]) or session.span
    for racer in state.players.values():
        if racer.injured and ahead:
            hurt = [
                it.number for it in session.steps if e.InjuryChanged(racer.id, True) in it.events
            ]
            yield f.Sidelined(entries=tuple(hurt[-1:]) or entries, who=cast(state, racer.id))
        for series in state.series:
            wins, left = (
                state.series_wins(racer.id, series),
                [it for it in ahead if it.date in series.dates],
            )
            if wins and reach.bonus_left(state, racer.id, series):
                yield f.Chase(
                    entries=tuple(
                        it.decided_by
                        for it in races
                        if it.fixture.date in series.dates and it.fixture.date in racer.won
                    ),
                    how="ahead",
                    who=cast(state, racer.id),
                    series=the(series.name),
                    wins=wins,
                    race=the(left[0].name),
                )
    for it in ahead[:1]:
        yield f.NextRace(
            entries=entries,
            race=the(it.name),
            date=DATES[it.date],
            grade=it.grade,
            vp=GRADES[it.grade].vp,
        )

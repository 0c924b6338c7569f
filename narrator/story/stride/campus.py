"""What racers do between races: train, rest, attend events and bond."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ledger.entries import Step
from ledger.games.kinds import Event
from ledger.games.stride import events as e
from ledger.games.stride.content import DATES, GRADES, PRESEASON_TURNS, STATS
from ledger.games.stride.state import StrideState, pair
from ledger.games.stride.timeline import Fortnight
from ledger.words import listed
from narrator.story.facts import ALWAYS, Fact, cast, cited
from narrator.story.grammar import SOFT, the
from narrator.story.sessions import Session
from narrator.story.stride import facts as f


def date_of(state: StrideState) -> str:
    return f"{SOFT}the pre-season" if state.preseason else state.date


def on_the_spot(step: Step, event: Event, state: StrideState) -> Iterator[Fact]:
    """What a line does at once, without waiting for its turn to resolve."""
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
    entries = cited(
        [turn.card_entry or turn.resolved_by], (turn.lines[it].number for it in attending)
    )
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
            weight=60,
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
                weight={"injury": ALWAYS, "together": 55, "leap": 30}[how],
                how=how,
                who=who(it.player),
                partner=who((partners or [it.player])[0]),
                stat=it.stat.title(),
                value=state.players[it.player].stats[it.stat],
                exhaustion=turn.before.players[it.player].exhaustion,
                date=date_of(state),
            )
    for bond in turn.all(e.Bonded):
        yield f.Bond(
            entries=(turn.resolved_by,),
            weight=70,
            how="made",
            who=who(bond.players[0]),
            rival=who(bond.players[1]),
            text="",
        )


def regimens(session: Session, turns: list[Fortnight]) -> Iterator[Fact]:
    for player in session.after.players:
        trained = [it for turn in turns for it in turn.all(e.Trained) if it.player == player]
        rests = sum(it.player == player for turn in turns for it in turn.all(e.Rested))
        gains = Counter(it.stat for it in trained for _ in range(it.gain))
        if trained or rests:
            yield f.Regimen(
                entries=tuple(turn.lines[player].number for turn in turns if player in turn.lines)
                or session.span,
                how="gained" if gains else "stalled" if trained else "rested",
                who=cast(session.after, player),
                trainings=len(trained),
                rests=rests,
                gains=listed(f"{stat.title()} +{gain}" for stat, gain in gains.most_common()),
            )


def loose_ends(session: Session) -> Iterator[Fact]:
    state: StrideState = session.after
    entries, ahead = (
        session.span[-1:],
        state.calendar[max(state.turn - PRESEASON_TURNS - (not state.resolved), 0) :],
    )
    for racer in state.players.values():
        if racer.injured and ahead:
            yield f.Sidelined(entries=entries, who=cast(state, racer.id))
        for series in state.series:
            wins, left = (
                state.series_wins(racer.id, series),
                [it for it in ahead if it.date in series.dates],
            )
            if wins and any(wins < tier.wins <= wins + len(left) for tier in series.tiers):
                yield f.Chase(
                    entries=entries,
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

"""Patterns of a whole evening that both games have: what no one race shows."""

from collections.abc import Iterator

from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.story.anecdotes import WHOLE_EVENING, Anecdote, Patterns, found, score
from narrator.story.chronicle import Night

AnyNight = Night[GameState, Race]

pattern = Patterns[AnyNight]()


def _paid(races: list[Race]) -> int:
    return sum(sum(race.outcome().values()) for race in races if race.winners)


@pattern
def winless(night: AnyNight) -> Iterator[Anecdote]:
    """Most of all if the others' points came from beating them."""
    everything = _paid(list(night.races))
    for who in night.state.players:
        tonight = [race for race in night.races if who in race.totals]
        starts = [race for race in night.so_far if who in race.totals]
        if len(tonight) < 2 or any(who in race.winners for race in tonight):
            continue
        never = not any(who in race.winners for race in starts)
        lost = [race for race in tonight if race.winners]
        fed = len(lost) >= 3 and _paid(lost) >= 0.7 * everything
        yield found(
            (20 + 8 * len(lost) if fed else 2 * len(tonight)) + min(2 * len(starts), 16) * never,
            [race.entry_of(who) for race in (starts if never else tonight)],
            who=night.who(who),
            races=len(tonight),
            of=len(night.races),
            starts=len(starts) if never and len(starts) > len(tonight) else 0,
            this_run=night.this_run(who),
            fed=_paid(lost) if fed else 0,
            everything=everything,
            unit=night.chronicle.unit,
            winners=night.all(dict.fromkeys(each for race in lost for each in race.winners)),
        ).covering(WHOLE_EVENING)


@pattern
def big_night(night: AnyNight) -> Iterator[Anecdote]:
    began, now = (night.chronicle.points(it) for it in (night.evening.before, night.state))
    for who in night.state.players:
        tonight = [race for race in night.races if who in race.totals]
        wins = [race for race in tonight if who in race.winners]
        gain, others = now[who] - began.get(who, 0), [it for it in now if it != who]
        rest = sum(now[it] - began.get(it, 0) for it in others)
        was, place = (
            1 + sum(table.get(it, 0) > table.get(who, 0) for it in others) for table in (began, now)
        )
        if len(wins) >= 2 and len(others) > 1 and gain > rest and (len(wins) > 2 or was > place):
            yield found(
                min(10 + 7 * len(wins) + 10 * (was - place) + 8 * (wins == tonight), 62),
                [race.entry_of(who) for race in tonight],
                who=night.who(who),
                races=len(tonight),
                wins=len(wins),
                gain=gain,
                rest=rest,
                unit=night.chronicle.unit,
                was=was,
                was_last=was == len(now) and any(began.values()),
                place=place,
                began=began.get(who, 0),
            ).covering(WHOLE_EVENING)


@pattern
def so_close(night: AnyNight) -> Iterator[Anecdote]:
    for who in night.state.players:
        margins = [
            (race, max(race.totals[it] for it in race.outcome()) - race.totals[who])
            for race in night.races
            if who in race.finishers and race.outcome() and who not in race.outcome()
            if not any(race.is_ahead(it, who) for it in race.totals if it not in race.outcome())
        ]
        margins = [(race, margin) for race, margin in margins if 0 < margin <= 3]
        short = sum(margin for _, margin in margins)
        if len(margins) > 1:
            yield found(
                16 * len(margins) - 2 * short,
                [race.entry_of(who) for race, _ in margins],
                who=night.who(who),
                races=len(margins),
                short=short,
                scores=[score(it.totals[who] + gap, it.totals[who]) for it, gap in margins],
            ).covering(WHOLE_EVENING)


@pattern
def slide(night: AnyNight) -> Iterator[Anecdote]:
    """From the top of the table to near its foot."""
    began, now = night.chronicle.points(night.evening.before), night.chronicle.points(night.state)
    for who, had in began.items():
        ahead = [it for it in now if now[it] > now[who]]
        if had == max(began.values()) > 0 and len(ahead) >= 2:
            tonight = [race.entry_of(who) for race in night.races if who in race.totals]
            yield found(
                14 + 8 * len(ahead),
                tonight or night.standing(*ahead),
                who=night.who(who),
                shared=list(began.values()).count(had) > 1,
                races=len(tonight),
                gain=now[who] - had,
                ahead=night.all(ahead),
                place=len(ahead) + 1,
                last=len(ahead) == len(now) - 1,
            ).covering(WHOLE_EVENING)

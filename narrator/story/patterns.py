"""The patterns that both games have: records, rivalries, the lead, and who came and went."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from ledger.analysis import records
from ledger.games.common.rules import best
from ledger.model import events as e
from ledger.model.races import Race
from narrator.story.anecdotes import Anecdote, Patterns, found, score
from narrator.story.chronicle import Raced
from narrator.story.nights import AnyNight

of_race = Patterns[Raced[Race]]()
of_evening = Patterns[AnyNight]()
closing = Patterns[AnyNight]()

# Fewer than this make no run of results.
RUN = 3


def _wins_running(races: Sequence[Race], player: str) -> list[Race]:
    return list(takewhile(lambda it: player in it.winners, reversed(races)))[::-1]


@of_race
def overturned(run: Raced[Race]) -> Iterator[Anecdote]:
    was, now = records.first_winners(run.chronicle.view, run.race), list(run.race.outcome())
    if was is not None and set(was) != set(now):
        was = [it for it in was if it in run.race.totals]
        yield found(
            55, run.cite(*was, *now), number=run.race.number, was=run.all(was), now=run.all(now)
        ).required()


@of_race
def first_win(run: Raced[Race]) -> Iterator[Anecdote]:
    for who in run.race.winners:
        # A win with no other player in the race does not count as beating anyone.
        starts = run.starts(who)
        tries = [it for it in starts if sum(map(run.is_player, it.totals)) > 1]
        ever = not any(who in it.winners for it in starts)
        tries = starts if ever else tries
        against_players = sum(map(run.is_player, run.race.totals)) > 1
        if (
            len(tries) >= RUN - 1
            and (ever or against_players)
            and not any(who in it.winners for it in tries)
        ):
            yield found(
                min(12 + 6 * len(tries), 55),
                [it.entry_of(who) for it in (*tries, run.race)],
                who=run.who(who),
                tries=len(tries),
                attempt=len(tries) + 1,
                ever=ever,
                this_run=run.this_run(who),
            ).covering(f"record {who}")


@of_race
def streak(run: Raced[Race]) -> Iterator[Anecdote]:
    for who in filter(run.is_player, run.race.totals):
        wins, goes_on = _wins_running(run.starts(who), who), who in run.race.winners
        if (length := len(wins) + goes_on) > RUN:
            entries = [it.entry_of(who) for it in (*wins, run.race)]
            yield found(
                min(3 * length + 8 * (not goes_on), 32),
                entries,
                who=run.who(who),
                wins=length,
                goes_on=goes_on,
            ).covering(f"record {who}")


@of_race
def rivalry(run: Raced[Race]) -> Iterator[Anecdote]:
    """One of a pair has finished ahead in all their meetings, until now or still."""
    for who in run.race.winners:
        for rival in filter(run.is_player, run.race.totals):
            met = run.starts(who, rival)
            at_last = all(it.is_ahead(rival, who) for it in met)
            again = all(it.is_ahead(who, rival) for it in met)
            if run.race.is_ahead(who, rival) and len(met) >= RUN + 2 * again and (at_last or again):
                yield found(
                    min(10 * at_last + 3 * len(met), 35),
                    [it.entry_of(player) for it in (*met, run.race) for player in (who, rival)],
                    who=run.who(who),
                    rival=run.who(rival),
                    at_last=at_last,
                    meetings=len(met) + again,
                    this_run=run.this_run(who) and run.this_run(rival),
                ).covering(f"record {who}")


@of_evening
def new_leader(night: AnyNight) -> Iterator[Anecdote]:
    """The race that last put the evening's new leader in front."""
    points = night.chronicle.points
    began, (who, *level) = points(night.evening.before), best(points(night.state)) or [""]
    if level or night.evening.ended or not night.state.players or best(began) == [who]:
        return
    for race in reversed(night.races):
        before = points(race.before)
        after = {it: had + race.outcome().get(it, 0) for it, had in before.items()}
        if best(after) == [who] != best(before):
            passed = [it for it in best(before) if it != who and before[it]]
            behind = max(began.values(), default=0) - began.get(who, 0)
            if passed:
                anecdote = found(
                    min(14 + 2 * behind, 45),
                    [race.entry_of(who)],
                    who=night.who(who),
                    passed=night.all(passed),
                    behind=behind,
                    unit=night.chronicle.unit,
                )
                yield anecdote.in_race(race.number).required()
            return


@of_evening
def clincher(night: AnyNight) -> Iterator[Anecdote]:
    """The champion's last win of the night, if the title hung on what it paid."""
    who, *others = list(night.points) or [""]
    wins = [it for it in night.races if who in it.winners] if night.evening.ended and others else []
    for race in wins[-1:]:
        paid, gap = race.outcome()[who], night.points[who] - night.points[others[0]]
        if 0 < gap <= paid:
            anecdote = found(
                44,
                [race.entry_of(who)],
                who=night.who(who),
                rival=night.who(others[0]),
                paid=paid,
                level=gap == paid,
                unit=night.chronicle.unit,
            )
            yield anecdote.covering("title").in_race(race.number).required()


@of_evening
def defending(night: AnyNight) -> Iterator[Anecdote]:
    state, crown = night.state, night.chronicle.crown
    for step, it in night.evening.all(e.Recalled):
        if it.run and it.run.run == state.run - 1 and crown in it.run.titles:
            who = night.who(it.player)
            yield found(20, [step.number], who=who, title=crown, run=state.run_noun).required()


@of_evening
def joined(night: AnyNight) -> Iterator[Anecdote]:
    for step in night.evening.steps:
        if night.evening.turn_of[step.number] > 1 and step.events:
            player = getattr(step.events[0], "player", "")
            if hasattr(step.events[0], "pronouns"):
                yield found(12, [step.number], who=night.who(player))


@of_evening
def away(night: AnyNight) -> Iterator[Anecdote]:
    latest = {it.player: step.number for step, it in night.evening.all(e.AwayChanged)}
    for player, entry in latest.items():
        was, now = night.evening.before.players.get(player), night.state.players[player]
        if now.away != bool(was and was.away):
            yield found(10, [entry], who=night.who(player), left=now.away)


@of_evening
def renamed(night: AnyNight) -> Iterator[Anecdote]:
    latest = {it.player: step.number for step, it in night.evening.all(e.Renamed)}
    for player, entry in latest.items():
        was, who = night.evening.before.players.get(player), night.who(player)
        if was and was.name != who.name:
            yield found(10, [entry], who=who, old=was.name).required()


@closing
def last_word(night: AnyNight) -> Iterator[Anecdote]:
    """Someone who lost the title, but did not lose their races against its winner."""
    if not night.evening.ended or len(night.leaders) != 1:
        return
    (champion,) = night.leaders
    for who in (it for it in night.points if it != champion):
        met = [it for it in night.so_far if it.totals.keys() >= {who, champion}]
        ahead = sum(it.is_ahead(who, champion) for it in met)
        behind = sum(it.is_ahead(champion, who) for it in met)
        if ahead > max(behind, 1):
            yield found(
                20 + ahead - behind,
                [it.entry_of(player) for it in met for player in (who, champion)],
                who=night.who(who),
                champion=night.who(champion),
                meetings=len(met),
                ahead=ahead,
            ).covering("main")


def title_figures(night: AnyNight, points: Mapping[str, int]) -> dict[str, object]:
    """What both games say of the title, if these are the last points."""
    who, *sharing = holders = best(points)
    rivals = sorted((it for it in points if it not in holders), key=lambda it: -points[it])
    starts = [it for it in night.so_far if who in it.totals]
    return {
        "title": night.chronicle.crown,
        "unit": night.chronicle.unit,
        "who": night.who(who),
        "holders": night.all(holders),
        "shared": bool(sharing),
        "points": points[who],
        "rivals": night.all(it for it in rivals if points[it] == points[rivals[0]]),
        "score": score(points[who], *(points[it] for it in rivals[:1])),
        "gap": points[who] - points[rivals[0]] if rivals else 0,
        "wins": sum(who in it.winners for it in starts),
        "starts": len(starts),
    }

"""What happened off the track: training, injuries, events and bonds."""

from collections.abc import Iterator

from ledger.games.stride import events as e
from ledger.games.stride import odds
from ledger.games.stride.content import PRESEASON_TURNS, STATS
from ledger.games.stride.features.resolution import CONTEST_LEAST
from narrator.games.stride.story.run import StrideNight, about, doing, faces
from narrator.story.anecdotes import WHOLE_EVENING, Anecdote, Patterns, found
from narrator.story.grammar import the

pattern = Patterns[StrideNight]()


@pattern
def injury(night: StrideNight) -> Iterator[Anecdote]:
    for turn in night.turns:
        hurt = {it.player for it in turn.all(e.InjuryChanged) if it.injured}
        for it in (it for it in turn.all(e.Trained) if it.player in hurt):
            state, who = turn.after, it.player
            coming = state.calendar[state.turn - PRESEASON_TURNS :][:1]
            missed = [it for it in coming if it.grade != "G3" and state.may_enter(who, it)]
            yield found(
                16
                + 2 * turn.before.players[who].exhaustion
                + sum(18 if it.grade == "G1" else 6 for it in missed),
                [turn.lines[who].number],
                who=night.who(who),
                stat=it.stat.title(),
                exhaustion=turn.before.players[who].exhaustion,
                share=odds.of_training(turn.before, who, it.bond).injury,
                dice=faces(turn, who),
                roll=it.roll,
                reckless=turn.before.players[who].exhaustion > 7,
                **(about(missed[0]) if missed else {"race": ""}),
            )


@pattern
def contest(night: StrideNight) -> Iterator[Anecdote]:
    for turn in night.turns:
        for held in (it for it in turn.all(e.ContestHeld) if it.runs):
            hopeless = [it for it in held.runs if it.stats[0] <= CONTEST_LEAST]
            ranked = sorted(held.runs, key=lambda it: (-it.score, -it.stats[0]))
            star = ranked[0] if held.winners or not hopeless else hopeless[0]
            others = [it for it in ranked if it is not star]
            yield found(
                17 if held.winners else 26 if hopeless else 2 + 2 * star.stats[0],
                [turn.lines[it.player].number for it in (*others, star)],
                who=night.who(star.player),
                event=the(turn.after.event.title),
                stat=(turn.after.event.stat or "").title(),
                value=star.stats[0],
                total=star.score,
                needed=CONTEST_LEAST,
                most=max(star.stats[0] - 1, 0),
                hopeless=star in hopeless,
                winners=night.all(held.winners),
                others=[(night.who(it.player), it.score) for it in others],
                rival=held.rival,
            )


@pattern
def no_takers(night: StrideNight) -> Iterator[Anecdote]:
    for turn in night.turns:
        state, fixture = turn.before, turn.before.fixture
        if fixture and fixture.grade == "G1" and not night.race_in(turn):
            free = [
                it
                for it in state.plans
                if state.may_enter(it, fixture) and not state.players[it].injured
            ]
            if free:
                yield found(
                    17,
                    [turn.lines[it].number for it in free],
                    **about(fixture, state.event.extra_vp),
                    who=night.who(free[0]),
                    everyone=night.all(free),
                    **doing(turn, free[0]),
                ).covering("instead")


@pattern
def outing(night: StrideNight) -> Iterator[Anecdote]:
    for turn in (it for it in night.turns if it.after.event.offer != "contest"):
        if going := [it.player for it in turn.all(e.Attended)]:
            gains = [it for it in turn.all(e.StatChanged) if it.why == "event"]
            lines, card = turn.lines | turn.snacks, turn.after.event
            tried = {it: faces(turn, it) for it in going if it not in turn.snacks}
            tried |= {it: [face.value] for it, face in turn.before.snacks.items()}
            ill = [it for it in going if card.offer == "snack" and tried[it] == [1]]
            alike = len({(it.stat, it.change) for it in gains}) == 1
            yield found(
                5 + 6 * bool(ill),
                [lines[it].number for it in going],
                who=night.who((ill or going)[0]),
                everyone=night.all(going),
                event=f"{card.guest}'s lesson" if card.offer == "lesson" else the(card.title),
                gain=gains[0].change if alike else 0,
                stat=gains[0].stat.title() if alike else "",
                ill=night.all(ill),
            ).covering("instead")


@pattern
def training(night: StrideNight) -> Iterator[Anecdote]:
    """A whole evening's."""
    for who, racer in night.state.players.items():
        own = [(turn, it) for turn in night.turns for it in turn.all(e.Trained) if it.player == who]
        gains = {stat: sum(it.gain for _, it in own if it.stat == stat) for stat in STATS}
        total = sum(gains.values())
        if len(own) >= 3:
            yield found(
                6 + 3 * len(own) if not total else 4 + 2 * max(total - len(own) / 2, 0),
                [turn.lines[who].number for turn, _ in own],
                who=night.who(who),
                trainings=len(own),
                total=total,
                gains=[
                    (gain, stat.title(), racer.stats[stat]) for stat, gain in gains.items() if gain
                ],
            ).covering(WHOLE_EVENING)


@pattern
def bond(night: StrideNight) -> Iterator[Anecdote]:
    if said := list(night.evening.all(e.Regarded)):
        views = [(night.who(it.player), night.who(it.other), it.text) for _, it in said]
        anecdote = found(10, [step.number for step, _ in said], views=views)
        yield anecdote.covering(WHOLE_EVENING).required()

"""The shape of a Street race, and the two or three moments that tell it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ledger.games.street.state import STRANGER
from ledger.games.street.timeline import Round
from ledger.model.words import listed
from narrator.games.street.story import facts as f
from narrator.games.street.story.races import RaceFacts
from narrator.story.beats import Beat, beat, reworded
from narrator.story.facts import Fact
from narrator.story.grammar import a, count, words

ROUT = 10
_A_REAL_LEAD = 3
_WITHIN_REACH = 2


class Shape:
    """`name` is nobody, stranger, rolloff, survivor, thrown (the leader dropped out), seesaw, late,
    comeback or wire (never headed)."""

    def __init__(self, facts: RaceFacts, running: Sequence[Fact], result: f.Result) -> None:
        self._facts, self._running, self._result = facts, running, result
        race = self._race = facts.race
        self._winner = race.winner or ""
        self._rounds = rounds = [it for it in race.rounds if it.kind != "tiebreak"]
        leaders = (it.leaders[0] for it in rounds if len(it.leaders) == 1 and len(it.order) > 1)
        self.swaps = max(len(list(groupby(leaders))) - 1, 0)
        # The round from which the winner led alone to the end, if there is one.
        unled = [index for index, it in enumerate(rounds) if it.leaders != [self._winner]]
        self._break = unled[-1] + 1 if unled else 0
        behind = [it for it in rounds if it.gap and self._winner not in it.leaders]
        # Where someone else looked likeliest to win: the largest lead, and the latest of those.
        self._peak = max(reversed(behind), key=lambda it: it.gap or 0, default=None)
        self.deficit = max((self._behind(it) for it in rounds), default=0)
        thrown = [
            then
            for then, now in pairwise(rounds)
            if then.gap and then.leaders[0] in now.dropped_out and now.kind == "leg"
        ]
        # The last to wreck out of the lead, and how large it was.
        self.crashed = thrown[-1].leaders[0] if thrown else None
        self.thrown_away = thrown[-1].gap or 0 if thrown else 0
        self.passed = self._passed()
        self.name = self._name()

    def _name(self) -> str:
        how = self._result.how
        if how != "margin":
            return "rolloff" if how == "tiebreak" else how
        if self.crashed:
            return "thrown"
        if not self.passed:
            return "plain" if self.deficit else "wire"
        if self._rounds[self._break].number == len(self._race.setup.course):
            return "late"
        return "seesaw" if self.swaps >= 3 else "comeback" if self.deficit else "wire"

    def _behind(self, current: Round) -> int:
        if self._winner not in current.order:
            return 0
        return current.totals[current.order[0]] - current.totals[self._winner]

    def _passed(self) -> str | None:
        """The best car still running that the winner went by, or broke clear of, for good."""
        if not 0 < self._break < len(self._rounds) or self._rounds[self._break].kind != "leg":
            return None
        then, now = self._rounds[self._break - 1 : self._break + 1]
        ahead = [it for it in then.order if it in now.order and it != self._winner]
        return next((it for it in ahead if then.totals[it] >= then.totals[self._winner]), None)

    def pass_values(self) -> dict[str, object]:
        if not self.passed:
            return {"passed": None}
        then, now = self._rounds[self._break - 1 : self._break + 1]
        return {
            "passed": self._facts.who(self.passed),
            "card": self._facts.card(now),
            "behind": then.totals[self.passed] - then.totals[self._winner],
        }

    def moments(self) -> list[Beat]:
        found = [
            *self._opening(),
            *self._pass(),
            *self._in_front(),
            *self._saves(),
            *self._exits(),
            *self._finish(),
        ]
        order = {id(it): index for index, it in enumerate(self._race.rounds)}
        return [it for *_, it in sorted(found, key=lambda it: (order[id(it[0])], it[1]))]

    def _beat(self, key: str, current: Round, *kinds: type[Fact], **values: object) -> Beat:
        entry = current.step.number
        facts = [it for it in self._running if isinstance(it, kinds) and it.entries[0] == entry]
        legs = len(self._race.setup.course)
        where = {
            "card": self._facts.card(current),
            "leg": current.number * (current.kind == "leg"),
            "legs": legs,
        }
        return beat(key, *facts, cites=[entry]).only(**where, **values)

    def _opening(self) -> Iterator[tuple[Round, int, Beat]]:
        """How it stood before it turned: tight, somebody else's, or the winner's from early on."""
        who, rounds, peak = self._facts.who, self._rounds, self._peak
        gaps = [None if it.gap is None else max(it.gap, self._behind(it)) for it in rounds[:-1]]
        if self._is_early_break:
            first = rounds[self._break]
            away = self._beat("moment/away", first, f.Start, f.Leg, who=who(self._winner))
            yield (
                first,
                2,
                away.only(gap=first.gap, rival=who(first.order[1]), rolled=self._rolled(first)),
            )
        elif len(gaps) > 2 and all(it is not None and it <= _WITHIN_REACH for it in gaps):
            cites = (it.step.number for it in rounds[:-1])
            yield rounds[0], 0, beat("moment/tight", cites=cites, most=max(it or 0 for it in gaps))
        elif peak:
            leader = peak.order[0]
            chaser = self._winner if self._winner in peak.order else peak.order[1]
            front = self._beat(
                "moment/front", peak, f.Start, f.Leg, f.Damage, who=who(leader)
            ).only(
                gap=peak.gap,
                rival=who(chaser),
                behind=peak.totals[leader] - peak.totals[chaser],
                last=len(peak.order) > 2 and peak.totals[chaser] < peak.totals[peak.order[-2]],
                fragile=peak.after.race_durability(leader) == 1,
            )
            yield peak, 2, front

    @property
    def _is_early_break(self) -> bool:
        early = not self.deficit and self._break < len(self._rounds) - 1
        return early and bool(self._rounds[self._break].gap)

    def _rolled(self, current: Round) -> str:
        """The winner's two dice, if they were good enough to name."""
        faces = sorted((it.face for it in current.stood(self._winner)), reverse=True)
        if len(faces) != 2 or faces[0] > 2:
            return ""
        named = [words(it)[1:] for it in faces]
        return count(2, named[0]) if faces[0] == faces[1] else listed(map(a, named))

    def _pass(self) -> Iterator[tuple[Round, int, Beat]]:
        if not self.passed or self._is_early_break:
            return
        now = self._rounds[self._break]
        saved = [it for it in self._saved() if it.entries[0] == now.step.number]
        passing = self._beat("moment/pass", now, f.Leg, who=self._facts.who(self._winner))
        passing = passing._replace(facts=[*saved, *passing.facts]).only(
            **self.pass_values(),
            gap=now.gap,
            rolled=self._rolled(now),
            saved=bool(saved),
            after_wreck=self.crashed in now.dropped_out,
            blank=not now.scores.get(self.passed),
            swaps=self.swaps,
        )
        yield now, 2, passing

    def _in_front(self) -> Iterator[tuple[Round, int, Beat]]:
        """Once the winner leads: a chase that fell just short, or else the leg that broke them."""
        led, who = self._rounds[self._break :], self._facts.who
        if not led[1:] or not led[-1].gap:
            return
        last, rival = led[-1], led[-1].order[1]
        was = max(it.totals[self._winner] - it.totals[rival] for it in led)
        people = {"who": who(self._winner), "rival": who(rival)}
        if led[-1].gap <= _WITHIN_REACH and was - led[-1].gap >= _WITHIN_REACH:
            yield (
                last,
                2,
                self._beat("moment/chase", last, f.Leg).only(**people, was=was, gap=last.gap),
            )
            return
        legs = [
            ((now.gap or 0) - (then.gap or 0), then, now)
            for then, now in pairwise(led)
            if now.gap and then.order[:2] == now.order[:2]
        ]
        gain, then, now = max(legs, key=lambda it: it[0], default=(0, last, last))
        # A lead that melted again was not what broke them.
        if gain >= _A_REAL_LEAD and (now.gap or 0) - (last.gap or 0) <= _WITHIN_REACH:
            stretch = self._beat(
                "moment/stretch", now, f.Leg, who=people["who"], rival=who(now.order[1])
            )
            yield now, 2, stretch.only(was=then.gap, gap=now.gap, rolled=self._rolled(now))

    def _saved(self) -> list[f.Reroll]:
        saves = [it for it in self._running if isinstance(it, f.Reroll) and it.how == "saved"]
        return [it for it in saves if it.who.id == self._winner]

    def _saves(self) -> Iterator[tuple[Round, int, Beat]]:
        """The winner's last escape, unless it was the pass itself."""
        rounds = {it.step.number: it for it in self._race.rounds}
        for it in self._saved()[-1:]:
            if not any(now is rounds[it.entries[0]] for now, *_ in self._pass()):
                yield rounds[it.entries[0]], 0, reworded("moment/saved", it)

    def _exits(self) -> Iterator[tuple[Round, int, Beat]]:
        who = self._facts.who
        for then, now in pairwise([self._race.rounds[0], *self._race.rounds]):
            if not now.dropped_out:
                continue
            led = then is not now and bool(then.gap) and now.dropped_out == then.leaders
            first = now.dropped_out[0]
            how = "forfeit" if now.kind == "forfeit" else "thrown" if led else "wreck"
            is_pass = bool(self.passed) and now is self._rounds[self._break]
            inherits = led and now.gap and now.kind != "tiebreak" and not is_pass
            more_to_run = now.kind != "tiebreak" and now is not self._race.rounds[-1]
            yield (
                now,
                1 if led else 3,
                self._beat(
                    f"moment/{how}",
                    now,
                    *(f.Wreck, f.Forfeit),
                    who=who(first),
                    drivers=[*map(who, now.dropped_out)],
                    car="" if first == STRANGER else self._facts.car(first),
                    lead=then.gap if led else 0,
                    same_leg=is_pass and not led,
                    just_told=then is self._peak and any(it[0] is then for it in self._opening()),
                    heir=who(now.order[0]) if inherits else None,
                    alone=who(now.order[0]) if len(now.order) == 1 and more_to_run else None,
                ),
            )

    def _finish(self) -> Iterator[tuple[Round, int, Beat]]:
        rounds = {it.step.number: it for it in self._race.rounds}
        for it in self._running:
            if isinstance(it, f.Tiebreak):
                first = next(
                    rounds[entry] for entry in it.entries if rounds[entry].kind == "tiebreak"
                )
                then, last = self._rounds[-2:][0], self._rounds[-1]
                chaser = min(it.level, key=lambda person: then.totals[person.id])
                behind = max(then.totals[person.id] for person in it.level) - then.totals[chaser.id]
                values = {
                    "who": chaser,
                    "behind": behind * (last.kind == "leg"),
                    "card": self._facts.card(last),
                }
                yield first, -1, reworded("moment/level", it).only(**values)

"""A Stride race, ready to tell at any length."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from ledger.games.stride import odds
from ledger.games.stride.content import GRADES, STATS
from ledger.games.stride.events import InjuryChanged
from ledger.games.stride.timeline import Fortnight, StrideRace
from narrator.games.stride.story import campus, races
from narrator.games.stride.story import facts as f
from narrator.story.beats import Beat, beat, reworded, told
from narrator.story.chronicle import Tale
from narrator.story.facts import Fact, cast, cited
from narrator.story.grammar import the
from narrator.story.memory import Memory

_CLOSE = 2


class StrideTale(Tale):
    race: StrideRace

    def __init__(
        self,
        race: StrideRace,
        earlier: Sequence[StrideRace],
        turns: Sequence[Fortnight],
        entry: int,
        wanted: Collection[str],
    ) -> None:
        self.race, self.name, self._earlier = race, the(race.fixture.name), earlier
        self.entry = self.first_entry = entry
        self.points_before = {it.id: it.vp for it in race.fortnight.before.players.values()}
        self._who, self._wanted = partial(cast, race.state), wanted
        self._order = sorted(race.totals, key=lambda player: -race.totals[player])
        chances, pay = odds.prospect(race)
        memory = Memory(race, earlier, self._who)
        self._fixture, self._chases = races.fixture(race, pay), list(races.chases(race))
        self._comebacks, self._rivalry = list(self._returning(turns)), list(memory.rivalry())
        self.records = [it for who in race.winners[:1] for it in memory.records(who, chances)]
        result = self._result = races.result(race, self._order)
        self._prizes = list(races.prizes(race))
        self.headline = told(
            races.headline(race, result, self._prizes, self._comebacks, self.records)
        )
        for it in self._prizes[:1]:
            if it.how == "series":
                values = {"who": it.who, "series": it.name, "vp": it.vp, "race": self.name}
                news = [
                    beat(f"{key}/series", cites=it.entries).only(**values)
                    for key in ("news", "headline")
                ]
                self.news = news[0], news[1]
        close = result.how == "shared" or (result.how == "margin" and result.gap <= _CLOSE)
        self.drama = 3 * GRADES[race.fixture.grade].vp * (1 + bool(race.winners)) // 2 + 10 * close
        self.drama += 4 * len(race.totals) + 10 * len(self._chases) + 8 * len(self._prizes)
        self.drama += sum(10 for it in self.records[:1] if it.weight > 90)
        by_gap = "close" if close else "rout" if result.gap >= races.ROUT else ""
        self.aside = result.how if result.how in ("solo", "nobody") else by_gap
        if result.how in ("margin", "solo"):
            rival = result.rival if result.how == "margin" else None
            self.routine = {"who": result.who, "rival": rival, "gap": result.gap, "race": self.name}

    def setup(self, when: str) -> list[Beat]:
        points = self.points_before.values()
        spread = max(points) - min(points)
        # Whether the winner's pay could carry the last of them past the first.
        open_ = len(points) > 2 and 0 < spread < self._fixture.vp <= max(points)
        fixture = reworded(
            self._fixture.key,
            self._fixture,
            group=campus.group(self._fixture.runners, self.race.state),
            when=when,
            spread=spread * open_,
            racers=len(points),
        )
        background = [*self._chases[:1], *self._comebacks[:1]] or (
            self._rivalry * (len(self._order) == 2)
        )
        return [fixture, *(reworded(it.key, it) for it in background)]

    def scenes(self, when: str) -> list[Beat]:
        return []

    def running(self) -> list[Beat]:
        result = reworded(self._result.key, self._result).only(**self._score())
        return [*self._edge(), result]

    def gist(self, when: str) -> list[Beat]:
        result = self._result
        how = "close" if result.how == "margin" and result.gap <= _CLOSE else result.how
        gist = reworded(f"gist/{how}", result).only(
            **self._score(),
            when="" if "race" in when else when,
            race=self.name,
            grade=self._fixture.grade,
        )
        return [gist, *(reworded(it.key, it) for it in self._prizes)]

    def aftermath(self, alone: bool) -> list[Beat]:
        missed = [it for it in self._chases[:1] if it.who.id not in self.race.winners]
        extras = [it for it in self._afterwards() if alone and getattr(it, "regard", True)]
        return [
            *(reworded(it.key, it) for it in self._prizes),
            *(
                beat("chase/missed", cites=self._result.entries, who=it.who, series=it.series)
                for it in missed
            ),
            *(reworded(it.key, it) for it in extras),
        ]

    def spare_facts(self) -> Iterator[Fact]:
        yield from (self._fixture, *self._chases, *self._comebacks, *self._rivalry)
        if any(it.startswith(("turning", "strength")) for it in self._wanted):
            yield from races.running(self.race)
        yield from (*self._prizes, *self.records[:1])
        if {"bonded", "toll"} & set(self._wanted):
            yield from self._afterwards()

    def _afterwards(self) -> Iterator[Fact]:
        return races.aftermath(self.race, [it for it in self._order if it not in self.race.winners])

    def _score(self) -> dict[str, object]:
        totals, rival = self.race.totals, self._result.rival.id
        others = [self._who(it) for it in self._order if it not in self.race.winners]
        best_before = [it.totals[rival] for it in self._earlier if rival in it.totals]
        return {
            "rival_score": totals[rival],
            "scores": ", ".join(f"{self._who(it)} {totals[it]}" for it in self._order),
            "others": others,
            "field": [*map(self._who, self._order)],
            "rival_best": len(best_before) > 1 and totals[rival] > max(best_before),
        }

    def _edge(self) -> Iterator[Beat]:
        """Where the best run was made or, against a rival, where each of the two had the better."""
        runs = {it.player: it for it in self.race.run.runs}
        best = [runs[it] for it in self._order[:2]]
        if not all(it.results for it in best) or self._result.how in ("shared", "nobody"):
            return
        weights = self.race.run.weights
        first, second = (
            [a * b for a, b in zip(it.results, weights, strict=True)] for it in (best[0], best[-1])
        )
        gaps = [a - b * (len(best) > 1) for a, b in zip(first, second, strict=True)]
        won, lost = gaps.index(max(gaps)), gaps.index(min(gaps))
        how = "alone" if len(best) == 1 else "answered" if gaps[lost] < 0 else "everywhere"
        yield beat(
            f"edge/{how}",
            cites=(self.race.fortnight.lines[it.player].number for it in best),
            who=self._result.who,
            rival=self._result.rival,
            stat=STATS[won].title(),
            gain=gaps[won],
            doubled=weights[won] == 2,
            rival_stat=STATS[lost].title(),
            loss=-gaps[lost],
        )

    def _returning(self, turns: Sequence[Fortnight]) -> Iterator[f.Comeback]:
        for player in self.race.totals:
            last = max((it.turn for it in self._earlier if player in it.totals), default=0)
            since = [it for it in turns if last <= it.after.turn < self.race.turn]
            for turn in [it for it in since if InjuryChanged(player, True) in it.events][-1:]:
                entries = cited(
                    [turn.lines[player].number, self.race.fortnight.lines[player].number]
                )
                yield f.Comeback(
                    entries=entries, who=self._who(player), date=campus.date_of(turn.after)
                )

"""A Stride race, ready to tell at any length."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from ledger.games.common.rules import best
from ledger.games.stride import odds
from ledger.games.stride.content import GRADES, STATS
from ledger.games.stride.events import InjuryChanged, VpChanged
from ledger.games.stride.timeline import Fortnight, StrideRace
from narrator.games.stride.story import campus, races
from narrator.games.stride.story import facts as f
from narrator.story.beats import Beat, beat, reworded, told
from narrator.story.chronicle import Angle, Tale
from narrator.story.facts import Fact, cast, cited
from narrator.story.grammar import the
from narrator.story.memory import REMARKABLE, Memory, is_maiden

_CLOSE = 2
_SERIES, _A_BONUS = 90, 58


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
        paid = race.fortnight.all(VpChanged)
        self.points_after = {
            player: points + sum(it.change for it in paid if it.player == player)
            for player, points in self.points_before.items()
        }
        self._who, self._wanted = partial(cast, race.state), wanted
        self._order = sorted(race.totals, key=lambda player: -race.totals[player])
        chances, pay = odds.prospect(race)
        memory = Memory(race, earlier, self._who)
        self._fixture, self._chases = races.fixture(race, pay), list(races.chases(race))
        self._comebacks, self._rivalry = list(self._returning(turns)), list(memory.rivalry())
        self.records = [it for who in race.winners[:1] for it in memory.records(who, chances)]
        result = self.result = races.result(race, self._order)
        self._prizes = list(races.prizes(race))
        self.headline = told(
            races.headline(race, result, self._prizes, self._comebacks, self.records)
        )
        for it in self._prizes[:1]:
            if it.how == "series":
                values = {"who": it.who, "series": it.name, "vp": it.vp, "race": self.name}
                (series,) = [each for each in race.state.series if the(each.name) == it.name][:1]
                values["whole"] = race.state.series_wins(it.who.id, series) >= max(
                    tier.wins for tier in series.tiers
                )
                series_won = Angle.named(
                    "series", _SERIES if values["whole"] else _A_BONUS, it.entries, **values
                )
                self.news = series_won._replace(hero=it.who.id, tale=self)
        close = result.how == "shared" or (result.how == "margin" and result.gap <= _CLOSE)
        self.drama = 3 * GRADES[race.fixture.grade].vp * (1 + bool(race.winners)) // 2 + 10 * close
        self.drama += 6 * min(len(race.totals), 3) + 10 * len(self._chases) + 8 * len(self._prizes)
        self.drama += sum(10 for it in self.records[:1] if it.weight >= REMARKABLE)
        asides = {
            result.how: result.how in ("solo", "nobody"),
            "maiden": is_maiden(self.records) and result.how == "margin",
            "close": close,
            "rout": result.gap >= races.ROUT,
            "upset": any(it.how == "upset" for it in self.records),
            "beaten": True,
        }
        self.aside = next(it for it in asides if asides[it])
        self.who = result.who if result.how in ("margin", "solo") else None
        if result.how == "margin":
            self.rival, self.gap = result.rival, result.gap
        self._favourite = max(chances, key=chances.__getitem__)
        self._was_fancied = bool(self.who) and chances[result.who.id] * 2 > chances[self._favourite]

    def setup(self, when: str, alone: bool) -> list[Beat]:
        points, pay = self.points_before, self._fixture.vp
        top, spread = max(points.values()), max(points.values()) - min(points.values())
        # Whether the winner's pay could carry the last of them past the first.
        open_ = len(points) > 2 and 0 < spread < pay <= top
        fixture = reworded(self._fixture.key, self._fixture, when=when).only(
            group=campus.group(self._fixture.runners, self.race.state),
            spread=spread * open_,
            racers=len(points),
            could=[
                it
                for it in self._fixture.runners
                if [it.id] != best(points) and 0 < top < points[it.id] + pay
            ],
            holiday=self.race.fortnight.before.event.extra_vp,
        )
        # A comeback that made the headline has been told.
        returned = self._comebacks * (alone or self.headline.facts[0].how != "comeback")
        background: list[f.Chase | f.Comeback] = [*self._chases * alone, *returned]
        background = [it for it in background if alone or it.who.id in self.race.winners]
        past = background[: 1 + alone] or self._rivalry * (len(self._order) == 2)
        return [fixture, *(reworded(it.key, it) for it in past)]

    def scenes(self, when: str) -> list[Beat]:
        return []

    def running(self, alone: bool) -> list[Beat]:
        result = reworded(self.result.key, self.result).only(**self._score())
        if len(self._order) == 1 and not alone:
            return [result]
        form, has_odds = [], not alone and any(it.how == "upset" for it in self.records)
        if self.rival and not (
            self._was_fancied or has_odds or self._favourite in self.race.winners
        ):
            form = [beat("form", cites=self.result.entries, who=self._who(self._favourite))]
        return [*form, *self._edge(), result]

    def aftermath(self, effect: Beat | None, alone: bool) -> list[Beat]:
        extras = [it for it in self._afterwards() if alone and getattr(it, "regard", True)]
        moved = [beat("haul", who=self.who, vp=self.result.vp, effect=effect)] if effect else []
        return [*self.sequel(True), *moved, *(reworded(it.key, it) for it in extras)]

    def gist(self) -> Beat:
        result = self.result
        how = "close" if result.how == "margin" and result.gap <= _CLOSE else result.how
        gist = reworded(f"{'won' if self.who else 'unwon'}/{how}", result)
        return gist.only(**self._score(), race=self.name, grade=self._fixture.grade)

    def sequel(self, discussed: bool) -> list[Beat]:
        return [reworded(it.key, it) for it in self._prizes]

    def twist(self) -> Beat | None:
        back = any(it.who == self.who for it in self._comebacks)
        how = "back" if back else "solo" if not self.rival else "nose" * (self.gap == 1)
        return beat(f"twist/{how}", cites=self.result.entries, race=self.name) if how else None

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
        totals, rival = self.race.totals, self.result.rival.id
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
        top = [runs[it] for it in self._order[:2]]
        if not all(it.results for it in top) or self.result.how in ("shared", "nobody"):
            return
        weights = self.race.run.weights
        first, second = (
            [a * b for a, b in zip(it.results, weights, strict=True)] for it in (top[0], top[-1])
        )
        gaps = [a - b * (len(top) > 1) for a, b in zip(first, second, strict=True)]
        won, lost = gaps.index(max(gaps)), gaps.index(min(gaps))
        how = "alone" if len(top) == 1 else "answered" if gaps[lost] < 0 else "everywhere"
        yield beat(
            f"edge/{how}",
            cites=(self.race.fortnight.lines[it.player].number for it in top),
            who=self.result.who,
            rival=self.result.rival,
            stat=STATS[won].title(),
            gain=gaps[won],
            doubled=weights[won] == 2,
            rival_stat=STATS[lost].title(),
            loss=-gaps[lost],
            # A result is the stat less the die, so a good one gives the die away.
            face=top[0].stats[won] - top[0].results[won] if top[0].results[won] else 0,
            blank=not second[won],
            distance=self.race.fixture.distance,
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

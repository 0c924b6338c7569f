"""A Street race, ready to tell at any length."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from ledger.core.view import View
from ledger.core.words import percent
from ledger.games.street import events as e
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from narrator.games.street.story import facts as f
from narrator.games.street.story.histories import Histories, returns
from narrator.games.street.story.races import RaceFacts, things
from narrator.games.street.story.shape import ROUT, Shape
from narrator.story.beats import Beat, beat, reworded, told
from narrator.story.chronicle import Tale
from narrator.story.facts import LEAST_SWING, Fact
from narrator.story.grammar import SOFT, the, words
from narrator.story.memory import Memory

_DRAMA = {"thrown": 28, "late": 26, "rolloff": 26, "seesaw": 22, "nobody": 18, "comeback": 12}
_HURTS = ("car", "job")


def name_of(number: int) -> str:
    return f"{SOFT}race {words(number)}"


class StreetTale(Tale):
    race: StreetRace

    def __init__(
        self,
        view: View[StreetState],
        race: StreetRace,
        earlier: Sequence[StreetRace],
        histories: Histories,
        known: Collection[int] | None,
        wanted: Collection[str],
    ) -> None:
        self.race, self.name, self._view, self._wanted = race, name_of(race.number), view, wanted
        self.entry, self.first_entry = race.decided_by, race.rolls["race"]
        self.points_before = {it.id: it.respect for it in race.state.players.values()}
        facts = self._facts = RaceFacts(race)
        memory = Memory(race, earlier, facts.who)
        self._lineup, self._stakes = facts.lineup(), list(facts.stakes())
        self._past = [*memory.rivalry(), *returns(facts, earlier)]
        self._scenes = [it for it in facts.scenes() if known is None or it.entries[0] in known]
        self._running, self._result = list(facts.running()), facts.result()
        self._costs, self._ironies = list(facts.costs()), list(histories.ironies(facts))
        self._shape = shape = Shape(facts, self._running, self._result)
        chances = view.game.chances.prospect(race).win if race.winners else {}
        self.records = [it for who in race.winners for it in memory.records(who, chances)]
        self._losses = [it for it in self._costs if isinstance(it, f.Spoils) and it.kind in _HURTS]
        self._wrecks = [it for it in self._running if isinstance(it, f.Wreck)]
        self.headline, self.news = told(self._headline()), self._news()
        gap, how = self._result.gap, self._result.how
        self.drama = _DRAMA.get(shape.name, 0) + race.respect + 6 * len(self._wrecks)
        self.drama += 8 * (0 < gap <= 2) + 10 * bool(self._ironies) + 6 * bool(self._scenes)
        self.drama += sum(12 for it in self.records[:1] if it.weight > 90)
        if not self._losses and not self._wrecks:
            by_gap = "rout" if gap >= ROUT else "close" if 0 < gap <= 2 else ""
            self.aside = (
                "stranger"
                if self._lineup.how == "lone"
                else "rolloff"
                if how == "tiebreak"
                else by_gap
            )
        if how == "margin":
            self.routine = {
                "who": self._result.who,
                "rival": self._result.rival,
                "gap": gap,
                "race": "",
            }

    def setup(self, when: str) -> list[Beat]:
        beats = [reworded(self._lineup.key, self._lineup, when=when)]
        if self._past and (len(self.race.totals) == 2 or isinstance(self._past[0], f.Return)):
            beats.append(reworded(self._past[0].key, self._past[0]))
        match self._stakes:
            case [first, second]:
                other = {"rival": second.who, "rival_what": second.what}
                return [*beats, reworded("stakes/against", first, second).only(**other)]
            case [_, _, *_]:
                return [*beats, beat("stakes/many", *self._stakes, stakes=self._stakes)]
        return beats + [reworded(it.key, it) for it in self._stakes]

    def scenes(self, when: str) -> list[Beat]:
        # A scene with no words tells nothing that the race does not.
        worded = [it for it in self._scenes if it.text]
        beats = [reworded("scene", it, when=when * (it is worded[0])) for it in worded]
        # With no `when` they follow the lineup, which has named the race's own place.
        return [
            it.only(place="") if not when and it.values["place"] == self._lineup.place else it
            for it in beats
        ]

    def running(self) -> list[Beat]:
        return [
            *self._shape.moments(),
            reworded(self._result.key, self._result).only(**self._score()),
        ]

    def gist(self, when: str) -> list[Beat]:
        shape, result = self._shape, self._result
        gist = reworded(f"gist/{shape.name}", result).only(
            **self._score(),
            **shape.pass_values(),
            when=when,
            place=self._lineup.place,
            deficit=shape.deficit,
            swaps=shape.swaps,
            crashed=self._facts.who(shape.crashed) if shape.crashed else None,
            drivers=self._lineup.drivers,
            others=[it for it in self._lineup.drivers if it != result.who],
            wrecked=[it.who for it in self._wrecks],
        )
        beats = [gist._replace(entries=tuple(sorted({*gist.entries, *self.race.entries[:-1]})))]
        untold = [it for it in self._wrecks if shape.name != "thrown" or it.who.id != shape.crashed]
        if untold and shape.name not in ("nobody", "survivor"):
            beats.append(reworded("casualties", *untold, drivers=[it.who for it in untold]))
        taken = [it for it in self._costs if isinstance(it, f.Spoils) and it.kind == "mod"]
        return [*beats, *self._changing_hands(taken[:1])]

    def aftermath(self, alone: bool) -> list[Beat]:
        result, beats = self._result, []
        small = [it for it in self._costs if isinstance(it, f.Spoils) and it.kind not in _HURTS]
        if self.race.winners:
            losers = [it.rival.id for it in small]
            moves = (it for _, it in self.race.aftermath if isinstance(it, e.HandedOver))
            pot = things(self.race.state, [it.asset for it in moves if it.giver in losers])
            prize = self.race.prize_name if result.entries != self._facts.ending else ""
            values = {"who": result.who, "respect": result.respect, "prize": prize and the(prize)}
            haul = beat("haul", *small, cites=result.entries).only(**values)
            beats.append(haul.only(pot=pot, losers=[it.rival for it in small]))
        lessons = [it for it in self._costs if isinstance(it, f.Lesson) and (alone or self._losses)]
        return [*beats, *self._changing_hands(), *(reworded(it.key, it) for it in lessons)]

    def spare_facts(self) -> Iterator[Fact]:
        yield from (self._lineup, *self._past, *self._scenes, *self._stakes, *self._running)
        if any(it.startswith("turning") for it in self._wanted):
            yield from self._turning()
        yield from (*self._costs, *self._ironies, *self.records[:2])

    def _changing_hands(self, also: Sequence[f.Spoils] = ()) -> Iterator[Beat]:
        back = {it.rival.id: it for it in self._ironies if it.how == "won-back"}
        for it in (*self._losses, *also):
            if irony := back.get(it.rival.id):
                yield reworded("irony/won-back", irony, it, all=it.what)
            else:
                yield reworded("spoils", it)
        yield from (reworded(it.key, it) for it in self._ironies if it.how != "won-back")

    def _score(self) -> dict[str, object]:
        race, result = self.race, self._result
        scores = ", ".join(f"{self._facts.who(it)} {race.totals[it]}" for it in race.finishers)
        return {
            "score": race.totals[result.who.id],
            "rival_score": race.totals[result.rival.id],
            "scores": scores,
            "field": [*map(self._facts.who, race.finishers)],
        }

    def _news(self) -> tuple[Beat, Beat] | None:
        back = [it for it in self._ironies if it.how == "won-back"]
        if not self._losses:
            return None
        loss = min(self._losses, key=lambda it: it.kind != "car")
        moves = (it for _, it in self.race.aftermath if isinstance(it, e.HandedOver))
        asset = next(
            it.asset for it in moves if it.giver == loss.rival.id and it.asset.kind == loss.kind
        )
        how, fact = ("won-back", back[0]) if back else ("lost", loss)
        what = back[0].what if back else things(self.race.state, [asset])
        values = {"who": fact.who, "rival": fact.rival, "what": what, "kind": loss.kind}
        opening, headline = (
            beat(f"{it}/{how}", cites=fact.entries).only(**values) for it in ("news", "headline")
        )
        return opening, headline

    def _headline(self) -> Fact:
        result, shape, rival = self._result, self._shape, self._result.rival
        meant = {record.how: record for record in self.records}
        back = [it for it in self._ironies if it.how == "won-back"]
        cars = [
            it
            for _, it in self.race.aftermath
            if isinstance(it, e.HandedOver) and it.asset.kind == "car"
        ]
        angles = {
            "nobody": result.how == "nobody",
            "stranger": result.how == "stranger",
            "won-back": back,
            "car": cars,
            "upset": "upset" in meant,
            "revenge": "revenge" in meant and meant["revenge"].count > 1,
            "late": shape.name == "late",
            "tiebreak": result.how == "tiebreak",
            "survivor": result.how == "survivor",
            "first": "first" in meant and meant["first"].count > 1,
            "streak": "streak" in meant,
            "close": result.gap <= 2,
            "rout": result.gap >= ROUT,
            "wire": all(it.leaders == self.race.winners for it in self.race.rounds),
            "win": True,
        }
        how = next(angle for angle, holds in angles.items() if holds)
        car = self._facts.car(result.who.id)
        if how == "won-back":
            car, rival = back[0].what.removeprefix(the("")), back[0].rival
        elif how == "car":
            car = things(self.race.state, [cars[0].asset]).removeprefix(the(""))
            rival = self._facts.who(cars[0].giver)
        elif how in ("upset", "revenge"):
            rival = meant[how].rival
        elif how == "late" and shape.passed:
            rival = self._facts.who(shape.passed)
        return f.Headline(
            entries=meant[how].entries if how in meant else self._facts.ending,
            how=how,
            who=result.who,
            rival=rival,
            gap=result.gap,
            card=str(shape.pass_values()["card"]) if how == "late" else "",
            car=car,
            count=meant[how].count if how in meant else 0,
        )

    def _turning(self) -> Iterator[Fact]:
        """The largest swing in the odds, told as a gain where one car's loss was another's."""
        rounds = self.race.rounds
        swings = [
            (now.win[player] - then.win[player], index, player, then.win[player])
            for index, (then, now) in enumerate(pairwise(self._view.moments(self.race)))
            for player in now.win
        ]
        largest = max(swings, key=lambda it: abs(it[0]))
        gain = max(it for it in swings if it[1] == largest[1])
        change, index, player, before = gain if gain[0] >= abs(largest[0]) / 2 else largest
        decided = index == len(rounds) - 1 and player == self.race.winner
        if abs(change) >= LEAST_SWING:
            yield f.Turning(
                entries=(rounds[index].step.number,),
                how="collapse" if change < 0 else "decider" if decided else "swing",
                who=self._facts.who(player),
                card=self._facts.card(rounds[index]),
                before=percent(before),
                after=percent(before + change),
            )

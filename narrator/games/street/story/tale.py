"""A Street race, ready to tell at any length."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import asdict

from ledger.games.street import events as e
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from ledger.history.view import View
from ledger.model.words import percent
from narrator.games.street.story import facts as f
from narrator.games.street.story.histories import Histories, returns
from narrator.games.street.story.races import RaceFacts, things
from narrator.games.street.story.shape import ROUT, Shape
from narrator.story.beats import Beat, beat, reworded, told
from narrator.story.chronicle import Angle, Tale
from narrator.story.facts import LEAST_SWING, Fact
from narrator.story.grammar import SOFT, the, words
from narrator.story.memory import REMARKABLE, Memory, is_maiden

_DRAMA = {"thrown": 28, "late": 26, "rolloff": 26, "seesaw": 22, "nobody": 18, "comeback": 12}
_HURTS = ("car", "job")
_TWISTS = ("late", "rolloff", "survivor")
_LOSS = 95


def name_of(number: int) -> str:
    return f"{SOFT}race {words(number)}"


def _bare(name: str) -> str:
    return name.removeprefix(the(""))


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
        self.numbered = f"{SOFT}in race {race.number}"
        self.entry, self.first_entry = race.decided_by, race.rolls["race"]
        self.started = race.rounds[0].step.number
        before = self.points_before = {it.id: it.respect for it in race.state.players.values()}
        self.points_after = {it: before[it] + race.respect * (it in race.winners) for it in before}
        facts = self._facts = RaceFacts(race)
        memory = Memory(race, earlier, facts.who)
        self._lineup, self._stakes = facts.lineup(), list(facts.stakes())
        self._past = [*memory.rivalry(), *returns(facts, earlier)]
        self._scenes = [it for it in facts.scenes() if known is None or it.entries[0] in known]
        self._running, self.result = list(facts.running()), facts.result()
        self._costs, self._ironies = list(facts.costs()), list(histories.ironies(facts))
        self.shape = shape = Shape(facts, self._running, self.result)
        chances = view.game.chances.prospect(race).win if race.winners else {}
        self.records = [it for who in race.winners for it in memory.records(who, chances)]
        self._losses = [it for it in self._costs if isinstance(it, f.Spoils) and it.kind in _HURTS]
        self.wrecks = [it for it in self._running if isinstance(it, f.Wreck)]
        self.headline, self.news = told(self._headline()), self._news()
        gap, how = self.result.gap, self.result.how
        self.drama = _DRAMA.get(shape.name, 0) + race.respect + 6 * len(self.wrecks)
        self.drama += 2 * shape.deficit - 12 * (shape.name == "survivor" and not shape.crashed)
        self.drama += 10 * any(it.kind in _HURTS for it in self._stakes) - 8 * (
            self._lineup.how == "lone"
        )
        self.drama += 8 * (0 < gap <= 2) + 10 * bool(self._ironies) + 6 * bool(self._scenes)
        self.drama += sum(12 for it in self.records[:1] if it.weight >= REMARKABLE)
        if race.winners:
            self.who, self.rival, self.gap = self.result.who, self.result.rival, gap
        if race.winners and not self._losses:
            asides = {
                "maiden": is_maiden(self.records),
                "thrown": any(it.leading and it.how == "driver" for it in self.wrecks),
                "survivor": how == "survivor",
                "stranger": self._lineup.how == "lone",
                "rolloff": how == "tiebreak",
                "rout": gap >= ROUT and not self.wrecks,
                "close": 0 < gap <= 2,
                "recovered": shape.deficit > 2,
            }
            self.aside = next((it for it in asides if asides[it]), "")

    def setup(self, when: str, alone: bool) -> list[Beat]:
        beats = [reworded(self._lineup.key, self._lineup, when=when)]
        is_duel = len(self.race.totals) == 2
        past = [it for it in self._past if (alone if isinstance(it, f.Return) else is_duel)]
        beats += [reworded(it.key, it) for it in past[:1]]
        dear = [it for it in self._stakes if it.kind in _HURTS or it.how == "even"]
        match self._stakes if alone or (dear and is_duel) else dear:
            case [first, second]:
                other = {"rival": second.who, "rival_what": second.what}
                return [*beats, reworded("stakes/against", first, second).only(**other)]
            case [only]:
                return [*beats, reworded(only.key, only)]
            case [_, *_] as stakes:
                return [*beats, beat("stakes/many", *stakes, stakes=stakes)]
        return beats

    def scenes(self, when: str) -> list[Beat]:
        # A scene with no words tells nothing that the race does not.
        worded = [it for it in self._scenes if it.text]
        beats = [reworded("scene", it, when=when * (it is worded[0])) for it in worded]
        # With no `when` they follow the lineup, which has named the race's own place.
        return [
            it.only(place="") if not when and it.values["place"] == self._lineup.place else it
            for it in beats
        ]

    def running(self, alone: bool) -> list[Beat]:
        return [
            *self.shape.moments(),
            reworded(self.result.key, self.result).only(**self._score()),
        ]

    def aftermath(self, effect: Beat | None, alone: bool) -> list[Beat]:
        result, beats = self.result, []
        small = [it for it in self._costs if isinstance(it, f.Spoils) and it.kind not in _HURTS]
        small = small * (
            alone or (any(it.kind in _HURTS for it in self._stakes) and not self._losses)
        )
        if self.who and (alone or effect or small):
            losers = [it.rival.id for it in small]
            moves = (it for _, it in self.race.aftermath if isinstance(it, e.HandedOver))
            pot = things(self.race.state, [it.asset for it in moves if it.giver in losers])
            prize = self.race.prize_name if alone and result.entries != self._facts.ending else ""
            haul = beat("haul", *small, cites=result.entries, who=self.who, effect=effect)
            values = {"respect": result.respect, "prize": prize and the(prize), "pot": pot}
            beats.append(haul.only(**values, losers=[it.rival for it in small]))
        beats += self._reckoning(alone)
        beats += [reworded(it.key, it) for it in self._ironies if it.how != "won-back"]
        hurt = [it.rival for it in self._losses]
        for it in (it for it in self._costs if isinstance(it, f.Lesson)):
            if alone or it.learners == hurt:
                beats.append(reworded(it.key, it, consoles=it.learners == hurt))
        return beats

    def gist(self) -> Beat:
        shape, result = self.shape, self.result
        named = [
            it
            for it in self.wrecks
            if it.who.id == shape.crashed or shape.name in ("nobody", "survivor", "stranger")
        ]
        key = f"{'won' if self.who else 'unwon'}/{shape.name}"
        gist = beat(key, *named, result, cites=self.race.entries[:-1]).only(**asdict(result))
        return gist.only(
            **self._score(),
            **shape.pass_values(),
            deficit=shape.deficit,
            swaps=shape.swaps,
            crashed=self._facts.who(shape.crashed) if shape.crashed else None,
            drivers=self._lineup.drivers,
            others=[it for it in self._lineup.drivers if it != result.who],
            wrecked=[it.who for it in self.wrecks],
        )

    def sequel(self, discussed: bool) -> list[Beat]:
        mods = [it for it in self._costs if isinstance(it, f.Spoils) and it.kind == "mod"]
        ironies = [reworded(it.key, it) for it in self._ironies if it.how != "won-back"]
        return self._changing_hands([*self._losses, *mods[:1] * discussed]) + ironies * discussed

    def twist(self) -> Beat | None:
        for it in self._ironies:
            if it.how != "won-back":
                return beat(f"twist/{it.how}", cites=it.entries).only(
                    **asdict(it), thing=_bare(it.what)
                )
        how = self.shape.name
        return beat(f"twist/{how}", cites=self._facts.ending) if how in _TWISTS else None

    def spare_facts(self) -> Iterator[Fact]:
        yield from (self._lineup, *self._past, *self._scenes, *self._stakes, *self._running)
        if any(it.startswith("turning") for it in self._wanted):
            yield from self._turning()
        yield from (*self._costs, *self._ironies, *self.records[:2])

    def _changing_hands(self, spoils: Sequence[f.Spoils]) -> list[Beat]:
        back = {it.rival.id: it for it in self._ironies if it.how == "won-back"}
        return [
            reworded("irony/won-back", back[it.rival.id], it, all=it.what)
            if it.rival.id in back
            else reworded("spoils", it)
            for it in spoils
        ]

    def _reckoning(self, alone: bool) -> Iterator[Beat]:
        """A session has opened with the loss and told the stakes, so it adds only what is new."""
        moves = [it for _, it in self.race.aftermath if isinstance(it, e.HandedOver)]
        for loss, spoils in zip(self._losses, self._changing_hands(self._losses), strict=True):
            lost = sum(it.asset.kind == "car" and it.giver == loss.rival.id for it in moves)
            on_foot = 0 < lost == len(self.race.grid.players[loss.rival.id].cars)
            if spoils.facts != [loss]:
                yield spoils
            elif alone or on_foot or self._losses[1:]:
                yield reworded("reckoning", loss, on_foot=on_foot)

    def _score(self) -> dict[str, object]:
        race, result = self.race, self.result
        scores = ", ".join(f"{self._facts.who(it)} {race.totals[it]}" for it in race.finishers)
        return {
            "score": race.totals[result.who.id],
            "rival_score": race.totals[result.rival.id],
            "scores": scores,
            "field": [*map(self._facts.who, race.finishers)],
        }

    def _news(self) -> Angle | None:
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
        values = {"who": fact.who, "rival": fact.rival, "what": what, "thing": _bare(what)}
        stakes = self.race.setup.entrants[fact.who.id].stakes
        cheap = all(it.kind in ("cash", "mod") for it in stakes)
        values |= {
            "id": asset.id,
            "kind": loss.kind,
            "risked": things(self.race.grid, stakes) * cheap,
        }
        angle = Angle.named(how, _LOSS + bool(back), fact.entries, **values)
        return angle._replace(hero=fact.who.id, tale=self, hurts=not back)

    def _headline(self) -> Fact:
        result, shape, rival = self.result, self.shape, self.result.rival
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
            "revenge": "revenge" in meant and meant["revenge"].count > 2,
            "ended": "ended" in meant and (meant["ended"].count > 3 or result.gap > 2),
            "late": shape.name == "late",
            "tiebreak": result.how == "tiebreak",
            "survivor": result.how == "survivor",
            "first": "first" in meant and meant["first"].count > 3,
            "streak": "streak" in meant,
            "close": result.gap <= 2,
            "rout": result.gap >= ROUT,
            "wire": all(it.leaders == self.race.winners for it in self.race.rounds),
            "win": True,
        }
        how = next(angle for angle, holds in angles.items() if holds)
        car = self._facts.car(result.who.id)
        if how == "won-back":
            car, rival = _bare(back[0].what), back[0].rival
        elif how == "car":
            car = _bare(things(self.race.state, [cars[0].asset]))
            rival = self._facts.who(cars[0].giver)
        elif how in ("upset", "revenge", "ended"):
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

"""The facts of one Street race."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.games.common.rules import check_result
from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.games.street.state import STRANGER, StreetState
from ledger.games.street.timeline import Round, StreetRace, running_race
from ledger.model.words import dollars, listed
from narrator.games.street.story import facts as f
from narrator.story.facts import Fact, cast, cited
from narrator.story.grammar import SOFT, Person, ordinal, person, the, words

_THE_STRANGER = person(STRANGER, f"{SOFT}the Stranger", "they/them")
_DEAREST_FIRST = ("car", "job", "mod", "any mod", "cash")


def things(state: StreetState, assets: Sequence[Asset]) -> str:
    """As in "the Junker, the Nitrous and $150"."""
    phrases = Counter(_thing(state, asset) for asset in assets if asset.kind != "cash")
    cash = [dollars(sum(it.amount for it in assets))] * any(it.kind == "cash" for it in assets)
    return listed(
        [it + f" ({words(copies)} of them)" * (copies > 1) for it, copies in phrases.items()] + cash
    )


def _thing(state: StreetState, asset: Asset) -> str:
    if asset.kind == "any mod":
        return f"{SOFT}a mod of the winner's choosing"
    if asset.kind == "car":
        return the(state.catalog.models[state.car(asset.id).model].name)
    return the(state.asset_name(asset) + " job" * (asset.kind == "job"))


def dearest(assets: Sequence[Asset]) -> str:
    return min((asset.kind for asset in assets), key=_DEAREST_FIRST.index).removeprefix("any ")


def _level(tiebreak: Round) -> Sequence[str]:
    return running_race(tiebreak.before).level


class RaceFacts:
    def __init__(self, race: StreetRace) -> None:
        self.race, self.grid = race, race.grid
        self._legs = [it for it in race.rounds if it.kind == "leg"]
        self.opening = (race.rolls["race"],)
        self.ending = (race.rounds[-1].step.number,)

    def who(self, player: str) -> Person:
        return _THE_STRANGER if player == STRANGER else cast(self.grid, player)

    def car(self, player: str) -> str:
        return (
            "car"
            if player == STRANGER
            else self.grid.catalog.models[self.grid.raced_car(player).model].name
        )

    def card(self, current: Round) -> str:
        if current.kind == "forfeit":
            return the("forfeit")
        if current.kind != "leg":
            return the("start line" if current.kind == "start" else "tiebreak")
        names = [
            it.card if leg.card else listed(dict.fromkeys(map(str.title, leg.checks))) + " stretch"
            for it, leg in zip(self._legs, self.race.setup.course[: current.number], strict=False)
        ]
        name, visit = the(names[-1]), names.count(names[-1])
        # A course may use a card twice.
        return name if visit < 2 else the(f"{ordinal(visit)} {name.split(' ', 1)[1]}")

    def lineup(self) -> f.Lineup:
        setup = self.race.setup
        first, second = list(setup.entrants)[:2]
        return f.Lineup(
            entries=cited(self.opening, [self.race.rolls["course"]]),
            how="lone" if second == STRANGER else "duel" if len(setup.entrants) == 2 else "field",
            drivers=[self.who(it) for it in setup.drivers],
            who=self.who(first),
            rival=self.who(second),
            car=self.car(first),
            rival_car=self.car(second),
            legs=len(setup.course),
            place=setup.place,
            turn=self.race.turn,
        )

    def scenes(self) -> Iterator[f.Scene]:
        for entry, scene in self.race.scenes:
            people = [self.who(player) for player in scene.players]
            yield f.Scene(
                entries=(entry,),
                how="told" if scene.text else "bare",
                cast=people,
                place=scene.place,
                text=scene.text,
            )

    def stakes(self) -> Iterator[f.Stakes]:
        stakes = {it.player: it.stakes for it in self.race.setup.entrants.values()}
        entries = {it: self.race.wagers.get(it, []) for it in stakes}
        first = next(iter(stakes.values()))
        even = all(it == first for it in stakes.values())
        for player, assets in list(stakes.items())[: 1 if even else None]:
            if assets:
                cites = cited(*entries.values()) if even else cited(entries[player])
                yield f.Stakes(
                    entries=cites,
                    how="even" if even else "own",
                    who=self.who(player),
                    what=things(self.grid, assets),
                    kind=dearest(assets),
                )

    def running(self) -> Iterator[Fact]:
        tiebreaks = {id(rolls[0]): rolls for rolls in self._tiebreaks()}
        previous = self.race.rounds[0]
        for current in self.race.rounds:
            if rolls := tiebreaks.get(id(current)):
                level = _level(current)
                yield f.Tiebreak(
                    entries=cited([previous.step.number], (it.step.number for it in rolls)),
                    level=[self.who(it) for it in level],
                    total=current.totals[level[0]],
                    rounds=len(rolls),
                )
            yield from self._rerolls(current)
            yield from self._exits(current, previous)
            if current.kind == "start" and len(current.order) > 1:
                yield self._start(current)
            elif current.kind == "leg" and len(current.order) > 1:
                yield from self._leg(current, previous)
            yield from self._damage(current)
            previous = current

    def _tiebreaks(self) -> list[list[Round]]:
        """If every car in one wrecks, the best of the rest may need another."""
        found: list[list[Round]] = []
        for current in (it for it in self.race.rounds if it.kind == "tiebreak"):
            if not found or not set(_level(current)) <= set(_level(found[-1][-1])):
                found.append([])
            found[-1].append(current)
        return found

    def _start(self, current: Round) -> Fact:
        first, second = current.order[:2]
        return f.Start(
            entries=(current.step.number,),
            how="lead" if current.gap else "level",
            who=self.who(first),
            rival=self.who(second),
            leaders=[self.who(it) for it in current.leaders],
            gap=current.gap or 0,
            scoreless=not any(current.totals.values()),
        )

    def _leg(self, current: Round, previous: Round) -> Iterator[Fact]:
        now, then = current.totals, previous.totals
        who, rival = current.order[:2]
        if now[who] == now[rival]:
            who, rival = sorted(current.leaders, key=then.__getitem__)[:: len(current.leaders) - 1]
            how = "level"
        elif [who] == previous.leaders:
            pulled_away = now[who] - now[rival] > then[who] - then[rival]
            how = "extends" if pulled_away else "closes"
            who, rival = (who, rival) if pulled_away else (rival, who)
        elif rival not in previous.leaders:
            how = "front"
        else:
            how = "lead" if who in previous.leaders else "overtake"
        gain = (now[who] - now[rival]) - (then[who] - then[rival])
        # With a third car in between, "the gap" would not be the lead that a reader takes it for.
        in_place = how not in ("extends", "closes") or previous.order[:2] == current.order[:2]
        if how == "front" or (gain and in_place):
            yield f.Leg(
                entries=(current.step.number,),
                how=how,
                who=self.who(who),
                rival=self.who(rival),
                card=self.card(current),
                leg=current.number,
                last=current.number == len(self.race.setup.course),
                gap=abs(now[who] - now[rival]),
                gain=gain,
                score=current.scores[who],
                rival_score=current.scores[rival],
            )

    def _rerolls(self, current: Round) -> Iterator[Fact]:
        dice = current.dice
        for index, die in enumerate(dice):
            if die.fate != "rerolled" or (index and dice[index - 1].fate == "rerolled"):
                continue
            stood = next(it for it in dice[index:] if it.fate == "stood")
            # On a Skill roll the reroll is against one less, so a lower face may score no more.
            forgone = check_result(die.against or 0, die.face)
            how = "better" if (stood.result or 0) > forgone else "wasted"
            if die.face == die.sides and stood.face != die.sides:
                hurts = current.before.eight_hurts(current.kind)
                last_point = (
                    current.before.race_durability(die.player) == 1
                    and die.player not in current.damaged
                )
                how = "saved" if hurts and last_point else "better" if hurts else how
            if how == "wasted" and current.kind == "tiebreak" and stood.face < die.face:
                continue  # Between drivers with no Skill to speak of, the lower face itself wins.
            yield f.Reroll(
                entries=(current.step.number,),
                how=how,
                who=self.who(die.player),
                car=self.car(die.player),
                card=self.card(current),
                old=die.face,
                new=stood.face,
            )

    def _exits(self, current: Round, previous: Round) -> Iterator[Fact]:
        entries = (current.step.number,)
        for player in current.dropped_out:
            if current.kind == "forfeit":
                yield f.Forfeit(
                    entries=entries, who=self.who(player), behind=player not in previous.leaders
                )
            else:
                leading = (
                    current is not previous
                    and previous.leaders == [player]
                    and len(previous.order) > 1
                )
                how = "stranger" if player == STRANGER else "driver"
                yield f.Wreck(
                    entries=entries,
                    how=how,
                    who=self.who(player),
                    car=self.car(player),
                    card=self.card(current),
                    leading=leading,
                )

    def _damage(self, current: Round) -> Iterator[Fact]:
        """Only the car that is left the most fragile: one dent a leg is enough to tell."""
        left = {
            player: current.before.race_durability(player) - current.damaged.count(player)
            for player in current.damaged
            if player != STRANGER and player not in current.dropped_out
        }
        for player in sorted(left, key=left.__getitem__)[:1]:
            yield f.Damage(
                entries=(current.step.number,),
                who=self.who(player),
                car=self.car(player),
                card=self.card(current),
                points=current.damaged.count(player),
                left=left[player],
            )

    def result(self) -> f.Result:
        race, last = self.race, self.race.rounds[-1]
        who = race.winner or race.setup.drivers[0]
        finishers = [it for it in last.order if it != who]
        level = next((_level(it) for it in reversed(race.rounds) if it.kind == "tiebreak"), ())
        others = sorted((it for it in race.totals if it != who), key=lambda it: -race.totals[it])
        if who in level:
            how, rival = "tiebreak", next(it for it in level if it != who)
        else:
            how, rival = "margin" if finishers else "survivor", (finishers or others)[0]
        gap = race.totals[who] - race.totals[rival] if how == "margin" else 0
        how = "nobody" if not race.winner else "stranger" if who == STRANGER else how
        prizes = [(entry, it.mod) for entry, it in race.aftermath if isinstance(it, e.PrizeClaimed)]
        haul = listed([f"{race.respect} [R]", *(the(race.prize_name) for _ in prizes)])
        return f.Result(
            entries=cited(self.ending, (entry for entry, _ in prizes)),
            how=how,
            who=self.who(who),
            rival=self.who(rival),
            gap=gap,
            respect=race.respect,
            haul=haul,
        )

    def costs(self) -> Iterator[Fact]:
        race = self.race
        for loser in race.setup.drivers:
            moves = [
                (entry, it)
                for entry, it in race.aftermath
                if isinstance(it, e.HandedOver) and it.giver == loser
            ]
            if assets := [it.asset for _, it in moves]:
                yield f.Spoils(
                    entries=cited(entry for entry, _ in moves),
                    who=self.who(moves[0][1].taker),
                    rival=self.who(loser),
                    what=things(race.state, assets),
                    kind=dearest(assets),
                )
        lessons = {
            it.player: entry
            for entry, it in race.aftermath
            if isinstance(it, e.SkillChanged) and it.why == "lesson"
        }
        if learners := [self.who(player) for player in lessons]:
            yield f.Lesson(
                entries=cited(lessons.values()),
                how="many" if learners[1:] else "one",
                who=learners[0],
                learners=learners,
            )

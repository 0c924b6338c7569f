"""Talk of a race before its first die: the field, the course, the stakes and the scenes."""

import re
from collections.abc import Iterable, Iterator

from ledger.core import limits
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.listening.table import AtTheTable
from ledger.notation.numbers import is_money
from ledger.notation.phrases import Parts
from ledger.notation.pieces import NEVER, PLAYER, words_of


class LineupTalk(AtTheTable):
    def race(self, parts: Parts) -> Iterator[str]:
        """With the place, the stakes and the course that it was called with."""
        own = [f"{name} in {parts['which-car'][0]}" for name in parts[PLAYER]]
        seats, terms = [*own, *parts["field"], *parts["rival"]], list(filter(None, parts["term"]))
        seats = [it for it in seats if not any(seat.startswith(f"{it} in ") for seat in seats)]
        lines = [" ".join(["race", ", ".join(seats), *(it for it in terms if it[:3] == "at ")])]
        for term in (it for it in terms if it[:3] != "at "):
            if term != "wager car *":
                lines.append(term)
            elif set(seats) <= set(self.names()[PLAYER]):
                lines += [f"{it}: wager {self._assets(it, ['car *'])}" for it in seats]
            else:
                return
        if len({it.split()[0] for it in terms}) == len(terms):
            yield "\n".join(lines)

    def rematch(self, parts: Parts) -> Iterator[str]:
        if self.state.race:
            field = [self.state.name(it) for it in self.state.race.drivers]
            yield from self.race({PLAYER: [], "field": field, "rival": [], "term": parts["term"]})

    def repeated(self, parts: Parts) -> Iterator[str]:
        if parts["times"][0] in ("1", "2", "3", "4"):
            yield "\n".join(parts["card"] * int(parts["times"][0]))

    def course(self, parts: Parts) -> Iterator[str]:
        """Cards that drivers play go after those already down. A numbered leg is in its place."""
        race = self.state.open_race
        down = [self.state.leg_name(it) for it in race.course] if race and parts["drafted"] else []
        legs = [*down, *parts["drafted"], *parts["leg"]]
        legs = [it.removeprefix(f"#{number} ") for number, it in enumerate(legs, 1)]
        if set(parts["length"]) <= {str(len(legs))} and not any(it[0] == "#" for it in legs):
            yield f"course {', '.join(legs)}"

    def dealt(self, parts: Parts) -> Iterator[str]:
        drivers = len(self._racers())
        usual = [LONE_LEGS] if drivers == 1 else [drivers, drivers * 2]
        for length in [int(it) for it in parts["number"] if it.isdigit()] or usual:
            yield f"course {', '.join('?' * min(length, limits.LEGS + 1))}"

    def whose_stake(self, parts: Parts) -> list[str]:
        (stake,) = parts["stake"]
        anyone = [] if "BOTH" in self.heard.kinds else self._racers()
        return [f"wager {stake} each", *(f"{it}: wager {stake}" for it in anyone)]

    def staked(self, parts: Parts) -> Iterator[str]:
        stakes = [it for it in (*parts["stake"], *parts["common"]) if it]
        names = parts["who"] or self._racers()
        if sorted(names) == sorted(self._racers()) and all(map(is_money, stakes)):
            yield f"wager {', '.join(stakes)} each"
        elif len(set(names)) == len(names):
            yield "\n".join(f"{it}: wager {self._assets(it, stakes)}" for it in names)

    def own_stake(self, parts: Parts) -> Iterator[str]:
        (name,) = parts[PLAYER]
        yield "\n".join(
            [f"{name}: wager {self._assets(name, parts['stake'])}", *parts["own-stake"]]
        )

    def pink_slips(self, parts: Parts) -> Iterator[str]:
        return self.staked({"who": parts["who"], "stake": ["car *"], "common": []})

    def matched(self, parts: Parts) -> Iterator[str]:
        assert self.state.race
        for it in self.state.race.entrants.values():
            cash = it.stakes and all(stake.kind == "cash" for stake in it.stakes)
            if cash and [self.state.name(it.player)] != parts[PLAYER]:
                yield f"{parts[PLAYER][0]}: wager {sum(stake.amount for stake in it.stakes)}"

    def against(self, parts: Parts) -> Iterator[str]:
        (name,), others = parts[PLAYER], [it for it in self._racers() if it not in parts[PLAYER]]
        if len(others) == 1 and set(parts["other"]) <= set(others):
            stakes = ((name, parts["stake"]), (others[0], parts["against"]))
            yield "\n".join(f"{who}: wager {self._assets(who, it)}" for who, it in stakes)

    def all_in(self, parts: Parts) -> Iterable[str]:
        return (f"{it}: wager ${self._driver(it).cash}" for it in parts[PLAYER])

    def _cast(self) -> list[str]:
        """Those whom the line names or, if it names nobody, the drivers in the race."""
        named = {
            it.value
            for it in self.heard.of_kind(PLAYER)
            if self.heard.words[it.start] in words_of(it.value) or it.start < 3
        }
        has_both = self.heard.words[0] == "they" or self.heard.words[-1] == "too"
        named.update(self._racers() * has_both)
        everyone = dict.fromkeys([*self._racers(), *self.names()[PLAYER]])
        return [it for it in everyone if it in named] or self._racers()

    def scene(self, parts: Parts) -> Iterator[str]:
        _, text, head = parts["cast"], "".join(parts["text"]), f"scene {', '.join(self._cast())}"
        # A place or a cast that comes alone is no story.
        is_told = not re.fullmatch(r"(?i)(?:at|between|with)(?: [^ ,]+){1,3}", text)
        if (
            self._cast()
            and ":" not in text
            and (is_told or parts["place"])
            and not self.heard.text.endswith("?")
        ):
            yield " ".join([head, *parts["place"]]) + f": {text}" * bool(text)

    def quarrel(self, parts: Parts) -> Iterator[str]:
        """A stake or an action at its end would be lost in the telling."""
        _, cast, text = (parts["cast"], parts["text"]), self._cast(), self.heard.text
        says_more = self.heard.kinds & {"money", "number", "BET", "PINKS"}
        says_more |= self.heard.kinds & ({"RACE"} if not self._racers() else set())
        quarrel = min((it.end for it in self.heard.of_kind("QUARREL")), default=0)
        is_doubted = any(it.start < quarrel + 2 for it in self.heard.of_kind(NEVER))
        if cast[1:] and not (says_more or is_doubted or text.endswith("?")):
            yield f"scene {', '.join(cast)}: {text}"

"""Talk of a race before its first die: the field, the course, the stakes and the scenes."""

from collections.abc import Iterator

from ledger.games.street.features.drafting import next_to_play
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.matcher.names import StreetNames
from ledger.language.numbers import is_money
from ledger.language.phrases import Parts
from ledger.language.tokens import PLAYER
from ledger.model import limits


class LineupTalk(StreetNames):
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

    def repeated(self, parts: Parts) -> Iterator[str]:
        yield "\n".join(parts["card"] * int(parts["times"][0]))

    def course(self, parts: Parts) -> Iterator[str]:
        legs = parts["leg"]
        if set(parts["length"]) <= {str(len(legs))}:
            yield f"course {', '.join(legs)}"

    def played(self, parts: Parts) -> Iterator[str]:
        yield "\n".join(f"{parts[PLAYER][0]}: play {it}" for it in parts["leg"])

    def next_card(self, parts: Parts) -> Iterator[str]:
        assert self.state.race
        return self.played(
            {PLAYER: [self.state.name(next_to_play(self.state.race))], "leg": parts["leg"]}
        )

    def new_course(self, parts: Parts) -> Iterator[str]:
        if not set(parts["cards"]) <= set(self.names()["card"]):
            yield f"course {', '.join(parts['cards'])}"

    def dealt(self, parts: Parts) -> Iterator[str]:
        drivers = len(self._racers())
        usual = [LONE_LEGS] if drivers == 1 else [drivers, drivers * 2]
        for length in [int(it) for it in parts["number"] if it.isdigit()] or usual:
            yield f"course {', '.join('?' * min(length, limits.LEGS + 1))}"

    def whose_stake(self, parts: Parts) -> list[str]:
        (stake,) = parts["stake"]
        return [f"wager {stake} each", *(f"{it}: wager {stake}" for it in self._racers())]

    def staked(self, parts: Parts) -> Iterator[str]:
        stakes = [it for it in (*parts["stake"], *parts["common"]) if it]
        names = parts["who"] or self._racers()
        if sorted(names) == sorted(self._racers()) and all(map(is_money, stakes)):
            yield f"wager {', '.join(stakes)} each"
        elif len(set(names)) == len(names):
            yield "\n".join(f"{it}: wager {self._assets(it, stakes)}" for it in names)

    def pink_slips(self, parts: Parts) -> Iterator[str]:
        return self.staked({"who": parts["who"], "stake": ["car *"], "common": []})

    def matched(self, parts: Parts) -> Iterator[str]:
        assert self.state.race
        for it in self.state.race.entrants.values():
            cash = it.stakes and all(stake.kind == "cash" for stake in it.stakes)
            if cash and [self.state.name(it.player)] != parts[PLAYER]:
                yield f"{parts[PLAYER][0]}: wager {sum(stake.amount for stake in it.stakes)}"

    def told(self, parts: Parts) -> Iterator[str]:
        """The text is all that follows the first dash, so no name in it is taken for the cast."""
        (text,) = parts["text"]
        dash = self.heard.of_kind("DASH")[0]
        if any(it.value == text for it in self.heard.at(dash.end, "text")):
            yield f"{parts['scene'][0]}: {text}"

    def untold(self, parts: Parts) -> list[str]:
        return [] if "DASH" in self.heard.kinds else parts["scene"]

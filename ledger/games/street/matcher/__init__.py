"""What Street's table talk needs to know of the game."""

from collections.abc import Iterator, Sequence
from itertools import product

from ledger.games.street import events as e
from ledger.games.street.matcher.dice import DiceTalk
from ledger.games.street.matcher.garage import GarageTalk
from ledger.games.street.matcher.lineup import LineupTalk
from ledger.language.dice import tokens
from ledger.model.events import DieRolled
from ledger.model.kinds import Event
from ledger.model.state import GameState


class StreetMatcher(GarageTalk, LineupTalk, DiceTalk):
    def completed(self, statements: list[str]) -> Iterator[list[str]]:
        """A `*` is the die that is worth a reroll."""
        if sum(it.startswith("course ") for it in statements) > 1:
            return
        ways = []
        for index, it in enumerate(statements):
            name, _, act = it.partition(": ")
            meant = ["*"]
            if act.startswith("reroll"):
                meant = self._rerolls(name, act, statements[:index])
            elif act.startswith("roll") and act.endswith("8") and "WRECK" in self.heard.kinds:
                meant = [act + " -" * (len(self.state.next_checks()) - len(tokens(act[4:]) or ()))]
            ways.append([it] if meant == ["*"] else [f"{name}: {act}" for act in meant])
        for way in product(*ways):
            yield from super().completed(list(way))

    def facts(self, after: GameState, events: Sequence[Event]) -> Iterator[str]:
        paid = [abs(it.change) for it in events if isinstance(it, e.CashChanged)]
        for amount in (*paid, sum(paid)):
            yield from (f"cash {it}" for it in (amount, f"${amount}", f"${amount:,}"))
        wages = [it.face for it in events if isinstance(it, DieRolled) and it.purpose == "wages"]
        yield from [f"total {sum(wages)}"] * bool(wages)
        if any(isinstance(it, e.SkillChanged) for it in events):
            yield "skill up"
        for it in events:
            if isinstance(it, e.RollHeld):
                eights = sum(die[-1].value == 8 for die in it.roll.dice if die)
                yield from ["damage"] * bool(eights)
                yield from ["wreck"] * (eights >= self.state.race_durability(it.roll.player))
            elif isinstance(it, e.Scored):
                yield f"total {it.points}"
            elif isinstance(it, e.RaceEnded) and it.winner:
                yield f"winner {after.name(it.winner)}"
            elif isinstance(it, e.Damaged | e.Wrecked):
                yield "damage" if isinstance(it, e.Damaged) else "wreck"

"""What Street's table talk needs to know of the game."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from ledger.core.kinds import Event
from ledger.games.street import events as e
from ledger.games.street.listening.dice import DiceTalk
from ledger.games.street.listening.garage import GarageTalk
from ledger.games.street.listening.lineup import LineupTalk
from ledger.games.table.events import DieRolled
from ledger.games.table.state import TableState
from ledger.notation.dice import tokens


class StreetListener(GarageTalk, LineupTalk, DiceTalk):
    def completed(self, statements: list[str]) -> Iterator[list[str]]:
        """A `*` is the one thing that it can be: their only spare, or the die worth a reroll.
        `**` is all of their mods."""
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
            elif act.startswith("tune") and "**" in act:
                meant = self._every_mod(name, act)
            elif re.match(r"(?:tune.* install|sell mod) \*", act):
                spares = self.state.mod_names(dict.fromkeys(self._driver(name).spares))
                removed = re.findall(": tune remove ([^,]+?)(?: from .+)?$", statements[index - 1])
                meant = [act.replace("*", mod) for mod in removed[:index] or spares]
            ways.append([it] if meant == ["*"] else [f"{name}: {act}" for act in meant])
        for way in product(*ways):
            yield from super().completed(list(way))

    def act_in(self, event: Event, player: str) -> str:
        if isinstance(event, e.Worked) and event.player == player:
            return f"work as {self.state.catalog.jobs[event.job].name}"
        return ""

    def facts(self, after: TableState, events: Sequence[Event]) -> Iterator[str]:
        paid = [abs(it.change) for it in events if isinstance(it, e.CashChanged)]
        for amount in (*paid, sum(paid)):
            yield from (f"cash {it}" for it in (amount, f"${amount}", f"${amount:,}"))
        wages = [it.face for it in events if isinstance(it, DieRolled) and it.purpose == "wages"]
        yield from [f"total {sum(wages)}"] * bool(wages)
        yield "skill up" if any(isinstance(it, e.SkillChanged) for it in events) else "lesson lost"
        for it in events:
            if isinstance(it, e.RollHeld):
                eights = sum(die[-1].value == 8 for die in it.roll.dice if die)
                yield from ["damage"] * bool(eights)
                yield from ["wreck"] * (eights >= self.state.race_durability(it.roll.player))
            elif isinstance(it, e.Scored):
                yield f"total {it.points}"
            elif isinstance(it, e.RaceEnded) and it.winner:
                yield from (f"winner {after.name(it.winner)}", "won")
            elif isinstance(it, e.Damaged | e.Wrecked):
                yield "damage" if isinstance(it, e.Damaged) else "wreck"

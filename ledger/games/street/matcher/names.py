"""The names, the moment and the drivers that Street's table talk refers to."""

from collections.abc import Iterable, Mapping

from ledger.games.common.features.players import Pass
from ledger.games.street.content import Card, Job, Mod, Model
from ledger.games.street.features.aftermath import prize_options
from ledger.games.street.features.lineup import OpenRace
from ledger.games.street.features.repairs import Repair
from ledger.games.street.features.wagers import Wager
from ledger.games.street.features.work import Work
from ledger.games.street.state import Driver, StreetState
from ledger.language.matcher import Matcher
from ledger.model.kinds import Command


class StreetNames(Matcher[StreetState]):
    game = "street"

    def names(self) -> dict[str, list[str]]:
        state, catalog = self.state, self.state.catalog
        cars = (state.car_name(car) for it in state.players.values() for car in it.cars.values())
        return super().names() | {
            "mod": [it.name for it in catalog.mods.values()],
            "card": [it.name for it in catalog.cards.values()],
            "model": [it.name for it in catalog.models.values()],
            "job": [it.name for it in catalog.jobs.values()],
            "car": list(dict.fromkeys(cars)),
        }

    def ids(self, kind: str) -> Mapping[str, str]:
        catalog = self.state.catalog
        shelves = {"mod": Mod, "card": Card, "model": Model, "job": Job}
        if kind in shelves:
            return {it.name: it.id for it in catalog.shelf(shelves[kind]).values()}
        return super().ids(kind)

    def act_of(self, command: Command) -> str:
        if isinstance(command, Wager) and all(it.kind == "cash" for it in command.stakes):
            return f"wager {sum(it.amount for it in command.stakes)}"
        acts = {Work: "work", Repair: "repair", Pass: "pass", OpenRace: "race"}
        return acts.get(type(command), "")

    def conditions(self) -> set[str]:
        holds, race = super().conditions(), self.state.open_race
        holds |= {it.kind for it in self.state.debts}
        if "prize" in holds and not prize_options(self.state):
            holds.add("blank-card")
        if self.state.rule("hands") == "on":
            holds.add("hands")
        if race and not race.course and (race.length or race.drafted):
            holds.add("drafting")
        if race:
            holds = holds - {"seats"} | {"racing", race.phase, *["rolling"] * bool(race.course)}
        return holds

    def _driver(self, name: str) -> Driver:
        return self.state.players[self.player(name).id]

    def _racers(self) -> list[str]:
        race = self.state.open_race
        return [self.state.name(it) for it in race.drivers] if race else []

    def _assets(self, name: str, assets: Iterable[str]) -> str:
        """With `their car` and `their job` named."""
        state, driver = self.state, self._driver(name)
        car = state.raced_car(driver.id) if name in self._racers() else driver.current_car
        jobs = [state.catalog.jobs[it].name for it in set(driver.jobs)]
        own = {
            "car *": f"car {state.car_name(car)}" if car else "car",
            "job *": f"job {jobs[0]}" if len(jobs) == 1 else "job",
        }
        return ", ".join(own.get(it, it) for it in assets if it)

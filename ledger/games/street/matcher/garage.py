"""Talk of joining, work, tuning and deals, and of what follows a race."""

from collections.abc import Iterable, Iterator

from ledger.games.street.matcher.names import StreetNames
from ledger.language.phrases import Parts
from ledger.language.tokens import PLAYER


class GarageTalk(StreetNames):
    def dice_wanted(self, name: str, act: str) -> int:
        jobs = (self.state.catalog.jobs[it] for it in self._driver(name).jobs)
        return max((it.dice for it in jobs if act in ("work", f"work as {it.name}")), default=0)

    def round_sum(self, parts: Parts) -> Iterator[str]:
        """Beside a car or a job, it can only be cash."""
        (number,) = parts["number"]
        if number.isdigit() and int(number) % 50 == 0 and {"model", "job"} & self.heard.kinds:
            yield f"cash {number}"

    def plied(self, parts: Parts) -> Iterator[str]:
        return (f"work as {it}" for it in parts["trade"] if it in self.names()["job"])

    def earned(self, parts: Parts) -> Iterator[str]:
        yield f"work ${parts['amount'][0].strip('$ ')}"

    def wage(self, parts: Parts) -> Iterator[str]:
        yield " + ".join([*parts["amount"], f"{parts['wage-dice'][0]} x {parts['pip'][0]}"])

    def comes_with(self, parts: Parts) -> Iterator[str]:
        mods = ", ".join(f"with {it}" for it in parts["stock"])
        yield f"define vehicle {parts['model'][0]}: {mods}"

    def new_car(self, parts: Parts) -> Iterable[str]:
        """Only a capital or a price tells `buys a Skyline` from `buys a drink`."""
        has_price = bool({"money", "number"} & self.heard.kinds)
        named = (
            it for it in parts["new"] if has_price or (it in self.heard.text and not it.islower())
        )
        return (f"buy {it}" for it in named if not self.line(it).of_kind("mod"))

    def tuned(self, parts: Parts) -> Iterator[str]:
        car, joints = parts["which-car"][0], {"install": "on", "swap": "on", "remove": "from"}
        if all(it.split()[0] in joints for it in parts["step"]):
            yield "tune " + ", ".join(f"{it} {joints[it.split()[0]]} {car}" for it in parts["step"])

    def sold_first(self, parts: Parts) -> Iterator[str]:
        yield "\n".join(f"{parts[PLAYER][0]}: {it}" for it in (*parts["sale"], *parts["act"]))

    def traded(self, parts: Parts) -> Iterator[str]:
        (name,), (other, *given) = parts[PLAYER], parts["deal"]
        gives = self._assets(name, [*given, *parts["gives"]])
        gets = self._assets(other, parts["gets"])
        verb, exchange = ("trade", f" for {gets}") if gets else ("give", "")
        yield f"{name}: {verb} {gives} to {other}{exchange}"

    def swapped(self, parts: Parts) -> Iterator[str]:
        cars = {"gives": ["car *"], "gets": ["car *"]}
        return self.traded({PLAYER: parts[PLAYER], "deal": parts["deal"], **cars})

    def won(self, parts: Parts) -> Iterator[str]:
        cards = [it for it in self.state.catalog.cards.values() if it.name in parts["off-card"]]
        if all(not it.mods or parts["mod"][0] in self.state.mod_names(it.mods) for it in cards):
            yield parts["mod"][0]

    def taken(self, parts: Parts) -> Iterator[str]:
        if set(parts["winner"]) <= set(self.owing("take")):
            yield f"take {parts['part'][0]} from {parts[PLAYER][0]}"

    def learner(self, parts: Parts) -> Iterable[str]:
        return (f"{name}: learn {parts['face'][0]}" for name in self.owing("learn"))

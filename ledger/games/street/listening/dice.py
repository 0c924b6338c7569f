"""Talk of a race's dice and rerolls."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ledger.games.street.features.rerolls import ORDINALS, standing_faces
from ledger.games.street.listening.table import AtTheTable
from ledger.notation.dice import is_total, tokens
from ledger.notation.phrases import Parts


class DiceTalk(AtTheTable):
    def condensed(self, statements: list[str]) -> list[str]:
        names, _, acts = zip(*(it.partition(": ") for it in statements), strict=True)
        if names[1:] and set(acts) <= {"race", "races"}:
            return [f"race {', '.join(names)}"]
        race, dice = (
            self.state.open_race,
            {it: act[5:] for it, act in zip(names, acts, strict=True)},
        )
        if race and all(it.startswith("roll ") for it in acts) and names[1:]:
            rolling = [self.state.name(it) for it in race.rolling]
            if sorted(names) == sorted(rolling) and all(map(self._is_one_cars, dice.values())):
                return [f"{race.next_round} {', '.join(dice[it] for it in rolling)}"]
        return statements

    def _is_this_round(self, parts: Parts) -> bool:
        state, race = self.state, self.state.open_race
        assert race
        if race.next_round == "leg":
            names = ["leg", f"leg {race.legs_run + 1}", state.leg_name(race.course[race.legs_run])]
            names += ["leg last"] * (race.legs_run + 1 == len(race.course))
        else:
            names = [race.next_round, "Skill"]
        return all(it in names for it in parts["heading"] if it)

    def _is_one_cars(self, dice: str) -> bool:
        found = tokens(dice) or []
        return len(found) == (1 if any(map(is_total, found)) else len(self.state.next_checks()))

    def headed(self, parts: Parts) -> Iterator[str]:
        own = (f"{name}: roll {parts['dice'][0]}" for name in parts["roller"])
        if self._is_this_round(parts):
            yield "\n".join([*own, *parts["rolled"]])

    def round(self, parts: Parts) -> Iterator[str]:
        """Bare dice are the whole round's, the rest of it, or those of any one car."""
        assert self.state.race
        kind, (dice,) = self.state.race.next_round, parts["dice"]
        left, rolling = self.owing(kind), self.state.race.rolling
        if not self._is_this_round(parts):
            return
        shares = _shared_out(left, tokens(dice) or []) if len(left) < len(rolling) else {}
        if shares and all(map(self._is_one_cars, shares.values())):
            yield "\n".join(f"{name}: roll {it}" for name, it in shares.items())
        elif "BOTH" in self.heard.kinds and self._is_one_cars(dice):
            yield "\n".join(f"{name}: roll {dice}" for name in left)
        elif rolling[1:] and self._is_one_cars(dice) and not (left[1:] and parts["heading"]):
            said = self.pronounced({"pronoun": [it.value for it in self.heard.of_kind("pronoun")]})
            yield from (f"{name}: roll {dice}" for name in said or left)
        else:
            yield f"{kind} {dice}"

    def pronounced(self, parts: Parts) -> list[str]:
        """The one driver in the race whom `he` or `she` can mean, who may be the Stranger."""
        starts = tuple(f"{it}/" for it in parts["pronoun"] if it != "they")
        names = [it for it in self._racers() if f"{self.player(it).pronouns}/".startswith(starts)]
        if starts and not names and len(self._racers()) == 1:
            return ["Stranger"]
        return names if len(names) == 1 else []

    def driving_it(self, parts: Parts) -> list[str]:
        cars = {it: self._assets(it, ["car *"]) for it in self._racers()}
        names = [it for it in cars if cars[it] == f"car {parts['car'][0]}"]
        return names if len(names) == 1 else []

    def numbered_round(self, parts: Parts) -> Iterable[str]:
        """In `leg 1 54 28`, the 1 is no die, as each car's are run together."""
        return self.round(parts) if all(it[1:] for it in parts["dice"][0].split()) else ()

    def rolled_by(self, parts: Parts) -> Iterator[str]:
        names, (dice,) = [*parts["roller"], *parts["more"]], parts["dice"]
        is_shared = "BOTH" in self.heard.kinds and self._is_one_cars(dice)
        shares = dict.fromkeys(names, dice) if is_shared else _shared_out(names, tokens(dice) or [])
        if self._is_this_round(parts) and all(map(self._is_one_cars, shares.values())):
            yield "\n".join(f"{name}: roll {it}" for name, it in shares.items())

    def all_rolled(self, parts: Parts) -> Iterator[str]:
        assert self.state.race
        dice = "?" * len(self.state.next_checks())
        yield "\n".join(f"{it}: roll {dice}" for it in self.owing(self.state.race.next_round))

    def labelled(self, parts: Parts) -> Iterator[str]:
        given, checks = [it.split(" ", 1) for it in parts["labelled"]], self.state.next_checks()
        if sorted(stat for stat, _ in given) == sorted(checks):
            order = (given.pop([stat for stat, _ in given].index(check))[1] for check in checks)
            yield f"{parts['roller'][0]}: roll {' '.join(order)}"

    def one_stat(self, parts: Parts) -> Iterator[str]:
        if set(self.state.next_checks()) == set(parts["stat"]):
            yield f"{parts['roller'][0]}: roll {parts['dice'][0]}"

    def rerolled(self, parts: Parts) -> Iterator[str]:
        """`the 8` is the old face."""
        is_old = any(it.end == len(self.heard.words) - 1 for it in self.heard.of_kind("THE"))
        is_old = is_old and self.heard.words[-2] != "that"
        yield f"reroll {'' if is_old else '*'}{parts['face'][0]}"

    def reroller(self, parts: Parts) -> Iterable[str]:
        drivers = self.state.race.drivers if self.state.race else []
        (act,) = parts["rerolling"]
        old = act.removeprefix("reroll ")[:1].replace("*", "8")
        holding = [it for it in drivers if old in map(str, standing_faces(self.past, it))]
        return (f"{self.state.name(it)}: {act}" for it in holding or drivers)

    def _rerolls(self, name: str, act: str, earlier: list[str]) -> list[str]:
        """A lone number, as in `reroll *2`, is the new face unless it is likelier the old."""
        called = [it.partition(": roll ")[2] for it in earlier if it.startswith(f"{name}: roll ")]
        faces = re.findall("[0-9]", "".join(called)) or [
            str(it) for it in standing_faces(self.past, self._driver(name).id)
        ]
        if "BOTH" in self.heard.kinds and not earlier:
            return []
        if by_stat := re.match(r"reroll \*([a-z]+)", act):
            rolled = list(zip(self._checks_behind(name, bool(called)), faces, strict=False))
            return [
                act.replace(by_stat[0], f"reroll {ORDINALS[faces[:index].count(face)]} {face}")
                for index, (stat, face) in enumerate(rolled)
                if stat == by_stat[1]
            ]
        if lone := re.fullmatch(r"reroll \*(.)", act):
            is_old = lone[1] in faces and (lone[1] == "8" or "8" not in faces)
            act = f"reroll {lone[1]}" if is_old else f"reroll * to {lone[1]}"
        if "*" not in act:
            return [act]
        worst = ["8"] if "8" in faces or not faces else sorted(set(faces) - {"1"}, reverse=True)
        return [act.replace("*", it) for it in worst]

    def _checks_behind(self, name: str, just_called: bool) -> Sequence[str]:
        race = self.state.race
        if race and self.state.open_race and (just_called or self._driver(name).id in race.held):
            return self.state.next_checks()
        is_leg = race and race.legs_run == race.rounds_run - 1 > 0
        return self.state.checks(race.course[race.legs_run - 1]) if race and is_leg else ()


def _shared_out(names: Sequence[str], faces: Sequence[str]) -> dict[str, str]:
    """The same number of dice for each of several people, in order; empty if they do not divide."""
    each, over = divmod(len(faces), len(names))
    if over or len(set(names)) != len(names) or not names[1:]:
        return {}
    return {it: " ".join(faces[n * each : (n + 1) * each]) for n, it in enumerate(names)}

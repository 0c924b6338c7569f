"""Talk of a race's dice and rerolls."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ledger.games.street.features.rerolls import standing_faces
from ledger.games.street.matcher.names import StreetNames
from ledger.language.dice import is_total, tokens
from ledger.language.phrases import Parts


class DiceTalk(StreetNames):
    def condensed(self, statements: list[str]) -> list[str]:
        statements = _with_rerolls_folded(statements)
        names, _, acts = zip(*(it.partition(": ") for it in statements), strict=True)
        if names[1:] and set(acts) <= {"race", "races"}:
            return [f"race {', '.join(names)}"]
        race = self.state.open_race
        dice = {it: act[5:] for it, act in zip(names, acts, strict=True)}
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
            names = [race.next_round]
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
        elif rolling[1:] and self._is_one_cars(dice) and not (left[1:] and parts["heading"]):
            yield from (f"{name}: roll {dice}" for name in left)
        else:
            yield f"{kind} {dice}"

    def numbered_round(self, parts: Parts) -> Iterable[str]:
        """In `leg 1 54 28`, the 1 is no die, as each car's are run together."""
        return self.round(parts) if all(it[1:] for it in parts["dice"][0].split()) else ()

    def unrolled(self, parts: Parts) -> Iterator[str]:
        if (die := parts["die"][0]).endswith("8"):
            yield " ".join([die, *parts["dash"]])

    def labelled(self, parts: Parts) -> Iterator[str]:
        given, checks = [it.split(" ", 1) for it in parts["labelled"]], self.state.next_checks()
        if sorted(stat for stat, _ in given) == sorted(checks):
            order = (given.pop([stat for stat, _ in given].index(check))[1] for check in checks)
            yield f"{parts['roller'][0]}: roll {' '.join(order)}"

    def reroller(self, parts: Parts) -> Iterable[str]:
        drivers = self.state.race.drivers if self.state.race else []
        (act,) = parts["rerolling"]
        old = act.removeprefix("reroll ")[:1].replace("*", "8")
        holding = [it for it in drivers if old in map(str, standing_faces(self.past, it))]
        return (f"{self.state.name(it)}: {act}" for it in holding or drivers)

    def _rerolls(self, name: str, act: str, earlier: list[str]) -> list[str]:
        """With no old face given, it is an 8 or else any die that could be bettered."""
        called = [it.partition(": roll ")[2] for it in earlier if it.startswith(f"{name}: roll ")]
        faces = re.findall("[0-9]", "".join(called)) or [
            str(it) for it in standing_faces(self.past, self._driver(name).id)
        ]
        if "BOTH" in self.heard.kinds and not earlier:
            return []
        if "*" not in act:
            return [act]
        worst = ["8"] if "8" in faces or not faces else sorted(set(faces) - {"1"}, reverse=True)
        return [act.replace("*", it) for it in worst]


def _with_rerolls_folded(statements: list[str]) -> list[str]:
    """A reroll that is called with its dice is part of the same roll."""
    folded: list[str] = []
    for line in statements:
        name, _, act = line.partition(": ")
        reroll = re.fullmatch(r"reroll ([1-8]) to ([1-8])", act)
        roll = folded[-1].removeprefix(f"{name}: roll ") if folded else ""
        dice = tokens(roll) or []
        places = [n for n, die in enumerate(dice) if reroll and die[-1] == reroll[1]]
        if reroll and len(places) == 1 and not any(map(is_total, dice)):
            dice[places[0]] += f"r{reroll[2]}"
            folded[-1] = f"{name}: roll {' '.join(dice)}"
        else:
            folded.append(line)
    return folded


def _shared_out(names: Sequence[str], faces: Sequence[str]) -> dict[str, str]:
    """The same number of dice for each of several people, in order; empty if they do not divide."""
    each, over = divmod(len(faces), len(names))
    if over or len(set(names)) != len(names) or not names[1:]:
        return {}
    return {it: " ".join(faces[n * each : (n + 1) * each]) for n, it in enumerate(names)}

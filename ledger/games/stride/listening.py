"""What Stride's table talk needs to know of the game."""

from collections.abc import Iterator, Mapping
from itertools import combinations, permutations

from ledger.games.stride.cards import RANKS, RED_CARDS, SUITS, effect
from ledger.games.stride.content import STATS
from ledger.games.stride.state import StrideState
from ledger.games.table.listening import Listener, shared_out
from ledger.notation.phrases import Function, Parts
from ledger.notation.pieces import PLAYER
from ledger.notation.text import fold


class StrideListener(Listener[StrideState]):
    game = "stride"

    def names(self) -> dict[str, list[str]]:
        card, fixture = self.state.event, self.state.fixture
        return super().names() | {
            "code": [rank + suit for rank in RANKS for suit in SUITS],
            "occasion": [it for it in (card.title, card.guest) if it and card.offer],
            "title": list(dict.fromkeys(it.title for it in RED_CARDS.values())),
            "fixture": [fixture.name] if fixture else [],
        }

    def conditions(self) -> set[str]:
        card = self.state.event
        return super().conditions() | {card.offer, *fold(card.title).split()[-1:]}

    def functions(self) -> dict[str, Function]:
        return super().functions() | {
            "all-bonded": self.all_bonded,
            "one-place": self.one_place,
            "titled": self.titled,
            "attended": self.attended,
            "bonded": self.bonded,
            "checks": self.checks,
            "dice-each": self.dice_each,
            "named-dice": self.named_dice,
            "raced": self.raced,
            "regarded": self.regarded,
            "together": self.together,
        }

    def joins(self, parts: Parts) -> Iterator[str]:
        for line in super().joins(parts):
            given = " ".join(parts["detail"])
            yield line.replace(", 3s", "".join(f", {it} 3" for it in STATS if it not in given))

    def one_place(self, parts: Parts) -> Iterator[str]:
        if parts["facility"] == parts["stat"]:
            yield f"train {parts['stat'][0]}"

    def titled(self, parts: Parts) -> Iterator[str]:
        (code,) = parts["drawn"]
        if all(it == effect(code).title for it in parts["title"]):
            yield code

    def all_bonded(self, parts: Parts) -> Iterator[str]:
        everyone = [self.state.name(it) for it in self.state.present()]
        return self.bonded({PLAYER: everyone, "other": [], "regard": []})

    def raced(self, parts: Parts) -> Iterator[str]:
        yield _race(" ".join(parts["face"]))

    def checks(self, parts: Parts) -> Iterator[str]:
        dice = dict(it.split() for it in parts["checked"])
        if len(dice) == len(parts["checked"]) == len(STATS):
            yield _race(" ".join(dice[stat] for stat in STATS))

    def attended(self, parts: Parts) -> Iterator[str]:
        yield f"{self._attend()} {parts['dice'][0]}"

    def _attend(self) -> str:
        is_free = self.state.event.offer == "snack" and self.state.rule("snacks") == "free"
        return "snack" if is_free else "attend"

    def dice_each(self, parts: Parts) -> Iterator[str]:
        yield self._each(parts, shared_out(parts["who"], [*parts["face"], *parts["more"]]))

    def named_dice(self, parts: Parts) -> Iterator[str]:
        names, dice = parts["rolls"][::2], parts["rolls"][1::2]
        if sorted(names) == sorted([*parts["who"], *parts["other"]]):
            yield self._each(parts, dict(zip(names, dice, strict=True)))

    def _each(self, parts: Parts, shares: Mapping[str, str]) -> str:
        verb = "".join(parts["training"]) or self._attend()
        return "\n".join(
            f"{name}: {_race(dice) if parts['racing'] else f'{verb} {dice}'}"
            for name, dice in shares.items()
        )

    def together(self, parts: Parts) -> Iterator[str]:
        (act,) = parts["keeping"]
        if act in ("rest", "attend"):
            yield "\n".join(
                f"{it}: {act}" for it in dict.fromkeys([*parts["who"], *parts["other"]])
            )

    def bonded(self, parts: Parts) -> Iterator[str]:
        first, others = parts[PLAYER], parts["other"]
        pairs = [(first[0], it) for it in others] or list(combinations(first, 2))
        views = [
            _sees(one, other, regard)
            for regard in parts["regard"]
            for pair in pairs
            for one, other in permutations(pair)
        ]
        yield "\n".join([*(f"bond {one}, {other}" for one, other in pairs), *views])

    def regarded(self, parts: Parts) -> Iterator[str]:
        yield _sees(parts[PLAYER][0], parts["other"][0], parts["regard"][0])


def _race(dice: str) -> str:
    """One short number is the score."""
    return f"race ={dice}" if dice.isdigit() and len(dice) < 3 else f"race {dice}".strip()


def _sees(name: str, other: str, regard: str) -> str:
    return f"{name}: sees {other} as {regard.replace('_', ' ')}"

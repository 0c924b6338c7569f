"""What Stride's table talk needs to know of the game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

from ledger.games.common.features.players import Pass
from ledger.games.stride import events as e
from ledger.games.stride.cards import RANKS, RED_CARDS, SUITS, effect
from ledger.games.stride.content import DATES, PRESEASON_TURNS, STATS
from ledger.games.stride.features.actions import Go
from ledger.games.stride.features.bonds import has_bond
from ledger.games.stride.features.common import move_at
from ledger.games.stride.features.racing import score_run
from ledger.games.stride.features.resolution import bond_bonus, training_gain
from ledger.games.stride.state import StrideState, pair
from ledger.language.matcher import Matcher, NamesByKind
from ledger.language.phrases import Parts
from ledger.language.text import fold
from ledger.language.tokens import COLOUR, FILLER, PLAYER
from ledger.model.kinds import Command, Event
from ledger.model.state import GameState


class StrideMatcher(Matcher[StrideState]):
    game = "stride"

    def names(self) -> dict[str, list[str]]:
        card, fixture = self.state.event, self.state.fixture
        return super().names() | {
            "code": [rank + suit for rank in RANKS for suit in SUITS],
            "occasion": [it for it in (card.title, card.guest) if it and card.offer],
            "title": list(dict.fromkeys(it.title for it in RED_CARDS.values())),
            "fixture": [fixture.name, fixture.grade, fixture.distance] if fixture else [],
        }

    def asked_about(self) -> NamesByKind:
        meetings = tuple(dict.fromkeys(it.name for it in self.state.calendar))
        return ("meeting", meetings), ("date", tuple(DATES))

    def ids(self, kind: str) -> Mapping[str, str]:
        if kind == "date":
            return {it: str(turn) for turn, it in enumerate(DATES, PRESEASON_TURNS + 1)}
        known = {"stat": STATS, "code": self.names()["code"]}.get(kind)
        return {it: it for it in known} if known else super().ids(kind)

    def act_of(self, command: Command) -> str:
        if isinstance(command, Go):
            return _act(command.plan)
        return "pass" if isinstance(command, Pass) else ""

    def conditions(self) -> set[str]:
        card = self.state.event
        holds = super().conditions() | {card.offer, *fold(card.title).split()[-1:]}
        return holds | {"tokens"} if self.state.tokens else holds

    def completed(self, statements: list[str]) -> Iterator[list[str]]:
        """Nobody acts twice. A view of someone brings a bond with it."""
        acts = (
            re.match("(?!note )([^:]+): (?:train|race|rest|attend|pass)", it) for it in statements
        )
        actors = [
            it[1] for it in acts if it and not self.state.players[self.player(it[1]).id].catch_up
        ]
        if len(set(actors)) < len(actors):
            return iter(())
        if sum(it.startswith("card ") for it in statements) > 1:
            return iter(())
        bonds = [it[5:].split(", ") for it in statements if it.startswith("bond ")]
        for found in filter(None, (re.match(r"(.+): sees ([^*]+?) as ", it) for it in statements)):
            names = [found[1], found[2]]
            if sorted(names) not in map(sorted, bonds) and not self._are_bonded(*names):
                statements, bonds = [f"bond {', '.join(names)}", *statements], [*bonds, names]
        return map(self._as_tokens, super().completed(statements))

    def _as_tokens(self, statements: list[str]) -> list[str]:
        """Before the card, a place with no dice is where the racer's token goes."""
        if (
            self.state.preseason
            or self.state.card
            or any(it.startswith("card ") for it in statements)
        ):
            return statements
        places = "|".join(STATS)
        return [re.sub(rf": (?:train ({places})|(race))$", r": go \1\2", it) for it in statements]

    def at_token(self, parts: Parts) -> Iterator[str]:
        (name,), faces = parts[PLAYER], " ".join(parts["dice"]).split()
        player = self.player(name).id
        if (place := self.state.tokens.get(player)) and not self.state.has_line(player):
            yield self.with_dice(f"{name}: {_act(move_at(place))}", faces)

    def at_any_token(self, parts: Parts) -> Iterator[str]:
        """For each racer who owes just so many dice."""
        count = len("".join(parts["dice"]).replace(" ", ""))
        for owed in (it for it in self.owed if it.player and len(it.dice) == count):
            name = self.state.name(owed.player or "")
            yield from self.at_token({PLAYER: [name], "dice": parts["dice"]})

    def _are_bonded(self, one: str, other: str) -> bool:
        known = self.names()[PLAYER]
        return not {one, other} <= set(known) or has_bond(
            self.state, pair(self.player(one).id, self.player(other).id)
        )

    def dice_wanted(self, name: str, act: str) -> int:
        card = self.state.event
        wanted = {"race": len(STATS), "rest": card.rest == "d3", self._attend(): bool(card.die)}
        return (wanted | {f"train {it}": 2 for it in STATS}).get(act, 0)

    def with_dice(self, statement: str, faces: Sequence[str]) -> str:
        name, _, act = statement.partition(": ")
        dice = " ".join(faces)
        return f"{name}: {_race(dice) if act == 'race' else f'{act} {dice}'}"

    def facts(self, after: GameState, events: Sequence[Event]) -> Iterator[str]:
        assert isinstance(after, StrideState)
        for it in events:
            if isinstance(it, e.Declared):
                yield from self._foreseen(after, it.player, it.plan)

    def _foreseen(self, state: StrideState, player: str, plan: e.Move) -> Iterator[str]:
        """What the plan comes to, though the turn may not have resolved yet."""
        card, stat, gain = state.event, plan.stat, None
        if plan.action == "race" and state.fixture:
            run = score_run(self.state.players[player], plan, state.weights(state.fixture))
            yield f"total {run.score}"
            yield from ["wins"] * (run.score >= state.needed(state.fixture))
        elif plan.action == "train" and stat:
            roll = plan.total or sum(it.value for it in plan.dice)
            bonus = bond_bonus(state, player, stat)
            yield from (f"total {roll}", f"total {roll + bonus}", *["bond"] * bool(bonus))
            gain = training_gain(roll + bonus)
        elif plan.action == "attend":
            stat = "stamina" if card.offer == "snack" else stat or card.stat
            gain = {"lesson": 2, "snack": 2, "choice": 1, "blackout": 1}.get(card.offer)
        yield from (f"gain {gain}", f"gain {gain} {stat}")

    def stated(self, parts: Parts) -> Iterator[str]:
        yield f"{parts['stat'][0]} {parts['total'][0].lstrip('= ')}"

    def four_digits(self, parts: Parts) -> Iterator[str]:
        if len(digits := parts["number"][0]) == len(STATS):
            yield ", ".join(map(" ".join, zip(STATS, digits, strict=True)))

    def one_place(self, parts: Parts) -> Iterator[str]:
        if parts["facility"] == parts["stat"]:
            yield f"train {parts['stat'][0]}"

    def titled(self, parts: Parts) -> Iterator[str]:
        (code,) = parts["drawn"]
        if all(it == effect(code).title for it in parts["title"]):
            yield code

    def with_everyone(self, parts: Parts) -> Iterator[str]:
        others = [it for it in map(self.state.name, self.state.present()) if [it] != parts[PLAYER]]
        return self.bonded({PLAYER: parts[PLAYER], "other": others, "regard": []})

    def ready(self, parts: Parts) -> Iterator[str]:
        return (f"{it}: ready" for it in self.owing("train"))

    def raced(self, parts: Parts) -> Iterator[str]:
        yield _race(" ".join(parts["dice"]))

    def checks(self, parts: Parts) -> Iterator[str]:
        dice = dict(it.split() for it in parts["checked"])
        if len(dice) == len(parts["checked"]) == len(STATS):
            yield _race(" ".join(dice[stat] for stat in STATS))

    def attended(self, parts: Parts) -> Iterator[str]:
        """The stat that a lesson or a contest is about is no choice."""
        chosen = [it for it in parts["choice"] if it != self.state.event.stat]
        yield " ".join([self._attend(), *chosen, *parts["dice"]])

    def _attend(self) -> str:
        return "snack" if self.state.free_snacks else "attend"

    def all_go(self, parts: Parts) -> Iterator[str]:
        if self.state.event.offer:
            yield "\n".join(f"{it}: {self._attend()}" for it in self._waiting)

    def copied(self, parts: Parts) -> Iterator[str]:
        """Training beside someone who has already chosen the same."""
        (name,), (whom,), (act,) = parts[PLAYER], parts["whom"], parts["training"]
        plan = self.state.plans.get(self.player(whom).id)
        if plan and _act(plan) == act and whom != name:
            yield " ".join([f"{name}: {act}", *parts["dice"]])

    def seen(self, parts: Parts) -> Iterator[str]:
        """In their own words, which run to the end of the line."""
        (text,) = parts["text"]
        heard = self.line(text)
        says_more = PLAYER in heard.kinds or {"THEY", "regard"} <= heard.kinds
        if not (says_more or heard.is_only("regard", FILLER, COLOUR)):
            yield _sees(parts[PLAYER][0], parts["other"][0], text)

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


def _act(plan: e.Move) -> str:
    return " ".join(filter(None, (plan.action, plan.stat)))


def _race(dice: str) -> str:
    """One short number is the score."""
    return f"race ={dice}" if dice.isdigit() and len(dice) < 3 else f"race {dice}".strip()


def _sees(name: str, other: str, regard: str) -> str:
    return f"{name}: sees {other} as {regard}"

"""Reading a race's dice, and binding each to its car."""

import re
from collections.abc import Iterator

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, grammar
from ledger.games.street.rules.racing import D8, race_expecting
from ledger.games.street.spelling import ORDINALS
from ledger.games.street.state import STRANGER
from ledger.notation import dice
from ledger.notation.names import Names
from ledger.notation.text import fold, unreadable
from ledger.words import counted, listed

Shares = dict[str, list[str]]
_REROLL = re.compile(
    rf"(?:(?:the|an?) )?(?:({'|'.join(ORDINALS)}) )?"
    r"([0-9]) ?(?:to|into|r|->|→| ) ?(?:an? )?(\?[0-9]?|[0-9])"
    r"(?:,? (?:then|and) (.+))?"
)


@grammar.table("start", "start 1 2")
def read_start(scope: StreetScope, text: str) -> c.Roll:
    return _read_roll(scope, "start", text)


@grammar.table("leg", "leg 61 28")
def read_leg(scope: StreetScope, text: str) -> c.Roll:
    return _read_roll(scope, "leg", text)


@grammar.table("tiebreak", "tiebreak 3 1")
def read_tiebreak(scope: StreetScope, text: str) -> c.Roll:
    return _read_roll(scope, "tiebreak", text)


def _read_roll(scope: StreetScope, kind: c.RoundKind, text: str) -> c.Roll:
    tokens = dice.tokens(text)
    for token in tokens or ():  # A 9 is wrong whatever the state of the race, so say that first.
        if not dice.is_total(token):
            dice.read_die(token, D8, lambda sides: sides)
    rolling = race_expecting(scope.state, kind).rolling
    each = len(scope.state.next_checks())
    if tokens == ["?"]:
        tokens = ["?"] * each * len(rolling)
    shares = _in_order(tokens, rolling, each) if tokens is not None else None
    shares = shares or _by_name(scope, kind, text, rolling, each, tokens)
    return c.Roll(kind, tuple(_car_roll(scope, player, shares[player]) for player in rolling))


def _car_roll(scope: StreetScope, player: str, tokens: list[str]) -> c.CarRoll:
    if dice.is_total(tokens[0]):
        return c.CarRoll(player, total=dice.read_total(tokens[0]))
    return c.CarRoll(player, tuple(dice.read_die(token, D8, scope.roll) for token in tokens))


def _is_one_share(tokens: list[str] | None, each: int) -> bool:
    totals = sum(map(dice.is_total, tokens or ()))
    return tokens is not None and (len(tokens), totals) in ((1, 1), (each, 0))


def _in_order(tokens: list[str], rolling: list[str], each: int) -> Shares | None:
    shares = {}
    for player in rolling:
        size = 1 if tokens and dice.is_total(tokens[0]) else each
        shares[player], tokens = tokens[:size], tokens[size:]
        if not _is_one_share(shares[player], each):
            return None
    return None if tokens else shares


def _by_name(
    scope: StreetScope,
    kind: c.RoundKind,
    text: str,
    rolling: list[str],
    each: int,
    tokens: list[str] | None,
) -> Shares:
    state = scope.state
    everyone = [*state.players, *([STRANGER] if STRANGER in rolling else [])]
    names = Names("driver", ((state.name(player), player) for player in everyone), likely=rolling)
    failures: list[Refusal] = []
    words = text.replace(",", " ").replace(":", " ").split()
    readings = sorted(_named_readings(words, names, rolling, each, failures), key=lambda it: -it[0])
    if len(readings) > 1 and readings[0][0] == readings[1][0] and readings[0][1] != readings[1][1]:
        both = [
            ", ".join(f"{state.name(who)} {''.join(it)}" for who, it in shares.items())
            for _, shares in readings[:2]
        ]
        raise Refusal(
            "ambiguous",
            f"This reads as “{both[0]}” or “{both[1]}”.",
            "Type the dice without names.",
        )
    if readings:
        return readings[0][1]
    if failures and tokens is None and not dice.tokens(words[0]):
        raise failures[0]
    given = f", and the line has {len(tokens)}" if tokens is not None else ""
    example = " ".join("3612"[:each] for _ in rolling)
    wrong_anyway = race_expecting(state, kind).is_fixed or (
        tokens and len(tokens) % each and not any(map(dice.is_total, tokens))
    )
    refusal_type = dice.Miscount if wrong_anyway else Refusal
    each_of = "each of " if len(rolling) > 1 else ""
    raise refusal_type(
        "dice-count",
        f"This roll is {counted(each, 'die', 'dice')} ({', '.join(state.next_checks())}) "
        f"for {each_of}{listed(map(state.name, rolling))}{given}.",
        f"For example: {kind} {example}. A die after a wreck can be a -.",
    )


def _named_readings(
    words: list[str], names: Names[str], left: list[str], each: int, failures: list[Refusal]
) -> Iterator[tuple[int, Shares]]:
    """Each way to read the words as a name and its dice, over and over, with its exact words."""
    if not words or not left:
        if not words and not left:
            yield 0, {}
        return
    for cut in range(1, len(words)):
        ends = range(cut + 1, min(cut + each + 1, len(words)) + 1)
        runs = [(end, dice.tokens(" ".join(words[cut:end]))) for end in ends]
        runs = [(end, run) for end, run in runs if _is_one_share(run, each)]
        if not runs:
            continue
        try:
            found = names(" ".join(words[:cut]))
        except Refusal as refusal:
            if not any(dice.tokens(word) for word in words[:cut]):
                failures.append(refusal)
            return
        if found.value not in left:
            continue
        others = [player for player in left if player != found.value]
        for end, run in runs:
            for exact, shares in _named_readings(words[end:], names, others, each, failures):
                yield exact + found.exact, {found.value: run or [], **shares}


@grammar.player("reroll", "NAME: reroll 8 to 3")
def read_reroll(scope: StreetScope, player: str, text: str) -> c.LateReroll:
    found = _REROLL.fullmatch(fold(text))
    then = dice.tokens(found[4] or "") if found else None
    if not found or then is None:
        raise unreadable("A reroll names the old face and the new one.", "Juniper: reroll 8 to 3")
    return c.LateReroll(
        player,
        dice.read_face(found[2], D8, scope.roll).value,
        dice.read_face(found[3], D8, scope.roll),
        tuple(dice.read_die(token, D8, scope.roll) for token in then),
        ORDINALS.index(found[1]) if found[1] else None,
    )

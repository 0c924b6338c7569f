"""A race's rounds: the start roll, the legs and tiebreaks."""

from collections.abc import Collection, Iterable, Iterator

from ledger.games.common.rulebook import joined
from ledger.games.common.rules import best
from ledger.games.street import events as e
from ledger.games.street.events import CarRoll, RoundKind
from ledger.games.street.features.aftermath import finish
from ledger.games.street.features.checks import D8, leave_unused, roll_car
from ledger.games.street.features.common import open_race
from ledger.games.street.features.lineup import line_up
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.language import dice
from ledger.language.names import Names
from ledger.model.errors import Refusal
from ledger.model.kinds import Command
from ledger.model.words import counted, listed

Shares = dict[str, list[str]]


class Roll(Command, frozen=True, tag="roll/1"):
    kind: RoundKind
    rolls: tuple[CarRoll, ...]


class RollAfresh(Roll, frozen=True, tag="roll-afresh/1"):
    """Typed over held rolls, which it replaces. A correction cannot make a plain one do that."""


STORED = (Roll, RollAfresh)


@grammar.table("start", "start 1 2")
def read_start(scope: StreetScope, text: str) -> Roll:
    return _read_roll(scope, "start", text)


@grammar.table("leg", "leg 61 28")
def read_leg(scope: StreetScope, text: str) -> Roll:
    return _read_roll(scope, "leg", text)


@grammar.table("tiebreak", "tiebreak 3 1")
def read_tiebreak(scope: StreetScope, text: str) -> Roll:
    return _read_roll(scope, "tiebreak", text)


def _read_roll(scope: StreetScope, kind: RoundKind, text: str) -> Roll:
    tokens = dice.tokens(text)
    for token in tokens or ():  # A 9 is wrong whatever the state of the race, so say that first.
        if not dice.is_total(token):
            dice.read_die(token, D8, lambda sides: sides)
    race = race_expecting(scope.state, kind)
    rolling, each = race.rolling, len(scope.state.next_checks())
    if tokens == ["?"]:
        tokens = ["?"] * each * len(rolling)
    shares = _in_order(tokens, rolling, each) if tokens is not None else None
    shares = shares or _by_name(scope, kind, text, rolling, each, tokens)
    command = RollAfresh if race.held else Roll
    return command(kind, tuple(read_car(scope, player, shares[player]) for player in rolling))


def read_car(scope: StreetScope, player: str, tokens: list[str]) -> CarRoll:
    if dice.is_total(tokens[0]):
        return CarRoll(player, total=dice.read_total(tokens[0]))
    return CarRoll(player, tuple(dice.read_die(token, D8, scope.roll) for token in tokens))


def is_one_share(tokens: list[str] | None, each: int) -> bool:
    totals = sum(map(dice.is_total, tokens or ()))
    return tokens is not None and (len(tokens), totals) in ((1, 1), (each, 0))


def _in_order(tokens: list[str], rolling: list[str], each: int) -> Shares | None:
    shares = {}
    for player in rolling:
        size = 1 if tokens and dice.is_total(tokens[0]) else each
        shares[player], tokens = tokens[:size], tokens[size:]
        if not is_one_share(shares[player], each):
            return None
    return None if tokens else shares


def _by_name(
    scope: StreetScope,
    kind: RoundKind,
    text: str,
    rolling: list[str],
    each: int,
    tokens: list[str] | None,
) -> Shares:
    state = scope.state
    stranger = [("Stranger", STRANGER)] if STRANGER in rolling else []
    names = Names("driver", [*state.callings(), *stranger], likely=rolling)
    failures: list[Refusal] = []
    words = text.replace(",", " ").replace(":", " ").split()
    readings = sorted(_named_readings(words, names, rolling, each, failures), key=lambda it: -it[0])
    if len(readings) > 1 and readings[0][0] == readings[1][0] and readings[0][1] != readings[1][1]:
        both = [
            ", ".join(f"{state.name(who)} {''.join(it)}" for who, it in shares.items())
            for _, shares in readings[:2]
        ]
        message = f"This reads as “{both[0]}” or “{both[1]}”."
        raise Refusal("ambiguous", message, "Type the dice without names.")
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
        runs = [(end, run) for end, run in runs if is_one_share(run, each)]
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


def race_expecting(state: StreetState, kind: RoundKind) -> LiveRace:
    race = open_race(state)
    if race.next_round != kind:
        owed = {
            "start": "The race has not started: it needs the start roll, one Skill die per car.",
            "leg": f"The race is under way, and leg {race.legs_run + 1} is next.",
            "tiebreak": f"The legs are run, and {listed(map(state.name, race.level))} are level.",
        }
        raise Refusal("wrong-round", owed[race.next_round], f"Type: {race.next_round} DICE")
    return race


@decide.on(Roll, RollAfresh)
def roll(draft: StreetDraft, command: Roll) -> None:
    state, kind = draft.state, command.kind
    rolls = {it.player: it for it in command.rolls}
    if state.race and state.race.phase == "over" and set(rolls) <= out_of(state.race):
        # Only after a correction: these cars are now out, and their dice stay, unused.
        for it in command.rolls:
            leave_unused(draft, it.player, kind, it.dice)
        return
    race = race_expecting(state, kind)
    if race.held and not isinstance(command, RollAfresh):
        _require_rolls(state, race, race.held)
    run_round(draft, race, rolls)


def run_round(
    draft: StreetDraft, race: LiveRace, rolls: dict[str, CarRoll], judged: bool = False
) -> None:
    state, kind, rolling = draft.state, race.next_round, race.rolling
    _require_rolls(state, race, rolls)
    if race.phase == "setup":
        line_up(draft, race)
    draft.emit(e.RoundBegun(kind))
    checks = state.next_checks()
    results = {}
    for player in race.entrants:
        if player in rolling:
            results[player] = roll_car(draft, race, kind, rolls[player], checks, judged)
        elif player in rolls:
            leave_unused(draft, player, kind, rolls[player].dice)
    draft.emit(e.RoundRun(kind))
    if kind == "tiebreak":
        _break_tie(draft, race, results, rolls)
        return
    if len(leaders := race.leaders) > 1:
        draft.emit(e.DeadHeat(tuple(leaders)))
    if not leaders or race.legs_run == len(race.course):
        settle(draft, race, leaders)


def out_of(race: LiveRace) -> set[str]:
    return set(race.entrants) - set(race.running)


def _require_rolls(state: StreetState, race: LiveRace, rolls: dict[str, CarRoll]) -> None:
    if not set(rolls) <= set(race.rolling) | out_of(race):
        message = (
            f"The line has dice for someone else than {listed(map(state.name, race.rolling))}."
        )
        raise Refusal("missing-die", message, "Enter the roll again.")
    if missing := [state.name(player) for player in race.rolling if player not in rolls]:
        raise Refusal(
            "missing-die", f"There are no dice for {listed(missing)}.", "Enter the roll again."
        )


def lowest_die_decides(skills: Collection[int]) -> bool:
    """In a tiebreak among cars that survived the roll, of which none can score."""
    return len(skills) > 1 and max(skills) <= 1


def require_faces(state: StreetState, cars: Iterable[str], rolls: Iterable[CarRoll]) -> bool:
    """Whether the lowest die decides among these cars, in which case a total will not do."""
    by_die = lowest_die_decides([state.race_stat(player, "skill") for player in cars])
    if by_die and any(it.total for it in rolls):
        message = "With Skill 1 or less the lowest die wins, and a total does not show it."
        raise Refusal("missing-die", message, "Type the dice themselves.")
    return by_die


def _break_tie(
    draft: StreetDraft, race: LiveRace, results: dict[str, int], rolls: dict[str, CarRoll]
) -> None:
    rest = {player: result for player, result in results.items() if player in race.running}
    if require_faces(draft.state, rest, (rolls[player] for player in rest)):
        rest = {player: -rolls[player].dice[0][-1].value for player in rest}
    settle(draft, race, best(rest) or race.leaders)


def settle(draft: StreetDraft, race: LiveRace, leaders: list[str]) -> None:
    if len(leaders) > 1:
        draft.emit(e.TiebreakOwed(tuple(leaders)))
    else:
        finish(draft, race, leaders[0] if leaders else None)


@spell.on(Roll, RollAfresh)
def spell_roll(state: StreetState, command: Roll) -> str:
    """Dice that a correction has left unused are not written, so the line may be empty."""
    rolls = {it.player: it for it in command.rolls}
    cars = [rolls[player] for player in (state.open_race.rolling if state.open_race else ())]
    return joined(command.kind, *map(str, cars)) if cars else ""

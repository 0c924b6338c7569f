"""One car's dice, held until the last car of the round is in."""

from ledger.games.street import events as e
from ledger.games.street.events import CarRoll, RoundKind
from ledger.games.street.features import rolls
from ledger.games.street.features.checks import D8, leave_unused, try_car
from ledger.games.street.features.common import open_race
from ledger.games.street.features.lineup import line_up, require_course
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.language import dice
from ledger.language.names import Names
from ledger.model.errors import Refusal, dice_gap
from ledger.model.kinds import Command
from ledger.model.owed import OwedDie
from ledger.model.words import counted, listed


class RollOne(Command, frozen=True, tag="roll-one/1"):
    """`round` counts from 0, the start. With `last`, it keeps a correction from shifting dice."""

    player: str
    kind: RoundKind
    round: int
    roll: CarRoll
    last: bool = False


STORED = (RollOne,)


def _rollers(scope: StreetScope) -> Names[str]:
    state, race = scope.state, scope.state.open_race
    if not race or STRANGER not in race.entrants:
        return scope.players
    return Names("driver", [*state.callings(), ("Stranger", STRANGER)], likely=race.to_roll)


@grammar.player("roll", "NAME: roll 28", cast=_rollers)
def read_roll(scope: StreetScope, player: str, text: str) -> RollOne:
    state, race = scope.state, open_race(scope.state)
    require_course(race)
    _require_owed(state, race, player)
    checks, tokens = state.next_checks(), dice.tokens(text)
    if tokens == ["?"]:
        tokens *= len(checks)
    if not tokens or not rolls.is_one_share(tokens, len(checks)):
        name = state.name(player)
        size = (
            f"This roll is {counted(len(checks), 'die', 'dice')} ({', '.join(checks)}) for {name}."
        )
        rest = tuple(OwedDie(D8, it) for it in checks[len(tokens or ()) :])
        question = f"{size} After the {text}?" if text else f"{size} Which?"
        gap = dice_gap(question, f"{name}: roll {text}", rest, player)
        raise (dice.Miscount if race.is_fixed else Refusal)(
            "dice-count",
            size,
            f"For example: {name}: roll {'3612'[: len(checks)]}. A die after a wreck can be a -.",
        ).asking(gap if rest and tokens is not None else None)
    return owed_roll(race, rolls.read_car(scope, player, tokens))


def owed_roll(race: LiveRace, roll: CarRoll) -> RollOne:
    return RollOne(
        roll.player, race.next_round, race.rounds_run, roll, race.to_roll == [roll.player]
    )


def _require_owed(state: StreetState, race: LiveRace, player: str) -> None:
    if player in race.to_roll:
        return
    name, waiting = state.name(player), f"Still to roll: {listed(map(state.name, race.to_roll))}."
    if player not in race.rolling:
        raise Refusal("not-racing", f"{name} has no roll in {race.round_name}.", waiting)
    message = f"{name} has already rolled {race.held[player]} in {race.round_name}."
    hint = f"To change it, use `reroll`, `undo` or `amend`. {waiting}"
    raise Refusal("already-rolled", message, hint)


@decide.on(RollOne)
def roll_one(draft: StreetDraft, command: RollOne) -> None:
    state, player = draft.state, command.player
    # Only after a correction: the car is now out, and its dice stay, unused.
    out = state.race and player in rolls.out_of(state.race)
    if out and (not state.open_race or command.round < state.open_race.rounds_run):
        leave_unused(draft, player, command.kind, command.roll.dice)
        return
    race = open_race(state)
    if (command.kind, command.round) != (race.next_round, race.rounds_run):
        message = f"These dice are for another round, and the race is at {race.round_name}."
        raise Refusal("wrong-round", message, "Each round needs a roll for every car.")
    if player not in race.entrants:
        raise Refusal("not-racing", "These dice are for a car that is not racing.", "Drop them.")
    if race.phase == "setup":
        line_up(draft, race)
    if not out:
        _require_owed(state, race, player)
        try_car(draft, command.roll)
    if race.phase == "tiebreak" and command.roll.total:
        rolls.require_faces(state, race.rolling, [command.roll])
    draft.emit(e.RollHeld(command.roll))
    if command.last or not race.to_roll:
        rolls.run_round(draft, race, dict(race.held), judged=True)


@spell.on(RollOne)
def spell_roll(state: StreetState, command: RollOne) -> str:
    """Dice that a correction has left unused are not written."""
    counts = state.open_race and command.player in state.open_race.rolling
    return f"{state.name(command.player)}: roll {command.roll}" if counts else ""

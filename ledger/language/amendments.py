"""Corrections in plain words: `oops marcus rolled 4 2`, `tom worked last turn, rolled 3`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ledger.language import dice, fields, lines, places
from ledger.language.dice import Face
from ledger.language.game import Past
from ledger.language.intents import Correct, Place, Record, Request, Statement
from ledger.language.phrases import Parts
from ledger.language.reader import LineReader
from ledger.language.tokens import PLAYER
from ledger.model.entries import Step
from ledger.model.errors import Refusal
from ledger.model.events import DieRolled, PackLoaded, TotalClaimed, TurnStarted

# How far back a correction that names no place may reach, in entries.
_RECENT, _FURTHEST_FORGOTTEN = 12, 30


class StoredDie(NamedTuple):
    face: Face
    sides: int
    stat: str


def in_words(reader: LineReader, past: Past, text: str) -> Correct | Record | None:
    """None unless it says outright that something recorded is wrong or missing."""
    if not (aside := reader.matcher.regrets(text)):
        return None
    place = places.named(aside.when, reader.matcher.ids)
    if "FORGOT" in aside.kinds and not aside.when:
        # What can still be recorded was not forgotten for long.
        now = [it.outcome for it in reader.talk(aside.rest, text)]
        if len(now) == 1 and isinstance(now[0], Record):
            first = now[0].statements[0]
            if past.game.is_in_time(first.before, first.line.command):
                return now[0]
    request = _Search(reader, past, place).request(aside.rest, aside.kinds)
    return Correct((request,)) if request else None


def of_entry(reader: LineReader, past: Past, entry: int, line: str) -> Request:
    """An amendment. Dice alone, or with a name, keep the words of the roll that they replace."""
    position = past.position(entry)
    if position is not None and line.strip():
        search = _Search(reader, past, Place())
        said = [{"dice": [line]}] if dice.tokens(line) else search.named_dice(line)
        for parts in said:
            if request := search.other_dice(parts, _round_ending_at(past, position)):
                return request
    return Request("amend", entry, line)


def dice_in(past: Past, position: int, who: str | None) -> list[StoredDie]:
    """One player's dice in a line, or everyone's."""
    step, found = past.steps[position], []
    faces = [(owner, it) for owner, it in fields.values(step.command) if isinstance(it, Face)]
    for player in dict.fromkeys(owner for owner, _ in faces if who in (None, owner)):
        own = [face for owner, face in faces if owner == player]
        rolled = [it for it in step.events if isinstance(it, DieRolled) and it.player == player]
        # Dice that are held for the rest of the round have no events yet.
        owed = past.game.owed(past.state_after(position))
        held = [die for it in owed if it.player == player for die in it.dice]
        kinds = [(it.sides, it.stat) for it in rolled] or [(it.sides, it.stat) for it in held]
        if len(kinds) != len(own):
            kinds = [(sides, "") for sides, _ in kinds[:1]] * len(own)
        found += [StoredDie(face, *kind) for face, kind in zip(own, kinds, strict=False)]
    return found


def with_face(step: Step, old: Face, new: Face) -> Request:
    command = fields.edited(step.command, lambda it: new if it is old else it)
    return Request("amend", step.number, command=command)


def _round_ending_at(past: Past, position: int) -> Iterator[int]:
    """The line, and those before it whose dice it made count."""
    yield position
    for earlier in range(position - 1, max(position - 2 * _RECENT, 0), -1):
        if any(isinstance(it, DieRolled | TotalClaimed) for it in past.steps[earlier].events):
            return
        yield earlier


class _Search:
    """For the line that a correction is about, among the latest or at the place that it names."""

    def __init__(self, reader: LineReader, past: Past, place: Place) -> None:
        self._reader, self._past, self._place = reader, past, place
        self._matcher, self._game = reader.matcher, past.game

    def request(self, text: str, kinds: set[str]) -> Request | None:
        is_placed = self._place != Place()
        is_sorry = bool(kinds) or is_placed
        if "FORGOT" not in kinds:
            ways = {"die": self._other_die, "dice": self.other_dice, "swap": self._swapped}
            ways |= {
                "cast-in": partial(self._recast, True),
                "cast-out": partial(self._recast, False),
            }
            for meaning, parts in self._matcher.requests(text, "change", is_sorry):
                if request := ways[meaning](parts, iter(self._positions())):
                    return request
            if is_sorry and (request := self._restated(text)):
                return request
        return self._forgotten(text) if "FORGOT" in kinds or is_placed else None

    def named_dice(self, text: str) -> list[Parts]:
        found = self._matcher.requests(text, "change", True)
        return [parts for meaning, parts in found if meaning == "dice"]

    def _positions(self, most: int = _RECENT) -> Sequence[int]:
        """Newest first."""
        past, (turn, race, part, nth, *_) = self._past, self._place
        race = race or nth
        if race is not None or part:
            found = places.race_of(past, race)
            if part:
                return list(
                    _round_ending_at(past, past.position(places.entry_of(found, part)) or 0)
                )
            entries = {*found.entries, *found.rolls.values()}
            return sorted((past.position(it) or 0 for it in entries), reverse=True)
        if turn is not None:
            return places.turn_span(past, turn)[::-1]
        return range(1, len(past.steps))[::-1][:most]

    def _who(self, parts: Parts) -> str | None:
        named = parts.get(PLAYER)
        if named == ["me"]:
            if not self._reader.speaker:
                raise Refusal("unreadable", "I do not know who “I” is.", "Say it with the name.")
            return self._reader.speaker
        return self._matcher.player(named[0]).id if named else None

    def _rolled(self, who: str | None, positions: Iterator[int]) -> int | None:
        """The latest line with dice of theirs."""
        for position in positions:
            command = self._past.steps[position].command
            if self._game.without_dice(self._past.state_after(position), command, who):
                return position
        return None

    def other_dice(self, parts: Parts, positions: Iterator[int]) -> Request | None:
        who, faces = self._who(parts), parts["dice"][0]
        if (position := self._rolled(who, positions)) is None:
            return None
        step, before = self._past.steps[position], self._past.state_after(position)
        scope = self._reader.scope.at(before, step.number)
        # With no name, they are first taken for the dice of whoever's line it was.
        own, whole = (
            f"{self._game.without_dice(before, step.command, it)} {faces}"
            for it in (who or step.command.actor, who)
        )
        return Request(
            "amend", step.number, own if lines.is_strict(self._game, scope, own) else whole
        )

    def _other_die(self, parts: Parts, positions: Iterator[int]) -> Request | None:
        who = self._who(parts)
        if (position := self._rolled(who, positions)) is None:
            return None
        step, found = self._past.steps[position], dice_in(self._past, position, who)
        for which in map(int, parts.get("which", ())):
            found = found[which - 1 : which] if which > 0 else found[-1:]
        found = [it for it in found if [it.stat] == parts.get("stat", [it.stat])]
        found = [
            it for it in found if [str(it.face.value)] == parts.get("old", [str(it.face.value)])
        ]
        # Of two like dice of one player's, for the same thing, either will do.
        owners = {owner for owner, it in fields.values(step.command) if _is_among(it, found)}
        if len(set(found)) != 1 or len(owners) != 1:
            return None
        new = dice.read_face(parts["new"][0], found[0].sides, self._reader.scope.roll)
        return with_face(step, found[0].face, new)

    def _swapped(self, parts: Parts, positions: Iterator[int]) -> Request | None:
        """One thing for another of its kind, in the latest line that has it."""
        kind, _, name = parts["new"][0].partition(" ")
        was = [it.partition(" ") for it in parts.get("old", ())]
        if any(it[0] != kind for it in was):
            return None
        ids, who = self._matcher.ids(kind), self._who(parts)
        new = ids.get(name, name)
        old = {ids.get(it[2], it[2]) for it in was} or set(ids.values()) - {new}
        for position in positions:
            step = self._past.steps[position]
            held = [(owner, it) for owner, it in fields.values(step.command) if isinstance(it, str)]
            is_a_pack = any(isinstance(it, PackLoaded) for it in step.events)
            if is_a_pack or (who and who not in (owner for owner, _ in held)):
                continue
            if kind == PLAYER and step.command.actor in old:
                return self._by_another(position, name)
            if found := {it for _, it in held if it in old}:
                command = fields.edited(step.command, lambda it: new if it in found else it)
                return Request("amend", step.number, command=command) if len(found) == 1 else None
        return None

    def _recast(self, are_in: bool, parts: Parts, positions: Iterator[int]) -> Request | None:
        """The latest scene, with more or fewer people in it."""
        named = [self._matcher.player(it).id for it in parts[PLAYER]]
        for step in (self._past.steps[it] for it in self._positions(_FURTHEST_FORGOTTEN)):
            if old := getattr(step.command, "players", ()):
                cast = [it for it in old if it not in named] + (named if are_in else [])
                command = replace(step.command, players=tuple(cast))
                return Request("amend", step.number, command=command) if cast else None
        return None

    def _by_another(self, position: int, name: str) -> Request:
        """Read afresh, as their job and their car are their own."""
        step = self._past.steps[position]
        line = self._game.spell(self._past.state_after(position), step.command)
        return Request("amend", step.number, f"{name}: {line.partition(': ')[2]}")

    def _read_before(self, position: int, text: str) -> Statement | None:
        """What the text would have recorded just before this step, if that is one legal line."""
        scope = self._reader.scope
        scope = scope.at(self._past.state_after(position), scope.entry)
        first, *others = LineReader(self._game, scope).best(text)
        if others or not isinstance(first.outcome, Record) or len(first.outcome.statements) > 1:
            return None
        return first.outcome.statements[0]

    def _line(self, statement: Statement) -> str:
        return self._game.spell(statement.before, statement.line.command)

    def _restated(self, text: str) -> Request | None:
        """In place of the latest line of the same kind by the same player, or of their action."""
        for position in self._positions():
            step, new = self._past.steps[position], self._read_before(position, text)
            if new and new.line.command.actor == step.command.actor:
                is_alike = type(new.line.command) is type(step.command)
                if new.line.command == step.command or (
                    is_alike and self._only_leaves_out(step, new)
                ):
                    return None
                if is_alike or self._are_actions(position, new):
                    return Request("amend", step.number, self._line(new))
            if _starts_a_turn(step):
                break
        return None

    def _only_leaves_out(self, step: Step, new: Statement) -> bool:
        """A line about one of several players must not drop the others."""
        was, now = (
            {owner for owner, _ in fields.values(it) if owner}
            for it in (step.command, new.line.command)
        )
        kept = self._game.amended(step.command, new.line.command, step.command)
        return len(now) == 1 and now < was and kept == new.line.command

    def _are_actions(self, position: int, new: Statement) -> bool:
        """Whether the step took its player's turn, and so would the new line."""
        player, waiting = new.line.command.actor, self._game.waiting_for
        afters = [
            self._past.state_after(position + 1),
            new.draft.state if new.draft else new.before,
        ]
        return player in waiting(new.before) and all(player not in waiting(it) for it in afters)

    def _forgotten(self, text: str) -> Request | None:
        """It goes in as late as it can."""
        steps, positions = self._past.steps, list(self._positions(_FURTHEST_FORGOTTEN))
        if positions and self._place.turn is not None and positions[0] + 1 < len(steps):
            positions.insert(0, positions[0] + 1)
        for position in positions:
            new = self._read_before(position, text)
            if (
                new
                and not _has_own_turn(new)
                and self._game.is_in_time(new.before, new.line.command)
            ):
                return Request("insert", steps[position].number, self._line(new))
            if _starts_a_turn(steps[position]) and position != positions[0]:
                break
        return None


def _is_among(value: object, found: Sequence[StoredDie]) -> bool:
    return any(value is it.face for it in found)


def _starts_a_turn(step: Step) -> bool:
    return any(isinstance(it, TurnStarted) for it in step.events)


def _has_own_turn(statement: Statement) -> bool:
    events = statement.draft.events if statement.draft else ()
    return any(isinstance(it, TurnStarted) for it in events)

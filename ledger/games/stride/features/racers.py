"""Racers joining and leaving."""

from itertools import count

from msgspec.structs import asdict

from ledger.games.common.features import players
from ledger.games.common.features.careers import read_person
from ledger.games.common.features.players import SetAway, read_pronouns, require_seat
from ledger.games.common.rulebook import closed, headed
from ledger.games.stride import events as e
from ledger.games.stride.content import PRESEASON_TURNS, SPREAD, STATS
from ledger.games.stride.features import resolution
from ledger.games.stride.features.common import withdraw
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar, spell
from ledger.games.stride.state import StrideState
from ledger.language.details import labelled, player_and_details, read_details, single
from ledger.language.names import new_name
from ledger.language.numbers import number
from ledger.language.text import items, unreadable
from ledger.model.errors import Gap, ending
from ledger.model.events import PlayerNamed
from ledger.model.kinds import Command

_RACER = "racer Snake Stomper: speed 4, stamina 3, power 3, tactics 2, pronouns she/her"


class Join(Command, frozen=True, tag="racer/1"):
    """`stats` are Speed, Stamina, Power and Tactics."""

    id: str
    name: str
    pronouns: str
    stats: tuple[int, ...]
    look: str = ""
    house: str = ""
    titles: tuple[str, ...] = ()


class PlayedJoin(Join, frozen=True, tag="racer/2"):
    person: str = ""


STORED = (Join, PlayedJoin)


@grammar.table("racer", _RACER, "name")
def read_racer(scope: StrideScope, text: str) -> Join:
    labels = (*STATS, "pronouns", "look", "house")
    label, value = labelled(text)
    if ":" not in text and label in labels and (label not in STATS or value[:1].isdigit()):
        name, rest = "", text
    else:
        name, rest = player_and_details(text, labels, _RACER)
    details = read_details(items(rest), (*labels, "player"), _RACER, ["title"])
    if missing := [stat for stat in STATS if stat not in details]:
        question = f"{name}'s Speed, Stamina, Power and Tactics, from 2 3 3 4?"
        gap = Gap(question, "spread-answer", ending(f"racer {name}: {rest and f'{rest},'}"))
        refusal = unreadable(f"The racer needs a {missing[0]}.", _RACER)
        raise refusal.asking(gap if name and len(missing) == len(STATS) else None)
    if not name.strip():
        unnamed = (f"No Name {n}" if n > 1 else "No Name" for n in count(1))
        name = next(it for it in unnamed if not scope.players.exact(it))
    join = Join(
        scope.new_id(),
        new_name(name, "racer"),
        read_pronouns(details),
        tuple(number(single(details, stat), stat.title()) for stat in STATS),
        single(details, "look"),
        single(details, "house"),
        tuple(dict.fromkeys(details.get("title", ()))),
    )
    return played_by(read_person(details), join)


def played_by(person: str, join: Join) -> Join:
    return PlayedJoin(**asdict(join), person=person) if person else join


@decide.on(Join, PlayedJoin)
def join(draft: StrideDraft, command: Join) -> None:
    state = draft.state
    require_seat(state, command.id, command.name)
    if tuple(sorted(command.stats)) != SPREAD:
        message = (
            f"A racer starts with the spread 2 3 3 4, not {' '.join(map(str, command.stats))}."
        )
        draft.object("spread", message, "For example: speed 4, stamina 3, power 3, tactics 2")
    who = command.id, command.name, command.pronouns
    draft.emit(e.RacerJoined(*who, command.stats, command.look, command.house, command.titles))
    if isinstance(command, PlayedJoin):
        draft.emit(PlayerNamed(command.id, command.person))
    if state.turn > 1:
        draft.emit(e.CatchUpChanged(command.id, min(state.turn - 1, PRESEASON_TURNS)))


@decide.on(SetAway)
def set_away(draft: StrideDraft, command: SetAway) -> None:
    players.set_away(draft, command)
    if command.away and not draft.state.resolved:
        withdraw(draft, command.player, "left")
        resolution.resolve_if_complete(draft)


@spell.on(Join, PlayedJoin)
def spell_join(state: StrideState, command: Join) -> str:
    details = [f"{stat} {value}" for stat, value in zip(STATS, command.stats, strict=True)]
    about = {"pronouns": command.pronouns, "look": command.look, "house": command.house}
    details += [f"{label} {text}" for label, text in about.items() if text]
    if isinstance(command, PlayedJoin):
        details.insert(0, f"player {command.person}")
    return closed(
        headed(f"racer {command.name}", details + [f"title {it}" for it in command.titles])
    )

"""Agreeing a race's length, and drafting its course a card at a time."""

from ledger.games.street import events as e
from ledger.games.street.events import Leg
from ledger.games.street.features import hands, lineup
from ledger.games.street.features.common import defined
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import LiveRace, StreetState
from ledger.language.numbers import number
from ledger.language.text import unreadable
from ledger.model import limits
from ledger.model.errors import Refusal
from ledger.model.kinds import Command
from ledger.model.words import counted

_PLAY = "NAME: play Hairpin"


class AgreeLength(Command, frozen=True, tag="legs/1"):
    legs: int


class PlayCard(Command, frozen=True, tag="play/1"):
    player: str
    leg: Leg


STORED = (AgreeLength, PlayCard)


@grammar.table("legs", "legs 6")
def read_length(scope: StreetScope, text: str) -> AgreeLength:
    return AgreeLength(number(text, "The number of legs", 1, limits.LEGS))


@grammar.player("play", _PLAY)
def read_play(scope: StreetScope, player: str, text: str) -> PlayCard:
    if len(hands.card_list(text)) != 1:
        raise unreadable("A driver plays one card at a time.", _PLAY)
    return PlayCard(player, lineup.read_course(scope, text).legs[0])


@decide.on(AgreeLength)
def agree_length(draft: StreetDraft, command: AgreeLength) -> None:
    race = lineup.in_setup(draft, "its length is agreed")
    lineup.require_length(draft, race, command.legs)
    if len(race.drafted) > command.legs:
        message = f"{counted(len(race.drafted), 'card')} are down already."
        raise Refusal("course-length", message, "Name a longer race, or the whole `course` afresh.")
    draft.emit(e.LengthAgreed(command.legs))
    _set_if_whole(draft, race)


@decide.on(PlayCard)
def play_card(draft: StreetDraft, command: PlayCard) -> None:
    state, race = draft.state, lineup.in_setup(draft, "its cards are played")
    if command.player not in race.drivers:
        name = state.name(command.player)
        raise Refusal("not-racing", f"{name} is not in this race.", f"First type: {name}: race")
    if len(race.drafted) >= (race.length or limits.LEGS):
        message = f"The course has its {counted(len(race.drafted), 'card')}."
        raise Refusal("course-length", message, "For a longer one, first type: legs N")
    if command.leg.card:
        defined(state.catalog.cards, command.leg.card)
    _require_their_turn(draft, race, command.player)
    hands.drafted(draft, race, (*race.drafted, command.leg))
    draft.emit(e.CardDrafted(command.player, command.leg))
    _set_if_whole(draft, race)


def _require_their_turn(draft: StreetDraft, race: LiveRace, player: str) -> None:
    """Only a table that records its hands has its drafting checked."""
    is_checked = draft.state.rule("hands") == "on" and len(race.drivers) > 1
    if is_checked and race.drafter in race.drivers and player != (due := next_to_play(race)):
        name = draft.state.name(due)
        message = f"Drivers play cards in turn, and {name} is next."
        draft.object("out-of-turn", message, f"Type: {name}: play CARD")


def next_to_play(race: LiveRace) -> str:
    drivers = race.drivers
    last = drivers.index(race.drafter) if race.drafter in drivers else -1
    return drivers[(last + 1) % len(drivers)]


def _set_if_whole(draft: StreetDraft, race: LiveRace) -> None:
    """With no length agreed, any legal one will do, until another card comes."""
    legs = len(race.drafted)
    if legs == race.length or (legs and not race.length and lineup.fits(race, legs)):
        draft.emit(e.CourseSet(race.drafted))


@spell.on(AgreeLength)
def spell_length(state: StreetState, command: AgreeLength) -> str:
    return f"legs {command.legs}"


@spell.on(PlayCard)
def spell_play(state: StreetState, command: PlayCard) -> str:
    card = lineup.spell_course(state, lineup.SetCourse((command.leg,))).removeprefix("course ")
    return f"{state.name(command.player)}: play {card}"

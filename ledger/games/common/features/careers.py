"""Earlier runs, and the person who plays a character."""

from collections.abc import Mapping

from ledger.games.common.rulebook import CommonDraft, CommonScope, closed, decide, grammar, spell
from ledger.games.common.rules import require_players
from ledger.language.details import read_details, single
from ledger.language.names import Names, new_name
from ledger.language.numbers import number
from ledger.language.text import first_word, items, unreadable
from ledger.model import events as e
from ledger.model.careers import PastBond, PastMeetings, PastRun
from ledger.model.errors import Refusal
from ledger.model.kinds import Command
from ledger.model.state import GameState

_RUN = "Ahmed: career run 1, races 7, wins 3, title Legend: won race 4 by 6"
_AGAINST = "Ahmed: career against Mei, met 5, wins 3, losses 2, ahead 3, behind 2"
_BOND = "Sand Shark: career bond Snake Stomper, run 1: a rival"
_MEETINGS = ("met", "wins", "losses", "ahead", "behind")


class SetPlayer(Command, frozen=True, tag="player/1"):
    player: str
    person: str


class Recall(Command, frozen=True, tag="career/1"):
    """It holds one of the three. With no `player`, it is the table's line and no phone's."""

    who: str
    run: PastRun | None = None
    meetings: PastMeetings | None = None
    bond: PastBond | None = None


STORED = (SetPlayer, Recall)


class _WholeNames(Names[str]):
    """`add player Tom` is a newcomer, even at a table with an Addison."""

    def find(self, text: str) -> str:
        if player := self.exact(text):
            return player
        raise unreadable(f"This needs a {self.kind}'s whole name.", "Ahmed: player Sam")


def _whole_names(scope: CommonScope) -> Names[str]:
    state = scope.state
    return _WholeNames(state.player_noun, ((it.name, it.id) for it in state.players.values()))


@grammar.player("player", "NAME: player Sam", cast=_whole_names)
def read_player(scope: CommonScope, player: str, text: str) -> SetPlayer:
    if not text:
        raise unreadable("The player's name is missing.", "Ahmed: player Sam")
    return SetPlayer(player, new_name(text, "player"))


def read_person(details: Mapping[str, list[str]]) -> str:
    return new_name(single(details, "player"), "player") if "player" in details else ""


@grammar.player("career", "NAME: career run 1, races 7, wins 3, title Legend", "free-after-colon")
def read_career(scope: CommonScope, player: str, text: str) -> Recall:
    figures, _, words = (it.strip() for it in text.partition(":"))
    head, _, rest = figures.partition(",")
    kind, name = first_word(head)
    if kind == "bond":
        details = read_details(items(rest), ["run"], _BOND)
        return Recall(player, bond=PastBond(scope.players.find(name), _run(details, _BOND), words))
    if kind == "against":
        if words:
            raise unreadable(f"“{words}” does not belong on this line.", _AGAINST)
        details = read_details(items(rest), _MEETINGS, _AGAINST)
        met, wins, losses = (_count(details, it) for it in _MEETINGS[:3])
        places = _count(details, "ahead", wins), _count(details, "behind", losses)
        other = scope.players.find(name)
        return Recall(player, meetings=PastMeetings(other, met, wins, losses, *places))
    details = read_details(items(figures), ("run", "races", "wins"), _RUN, ["title"])
    counts = _run(details, _RUN), _count(details, "races"), _count(details, "wins")
    return Recall(player, PastRun(*counts, tuple(dict.fromkeys(details.get("title", ()))), words))


def _count(details: Mapping[str, list[str]], label: str, default: int = 0) -> int:
    return number(single(details, label, str(default)), f"The figure for “{label}”")


def _run(details: Mapping[str, list[str]], example: str) -> int:
    if run := _count(details, "run"):
        return run
    raise unreadable("This needs the number of the run, counting from 1.", example)


@decide.on(SetPlayer)
def set_player(draft: CommonDraft, command: SetPlayer) -> None:
    require_players(draft.state, command.player)
    draft.emit(e.PlayerNamed(command.player, command.person))


@decide.on(Recall)
def recall(draft: CommonDraft, command: Recall) -> None:
    run, met = command.run, command.meetings
    others = [it.other for it in (met, command.bond) if it]
    require_players(draft.state, command.who, *others)
    if command.who in others:
        raise Refusal("same-player", "It takes two.", f"Name another {draft.state.player_noun}.")
    if (run and run.wins > run.races) or (
        met and max(met.wins, met.losses, met.ahead + met.behind) > met.met
    ):
        raise Refusal("out-of-range", "That is more results than races.", "Check the figures.")
    draft.emit(e.Recalled(command.who, run, met, command.bond))


@spell.on(SetPlayer)
def spell_player(state: GameState, command: SetPlayer) -> str:
    return closed(f"{state.name(command.player)}: player {command.person}")


@spell.on(Recall)
def spell_recall(state: GameState, command: Recall) -> str:
    details, words = [], ""
    if run := command.run:
        details, words = [f"run {run.run}", f"races {run.races}", f"wins {run.wins}"], run.best
        details += [f"title {it}" for it in run.titles]
    elif met := command.meetings:
        details = [f"against {state.name(met.other)}"]
        details += [f"{it} {getattr(met, it)}" for it in _MEETINGS]
    elif bond := command.bond:
        details, words = [f"bond {state.name(bond.other)}", f"run {bond.run}"], bond.regard
    line = f"{state.name(command.who)}: career {', '.join(details)}"
    return f"{line}: {words}" if words else closed(line)

"""Telling a file's real problems from the echoes of an earlier one."""

import re

from ledger import lines
from ledger.errors import MissingFigure, Refusal, UnknownName
from ledger.games.kinds import clone
from ledger.games.table.echoes import Echoes
from ledger.notation.dice import Miscount
from ledger.notation.text import first_word, fold, items, tidy
from ledger.scribe import Scribe

_BETWEEN_TURNS = ("turn", "session", "end", "")
_MOST_DETAILS = 12
MOST_PROBLEMS = 50
# Echoes count too, so that a large file of nonsense is given up quickly.
_MOST_FAILURES = 1_000


class Triage:
    """Mends or works around each failed line, so that the rest of the file can be checked.

    Once a line has failed nothing will be written, so the scribe's history is only scratch.
    """

    def __init__(self, scribe: Scribe) -> None:
        self.problems: list[Refusal] = []
        self._failures = 0
        self._scribe = scribe
        self._doubtful_players: set[str] = set()
        self._touched_players: set[str] = set()
        self._seen: set[tuple[str, int]] = set()
        self._drift = 0
        self._guessed: list[str] = []
        self._lost_lines: list[str] = []
        self._told: set[str] = set()
        self._lost_pack = False
        self._lost_turn: int | None = None

    @property
    def hopeless(self) -> bool:
        return len(self.problems) >= MOST_PROBLEMS or self._failures >= _MOST_FAILURES

    @property
    def _echoes(self) -> Echoes:
        return self._scribe.history.game.echoes

    def failed(self, refusal: Refusal, in_force: int, following: str) -> None:
        """`in_force` counts the entries from before the line, and `following` is the next line."""
        self._take_back_to(in_force)
        if refusal.code in ("too-long", "control-character") or not in_force:
            self.problems.append(refusal)
            return
        line = rest = tidy(refusal.line)
        while rest and not self.hopeless:
            history = self._scribe.history
            try:
                scope = self._scribe.scope(history.state, 0)
                statements, rest = lines.next_statements(history.game, scope, rest)
            except Refusal:
                statements, rest = [line], ""
            if statements == [line]:
                self._settle(refusal, following)
                return
            for statement in statements:
                self._check_part(statement, refusal, rest or following)
        if not self.problems:  # The dice that were rolled for it fell better this time.
            self.problems.append(refusal)

    def passed(self, line: str) -> None:
        """Doubt about what someone owns spreads to those who race or deal with them."""
        if any(name in fold(line) for name in self._guessed):
            self._doubtful_players |= self._players_in(line)
        if self._doubtful_players:
            players = self._players_in(line)
            if players & (self._doubtful_players | self._touched_players):
                self._touched_players |= players

    def _check_part(self, statement: str, whole: Refusal, following: str) -> None:
        try:
            self._scribe.record(statement)
        except Refusal as refusal:
            refusal.place = whole.place
            self._settle(refusal, following)

    def _settle(self, refusal: Refusal, following: str) -> None:
        history = self._scribe.history
        self._failures += 1 + len(refusal.line) // 50
        echo = self._is_echo(refusal)
        self._seen.add((refusal.code, history.state.turn))
        if refusal.code == "wrong-turn":
            self._drift = self._turns_ahead(refusal.line)
        if refusal.code in self._echoes.left_open:
            self._abandon()
        mended = refusal.code == "check-failed" or self._filled_gap(refusal, following)
        if not mended and not self._mended(refusal):
            self._work_around(refusal.line)
        if self._guessed:
            self.passed(refusal.line)
        if not echo:
            self.problems.append(refusal)

    def _is_echo(self, refusal: Refusal) -> bool:
        if not self.problems:
            return False
        if isinstance(refusal, UnknownName | MissingFigure):
            name = fold(refusal.name)
            has_slip = isinstance(refusal, UnknownName) and refusal.nearest
            if (self._lost_pack or name in self._told) and not has_slip:
                return True
            if any(name in line for line in self._lost_lines):
                return True
        code, turn = refusal.code, self._scribe.history.state.turn
        if code in self._echoes.following and self._lost_turn == turn:
            return True
        out_of_turn = any((it, turn) in self._seen for it in self._echoes.out_of_turn)
        if code in self._echoes.out_of_turn:
            return out_of_turn
        if code in self._echoes.following and (code, turn) in self._seen:
            return True
        if code == "wrong-turn":
            ahead = self._turns_ahead(refusal.line)
            return ahead == self._drift or (out_of_turn and ahead == self._drift + 1)
        if code in self._echoes.no_pack:
            return self._lost_pack
        if isinstance(refusal, Miscount):
            return False
        players = self._players_in(refusal.line)
        if code in self._echoes.left_open:
            players |= self._in_race()
        possession = isinstance(refusal, UnknownName) and refusal.kind.endswith("'s")
        if not possession and code not in self._echoes.knock_on:
            return False
        doubtful = self._doubtful_players
        if code in self._echoes.spreading:
            doubtful = doubtful | self._touched_players
        return self._lost_pack or bool(doubtful & players)

    def _turns_ahead(self, line: str) -> int:
        typed = re.sub(r"[^0-9]", "", fold(line)) or "0"
        return int(typed) - int(self._scribe.history.state.turn) - 1

    def _filled_gap(self, refusal: Refusal, following: str) -> bool:
        """Where the fault is a line left out before this one, play on as if it were there."""
        history = self._scribe.history
        if refusal.code in self._echoes.no_pack:
            self._lost_pack = True
            return self._played(history.game.owed(history.state)[0].example, refusal.line)
        if refusal.code not in self._echoes.out_of_turn:
            return False
        if history.state.turn and (
            history.game.waiting_for(history.state) or self._verb(following) in _BETWEEN_TURNS
        ):
            return False
        if mended := self._played("turn", refusal.line):
            refusal.suggestion = f"turn; {tidy(refusal.line)}"
        return mended

    def _mended(self, refusal: Refusal) -> bool:
        """Try the suggested line, or the line overruled, in the place of the one that failed."""
        if isinstance(refusal, UnknownName | MissingFigure):
            self._told.add(fold(refusal.name))
        if refusal.suggestion and self._played(refusal.suggestion):
            return True
        if forced := self._played(f"force {tidy(refusal.line)} because the rest needs checking"):
            self._doubtful_players |= self._players_in(refusal.line)
        return forced or self._introduced(tidy(refusal.line))

    def _introduced(self, line: str) -> bool:
        """Keep a name whose details are at fault, so that lines which use it get checked."""
        head, _, details = line.partition(":")
        if self._verb(line) not in ("define", self._scribe.history.state.player_noun):
            return False
        parts = items(details)[:_MOST_DETAILS]
        fewer = [", ".join(parts[:index] + parts[index + 1 :]) for index in range(len(parts))]
        if not any(self._played(f"{head}: {rest}") for rest in [*fewer, ""]):
            return False
        self._lost_lines.append(fold(head))
        self._guessed.append(fold(re.sub(r"(?i)^(define )?\S+ ", "", head)))
        return True

    def _played(self, *attempt: str) -> bool:
        """Record all of these lines, or none."""
        in_force = len(self._scribe.history.in_force)
        try:
            for line in attempt:
                self._scribe.record(line)
        except Refusal:
            self._take_back_to(in_force)
            return False
        return True

    def _take_back_to(self, in_force: int) -> None:
        while len(self._scribe.history.in_force) > max(in_force, 1):
            self._scribe.undo()

    def _work_around(self, line: str) -> None:
        verb, folded = self._verb(line), fold(line).lstrip("- ")
        history = self._scribe.history
        players = self._players_in(line)
        if not players and verb in self._echoes.leading_verbs:  # a race that was never opened
            players = set(history.game.waiting_for(history.state))
        self._doubtful_players |= players
        self._lost_pack |= verb == "pack"
        if verb in ("define", "rename", self._scribe.history.state.player_noun):
            self._lost_lines.append(folded)
        grammar = history.game.grammar
        garbled = verb not in grammar.table_verbs and verb not in grammar.player_verbs
        if verb in self._echoes.leading_verbs or (garbled and re.search("[0-9]", line)):
            self._abandon()
        elif verb == "turn" and folded != "turn":
            self._played("turn")

    def _abandon(self) -> None:
        history = self._scribe.history
        state = clone(history.state)
        self._doubtful_players.update(history.game.abandon(state))
        history.assume(state)
        self._lost_turn = state.turn

    def _verb(self, line: str) -> str:
        history, line = self._scribe.history, line.strip(" -")
        clauses = history.game.grammar.clauses(self._scribe.scope(history.state, 0), line)
        return clauses[0].verb.name if clauses else first_word(line)[0]

    def _players_in(self, line: str) -> set[str]:
        """Those whom the line names or, if it names nobody, those in the race at hand."""
        history = self._scribe.history
        players = history.state.players.values()
        words = {word for word in re.findall(r"\w+", fold(line)) if len(word) > 2}
        named = {
            player.id
            for player in players
            if fold(player.name) in fold(line)
            or any(f" {word}" in f" {fold(player.name)}" for word in words)
        }
        return named or self._in_race()

    def _in_race(self) -> set[str]:
        history = self._scribe.history
        return set(history.game.abandon(clone(history.state)))

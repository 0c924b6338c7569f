"""Telling a file's real problems from the echoes of an earlier one."""

import re

from ledger.errors import MissingFigure, Refusal, UnknownName
from ledger.games.kinds import clone
from ledger.notation.text import first_word, fold
from ledger.scribe import Scribe


class Triage:
    """Mends or works around each failed line, so that the rest of the file can be checked.

    Once a line has failed nothing will be written, so the scribe's history is only scratch.
    """

    def __init__(self, scribe: Scribe) -> None:
        self.problems: list[Refusal] = []
        self.failures = 0
        self._scribe = scribe
        self._doubtful_players: set[str] = set()
        self._lost_lines: list[str] = []
        self._told: set[str] = set()
        self._lost_pack = False
        self._lost_turn: int | None = None

    def failed(self, refusal: Refusal) -> None:
        self.failures += 1
        if not self._is_echo(refusal):
            self.problems.append(refusal)
        if not self._scribe.history.steps or refusal.code in ("too-long", "check-failed"):
            return
        if refusal.code == "race-open":
            self._abandon()
        if not self._mended(refusal):
            self._work_around(refusal.line)

    def _is_echo(self, refusal: Refusal) -> bool:
        if not self.problems:
            return False
        if isinstance(refusal, UnknownName | MissingFigure):
            name = fold(refusal.name)
            has_slip = isinstance(refusal, UnknownName) and refusal.nearest
            if self._lost_pack or (name in self._told and not has_slip):
                return True
            if any(name in line for line in self._lost_lines):
                return True
        game, turn = self._scribe.history.game, self._scribe.history.state.turn
        if refusal.code in game.following_codes and self._lost_turn == turn:
            return True
        doubtful = self._lost_pack or self._doubtful_players & self._players_in(refusal.line)
        possession = isinstance(refusal, UnknownName) and refusal.kind.endswith("'s")
        return bool(doubtful) and (possession or refusal.code in game.knock_on_codes)

    def _mended(self, refusal: Refusal) -> bool:
        """Try the suggested line, or the line overruled, in the place of the one that failed."""
        attempts = [refusal.suggestion] if refusal.suggestion else []
        attempts += [f"force {refusal.line.strip(' -')} because the rest needs checking"]
        if isinstance(refusal, UnknownName | MissingFigure):
            self._told.add(fold(refusal.name))
        for attempt in attempts:
            try:
                self._scribe.record(attempt)
            except Refusal:
                continue
            if attempt != refusal.suggestion:
                self._doubtful_players |= self._players_in(refusal.line)
            return True
        return False

    def _work_around(self, line: str) -> None:
        verb, folded = self._verb(line), fold(line).lstrip("- ")
        self._doubtful_players |= self._players_in(line)
        self._lost_pack |= verb == "pack"
        if verb in ("define", "rename", self._scribe.history.state.player_noun):
            self._lost_lines.append(folded)
        if verb in self._scribe.history.game.leading_verbs:
            self._abandon()
        elif verb == "turn" and folded != "turn":
            self._mended(Refusal("", "").with_suggestion("turn"))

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
        return named or set(history.game.abandon(clone(history.state)))

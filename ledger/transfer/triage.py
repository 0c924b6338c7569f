"""Telling a file's real problems from the knock-ons of an earlier one."""

import re
from contextlib import suppress

from ledger import games
from ledger.history.scribe import Scribe
from ledger.language import lines
from ledger.language.dice import Miscount
from ledger.language.reader import ranked
from ledger.language.scope import Scope
from ledger.language.text import first_word, fold
from ledger.model.errors import Doubtful, MissingFigure, Refusal, UnknownName
from ledger.model.kinds import clone

_BETWEEN_TURNS = ("turn", "session", "end", "")
MOST_PROBLEMS = 50
# Knock-ons count too, so that a large file of nonsense is given up quickly.
_MOST_FAILURES = 1_000
_LINES_SAMPLED = 200


class Triage:
    """Mends, overrules or skips each failed line, so that the rest of the file can be checked.

    After a guess, its players' sheets may be wrong, so refusals that rest on them go unreported.
    Once a line has failed nothing will be written, so the scribe's history is only scratch.
    """

    def __init__(self, scribe: Scribe) -> None:
        self.problems: list[Refusal] = []
        self._scribe = scribe
        self._failures = 0
        self._doubted: set[str] = set()
        self._muddled_turn: int | None = None
        self._turns_ahead = 0
        self._unknown_names: set[str] = set()
        self._lost_definitions: list[str] = []
        self._lost_pack = False

    @property
    def hopeless(self) -> bool:
        return len(self.problems) >= MOST_PROBLEMS or self._failures >= _MOST_FAILURES

    def failed(self, refusal: Refusal, in_force: int, following: str) -> None:
        """`in_force` counts the entries from before the line, and `following` is the next line."""
        self._take_back_to(in_force)
        if refusal.code in ("too-long", "control-character") or not in_force:
            self.problems.append(refusal)
            return
        if isinstance(refusal, Doubtful):
            self.problems.append(refusal)
            if self._played(refusal.line):
                return
        line = rest = self._meant(refusal.line)
        while rest and not self.hopeless:
            interpreter = self._scribe.interpreter()
            first, rest = lines.cut(interpreter.game, interpreter.scope, rest)
            statements = [first]
            with suppress(Refusal):
                reading = ranked(interpreter.readings(first))[0]
                statements = list(reading.lines) if len(reading.lines) > 1 else statements
            if statements == [line] and not isinstance(refusal, Doubtful):
                self._settle(refusal, following)
                return
            for statement in statements:
                try:
                    self._scribe.record(statement, yes=True)
                except Refusal as part:
                    part.place = refusal.place
                    self._settle(part, rest or following)
        if not self.problems:  # The dice that were rolled for it fell better this time.
            self.problems.append(refusal)

    def failed_to_open(self, refusal: Refusal, texts: list[str]) -> None:
        """Go on in the game that the notes seem to be of. `texts` starts at the failed line."""
        self.problems.append(refusal)
        first, *others = sample = [self._meant(it) for it in texts[:_LINES_SAMPLED]]
        grammars = {name: games.load(name).grammar for name in games.NAMES}
        likeness = {name: sum(map(it.looks_like_line, sample)) for name, it in grammars.items()}
        name = max(likeness, key=lambda it: (it in fold(first).split()[:2], likeness[it]))
        if not likeness[name]:
            return
        if titled := re.fullmatch(rf"(?i)(?:game\W+)?{name}(?: by {name})?\b\W*(.*)", first):
            refusal.suggestion = f"game {name} {titled[1]}".strip()
        self._played(f"game {name}")
        if first_word(first)[0].rstrip(":") != "game" and grammars[name].looks_like_line(first):
            try:
                self._scribe.record(first, yes=True)
            except Refusal as own:
                own.place = refusal.place
                self.failed(own, 1, "".join(others[:1]))

    def _meant(self, typed: str) -> str:
        with suppress(Refusal):
            return self._scribe.meant(typed)
        return ""

    def _settle(self, refusal: Refusal, following: str) -> None:
        self._failures += 1 + len(refusal.line) // 50
        if not self._is_knock_on(refusal) or not self.problems:
            self.problems.append(refusal)
        if not (refusal.suggestion and self._played(refusal.suggestion)):
            self._guess(refusal, following)

    def _is_knock_on(self, refusal: Refusal) -> bool:
        """Also notes the name or number at fault, as each is reported only once."""
        game, turn = self._scribe.history.game, self._scribe.history.state.turn
        typed = self._meant(refusal.line)
        in_doubt = bool(self._doubted & self._concerned(typed))
        if isinstance(refusal, UnknownName) and refusal.kind.endswith("'s"):  # a possession
            return in_doubt
        if isinstance(refusal, UnknownName | MissingFigure):
            name = fold(refusal.name)
            explained = self._lost_pack or name in self._unknown_names
            self._unknown_names.add(name)
            lost = any(name in line for line in self._lost_definitions)
            return lost or (explained and not refusal.suggestion)
        if refusal.code == "wrong-turn":
            before = self._turns_ahead
            self._turns_ahead = int(re.sub("[^0-9]", "", fold(typed)) or 0) - turn - 1
            return self._turns_ahead == before or self._muddled_turn == turn
        if refusal.code in game.out_of_turn:
            return self._muddled_turn == turn
        rests_on_state = refusal.forceable or refusal.code in game.knock_ons
        return in_doubt and rests_on_state and not isinstance(refusal, Miscount)

    def _guess(self, refusal: Refusal, following: str) -> None:
        history, line = self._scribe.history, self._meant(refusal.line)
        game, state, verb = history.game, history.state, first_word(line)[0]
        # A line that was left out shows in the next one, whoever that is about.
        left_out = refusal.code in (*game.out_of_turn, *game.knock_ons)
        self._doubted |= self._concerned("" if left_out else line)
        self._lost_pack |= verb == "pack"
        for owed in game.owed(state):
            if owed.kind == "pack" and self._played(f"pack {owed.choices[0]}", line):
                self._lost_pack = True
                return
        if refusal.code in game.out_of_turn:
            self._muddled_turn = state.turn
            # Otherwise the line is more likely one too many than the first of a new turn.
            turn_is_over = not game.waiting_for(state)
            goes_on = first_word(self._meant(following))[0] not in _BETWEEN_TURNS
            if (not state.turn or (turn_is_over and goes_on)) and self._played("turn", line):
                refusal.suggestion = f"turn; {line}"
                return
        forced = f"force {line} because the rest needs checking"
        if self._played(forced):
            return
        if verb in ("define", "rename", state.player_noun):
            self._lost_definitions.append(fold(line))
        elif refusal.code in game.unfinishable or not game.grammar.is_a_players_line(
            Scope(state), line
        ):
            self._muddled_turn = state.turn
            state = clone(state)
            game.abandon(state)
            history.assume(state)
            self._played(forced)

    def _concerned(self, line: str) -> set[str]:
        """Those whom the line names or, if it names nobody, everyone."""
        players = self._scribe.history.state.players
        return {it.id for it in players.values() if fold(it.name) in fold(line)} or set(players)

    def _played(self, *attempt: str) -> bool:
        """Record all of these lines, or none."""
        in_force = len(self._scribe.history.in_force)
        try:
            for line in attempt:
                self._scribe.record(line, yes=True)
        except Refusal:
            self._take_back_to(in_force)
            return False
        return True

    def _take_back_to(self, in_force: int) -> None:
        while len(self._scribe.history.in_force) > max(in_force, 1):
            self._scribe.undo()

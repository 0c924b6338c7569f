"""The players at their own phones: what each can do, and what is on offer but not yet recorded."""

import re
import secrets
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger import Campaign, LedgerError, Refusal
from ledger.history.scribe import Scribe, Sender
from ledger.language import lines, wrapping
from ledger.language.scope import Scope
from ledger.language.text import tidy
from ledger.model.errors import Stale, quoting
from ledger.model.kinds import Command
from ledger.model.state import GameState
from narrator import games
from narrator.controls import BLANK, Button, Control, Field
from narrator.conversation.watch import ANOTHER_CAMPAIGN, Witness
from narrator.document import Block
from narrator.messages import Message
from narrator.presenter import TablePresenter
from narrator.reports import answers
from narrator.talk import Reply, Shown

_MYSELF = re.compile(r"(?i)^(?:i'm|i’m|i am|i'll|i’ll|i|me)\b")
_TYPING = re.compile(r"(?i)\btype(?::| `)")
_KEYS_KEPT = 500
_TRIES = 5
_MOVED_ON = "The game has moved on from that question, so nothing was recorded."


class Tap(NamedTuple):
    """A button of the control with this `stamp`. A retry has the same `key`."""

    seat: str
    stamp: str
    button: str
    values: Sequence[str]
    key: str


class Offer(NamedTuple):
    giver: str
    taker: str
    line: str
    command: Command


class Seats:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.witness = Witness(campaign)
        # By a random id, which a page from before a restart cannot have.
        self._offers: dict[str, Offer] = {}
        # How each seat's doubtful talk was read.
        self._readings: dict[str, str] = {}
        self._places: dict[tuple[int, str], str] = {}
        # Each with the hash of the newest entry, as it holds only while the file has that.
        self._replies: dict[tuple[str, str], tuple[Reply, str]] = {}
        self._advice: dict[str, tuple[str, Sequence[Block]]] = {}
        # The answer to each entry that a phone sent, by its hash, for the others to read too.
        self.answered: dict[str, list[Message]] = {}

    @property
    def presenter(self) -> TablePresenter:
        return games.presenter(self._campaign.view())

    @property
    def places(self) -> dict[str, str]:
        turn = self._campaign.history.state.turn
        return {player: it for (when, player), it in self._places.items() if when == turn}

    @property
    def waited_on(self) -> list[str]:
        history = self._campaign.history
        owed = history.game.owed(history.state)
        kind, players = owed[0].kind if owed else "end", history.state.players
        if kind == "card":
            return [it.player for it in owed if it.player and it.player not in self.places]
        found = [it.player for it in owed if it.kind == kind and it.player and it.player in players]
        if found or kind in ("turn", "end"):
            return found
        # A course or the Stranger's dice are nobody's own, so whoever is asked is waited on.
        return [p for p in players if any(it.id.startswith(f"{kind}-") for it in self.controls(p))]

    def controls(self, seat: str) -> list[Control]:
        presenter, newest = self.presenter, self._campaign.history.in_force[-1]
        me, found = presenter.state.name(seat), [*self._notices(seat)]
        if not presenter.state.ended:
            found += presenter.controls(seat, self.places)
            if presenter.state.rule("advice") == "on":
                found.append(self._advice_control(seat))
        if newest.margin.seat == seat:
            button = Button("Take it back", "undo")
            found.append(Control(f"undo-{newest.number}", "Undo", [button], (), False, newest.text))
        quote, line = Field("text", "What did you say?"), Field("text", "What happened?")
        return [
            *found,
            Control(
                "say",
                "A quote for the recap",
                [Button("Quote me", f"{me}: say {BLANK}")],
                [quote],
                False,
                aside=True,
            ),
            Control("line", "Type a line", [Button("Send", BLANK)], [line], False, aside=True),
            *self._confirmation(seat),
        ]

    def _notices(self, seat: str) -> Iterator[Control]:
        if seat in self.witness.lost:
            own = "; ".join(f"“{it}”" for it in self.witness.lost[seat]) or "none"
            note = f"Another copy took the ledger's place. Your lines that are gone: {own}."
            yield Control("lost", "Some lines were lost", [Button("OK", "")], note=note)
        for id, it in self._offers.items():
            if seat == it.taker:
                buttons = [Button("Accept", "accept"), Button("Decline", "drop")]
                yield Control(id, "An offer", buttons, note=it.line)
            elif seat == it.giver:
                yield Control(id, "Your offer", [Button("Withdraw it", "drop")], note=it.line)

    def _confirmation(self, seat: str) -> Iterator[Control]:
        if reading := self._readings.get(seat):
            buttons = [Button("Yes, record it", reading), Button("No", "")]
            yield Control("confirm", "Is this what you mean?", buttons, note=reading, aside=True)

    def _advice_control(self, seat: str) -> Control:
        if seat not in self._advice:
            return Control("advice", "Advice", [Button("Advise me", "advise")], (), False)
        seal, blocks = self._advice[seat]
        buttons = [Button("Ask again", "advise"), Button("Dismiss", "dismiss")]
        note = "" if seal == self._campaign.seal else "The game has moved on since you asked."
        return Control("advice", "Advice", buttons, (), False, note, shown=blocks)

    def tap(self, tap: Tap, tries: int = _TRIES) -> Reply:
        try:
            self._campaign.refresh()
            self.witness.look()
            if self.witness.is_another_campaign:
                raise LedgerError(ANOTHER_CAMPAIGN)
            reply, seal = self._replies.get((tap.seat, tap.key), (None, ""))
            if reply and tap.key and any(it.hash == seal for it in self._campaign.history.entries):
                return reply
            reply = Reply([*self._tapped(tap)])
            self.witness.look()
        except LedgerError as error:
            if isinstance(error, Stale) and tries > 1:  # Another terminal wrote just then.
                return self.tap(tap, tries - 1)
            suggestion = getattr(error, "suggestion", "")
            # A phone has its buttons for that, and may not send the table's lines.
            hint = "" if _TYPING.search(error.hint) else error.hint
            words = (error.message, hint, suggestion and f"Try: {suggestion}")
            return Reply([Message(it) for it in words if it], None, True)
        self._replies[tap.seat, tap.key] = reply, self._campaign.seal
        if len(self._replies) > _KEYS_KEPT:
            del self._replies[next(iter(self._replies))]
        return reply

    def _tapped(self, tap: Tap) -> Sequence[Shown]:
        history, sender = self._campaign.history, Sender(tap.seat, tap.key)
        for entry in history.entries[-_KEYS_KEPT:] if tap.key else ():
            if (entry.margin.seat, entry.margin.key) == (tap.seat, tap.key):
                return [Message(f"#{entry.number} {entry.text}")]
        asked = (it for it in self.controls(tap.seat) if it.stamp == tap.stamp)
        found = [
            (it, button) for it in asked for button in it.buttons if button.label == tap.button
        ]
        if not found:
            raise LedgerError(_MOVED_ON)
        control, button = found[0]
        word, _, rest = button.line.partition(" ")
        if offer := self._offers.get(control.id):
            told = (
                self._accept(offer, sender) if word == "accept" else [Message("The offer is off.")]
            )
            del self._offers[control.id]
            return told
        if control.id == "lost":
            del self.witness.lost[tap.seat]
            return []
        if control.id == "confirm":
            told = self._enter(button.line, sender) if word else [Message("Nothing was recorded.")]
            self._readings.pop(tap.seat, None)
            return told
        if control.id == "advice":
            self._advice.pop(tap.seat, None)
            if word == "advise":
                self._advice[tap.seat] = history.seal, self.presenter.advice(tap.seat).blocks
            return []
        if control.id.startswith("undo-"):
            entry = self._campaign.undo(history.seal, sender)
            return [Message(f"Took back entry {entry.number}: {entry.text}")]
        if control.id.startswith("place-") and button.line == f"choose {rest}" and ":" not in rest:
            self._places[history.state.turn, tap.seat] = rest
            return []
        needed = zip(
            control.fields[: button.line.count(BLANK)],
            [*tap.values, *[""] * len(control.fields)],
            strict=False,
        )
        if missing := [
            field.label for field, value in needed if field.required and not value.strip()
        ]:
            raise LedgerError(f"This is missing: {missing[0]}")
        if BLANK in button.line and not "".join(tap.values).strip():
            raise LedgerError("Fill in at least one of these first.")
        typed = control.line(button, tap.values)
        if control.id == "line":
            self._readings.pop(tap.seat, None)
            if reading := self._doubtful_reading(typed, tap.seat):
                self._readings[tap.seat] = reading
                return [Message(f"I read that as “{reading}”. Is that what you mean?")]
        return self._enter(typed, sender)

    def _doubtful_reading(self, typed: str, seat: str) -> str:
        """Asked here, as the ledger sees no offer until it is accepted, and takes a line for
        strict once the player's name is put in front."""
        history = self._campaign.history
        line, rehearsed = self._meant(typed, seat)
        statements, rest = lines.next_statements(history.game, self._scope(seat).scratch(), line)
        is_talk = line != tidy(typed) or statements[0].is_talk
        events = [event for it in rehearsed if it.draft for event in it.draft.events]
        if (
            is_talk
            and not rest
            and any(it.gravity(playing=history.state.turn > 0) for it in events)
        ):
            return "; ".join(it.text for it in statements)
        return ""

    def _accept(self, offer: Offer, sender: Sender) -> list[Shown]:
        _, rehearsed = self._meant(offer.line, offer.giver)
        if [it.command for it in rehearsed] != [offer.command]:  # Its words name other things now.
            raise LedgerError(_MOVED_ON)
        return self._record(offer.line, sender._replace(agreed=offer.giver))

    def _enter(self, typed: str, sender: Sender) -> list[Shown]:
        line, rehearsed = self._meant(typed, sender.seat)
        presenter, commands = self.presenter, [it.command for it in rehearsed]
        partners = [it.partner for it in commands if it.partner]
        if not partners:
            return self._record(line, sender)
        if len(commands) > 1:
            raise LedgerError("An offer goes on a line of its own.")
        self._offers = {
            n: it for n, it in self._offers.items() if it[:2] != (sender.seat, partners[0])
        }
        spelled = presenter.view.game.spell(presenter.state, commands[0])
        offer = Offer(sender.seat, partners[0], spelled, commands[0])
        self._offers[f"offer-{secrets.token_hex(8)}"] = offer
        return [Message(f"Offered to {presenter.state.name(partners[0])}, and not recorded yet.")]

    def _scope(self, seat: str) -> Scope[GameState]:
        scribe = Scribe(self._campaign.history)
        scribe.sender = Sender(seat)
        return scribe.present()

    def _meant(self, typed: str, seat: str) -> tuple[str, list[lines.Rehearsed]]:
        """The line as it is or, failing that, with the player's own name in front."""
        history, refusals = self._campaign.history, []
        with quoting(typed):
            text = wrapping.narrowed(tidy(typed))
        name, own = history.state.name(seat), _MYSELF.sub("", text).strip()
        scope = self._scope(seat)
        for line in (text, f"{name}: {own}", f"{name} {own}"):
            try:
                return line, lines.rehearsed(history.game, scope, line, seat)
            except Refusal as refusal:
                if refusal.code == "not-yours":
                    raise
                refusals.append(refusal)
        unread = ("unreadable", "unknown-name", "ambiguous")
        raise next((it for it in refusals if it.code not in unread), refusals[0])

    def _record(self, line: str, sender: Sender) -> list[Shown]:
        recorded = self._campaign.record(line, self._campaign.seal, sender)
        presenter, told = self.presenter, []
        for it in recorded:
            entry = self._campaign.history.entries[it.entry - 1]
            self.answered[entry.hash] = list(answers.answered(presenter, [it]))
            told += self.answered[entry.hash]
        return [*told]

"""The players at their own phones: what each can do, and what is on offer but not yet recorded."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger import Campaign, LedgerError, Refusal
from ledger.core import lines
from ledger.core.errors import quoting
from ledger.core.kinds import Command
from ledger.core.scribe import Scribe, Sender
from ledger.notation.text import tidy
from narrator import games
from narrator.controls import BLANK, Button, Control, Field
from narrator.document import Block
from narrator.messages import Message
from narrator.presenter import TablePresenter
from narrator.reports import answers
from narrator.talk import Reply, Shown

_MYSELF = re.compile(r"(?i)^(?:i'm|i’m|i am|i'll|i’ll|i|me)\b")
_TYPING = re.compile(r"(?i)\btype(?::| `)")
_KEYS_KEPT = 500


class Tap(NamedTuple):
    """A button of the control called `asked`. A retry has the same `key`."""

    seat: str
    asked: str
    button: str
    values: Sequence[str]
    key: str


class Offer(NamedTuple):
    giver: str
    taker: str
    line: str


class Seats:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._offers: dict[int, Offer] = {}
        self._offers_made = 0
        self._places: dict[tuple[int, str], str] = {}
        self._replies: dict[tuple[str, str], Reply] = {}
        self._advice: dict[str, tuple[str, Sequence[Block]]] = {}
        # The answer to each entry that a phone sent, for the others to read too.
        self.answered: dict[int, list[Message]] = {}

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
        me, found = presenter.state.name(seat), []
        for number, it in self._offers.items():
            if seat == it.taker:
                buttons = [
                    Button("Accept", f"accept {number}"),
                    Button("Decline", f"drop {number}"),
                ]
                found.append(Control(f"offer-{number}", "An offer", buttons, note=it.line))
            elif seat == it.giver:
                button = Button("Withdraw it", f"drop {number}")
                found.append(Control(f"offer-{number}", "Your offer", [button], note=it.line))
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
        ]

    def _advice_control(self, seat: str) -> Control:
        if seat not in self._advice:
            return Control("advice", "Advice", [Button("Advise me", "advise")], (), False)
        seal, blocks = self._advice[seat]
        buttons = [Button("Ask again", "advise"), Button("Dismiss", "dismiss")]
        note = "" if seal == self._campaign.seal else "The game has moved on since you asked."
        return Control("advice", "Advice", buttons, (), False, note, shown=blocks)

    def tap(self, tap: Tap) -> Reply:
        if reply := tap.key and self._replies.get((tap.seat, tap.key)):
            return reply
        try:
            self._campaign.refresh()
            reply = Reply([*self._tapped(tap)])
        except LedgerError as error:
            suggestion = getattr(error, "suggestion", "")
            # A phone has its buttons for that, and may not send the table's lines.
            hint = "" if _TYPING.search(error.hint) else error.hint
            words = (error.message, hint, suggestion and f"Try: {suggestion}")
            return Reply([Message(it) for it in words if it], None, True)
        self._replies[tap.seat, tap.key] = reply
        if len(self._replies) > _KEYS_KEPT:
            del self._replies[next(iter(self._replies))]
        return reply

    def _tapped(self, tap: Tap) -> Sequence[Shown]:
        history, sender = self._campaign.history, Sender(tap.seat, tap.key)
        for entry in history.entries[-_KEYS_KEPT:] if tap.key else ():
            if (entry.margin.seat, entry.margin.key) == (tap.seat, tap.key):
                return [Message(f"#{entry.number} {entry.text}")]
        asked = (it for it in self.controls(tap.seat) if it.id == tap.asked)
        found = [
            (it, button) for it in asked for button in it.buttons if button.label == tap.button
        ]
        if not found:
            raise LedgerError("The game has moved on from that question, so nothing was recorded.")
        control, button = found[0]
        word, _, rest = button.line.partition(" ")
        if tap.asked.startswith("offer-"):
            offer = self._offers[int(rest)]
            told = (
                self._record(offer.line, sender._replace(agreed=offer.giver))
                if word == "accept"
                else [Message("The offer is off.")]
            )
            del self._offers[int(rest)]
            return told
        if tap.asked == "advice":
            self._advice.pop(tap.seat, None)
            if word == "advise":
                self._advice[tap.seat] = history.seal, self.presenter.advice(tap.seat).blocks
            return []
        if tap.asked.startswith("undo-"):
            entry = self._campaign.undo(history.seal, sender)
            return [Message(f"Took back entry {entry.number}: {entry.text}")]
        if tap.asked.startswith("place-") and button.line == f"choose {rest}" and ":" not in rest:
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
        return self._enter(control.line(button, tap.values), sender)

    def _enter(self, typed: str, sender: Sender) -> list[Shown]:
        with quoting(typed):
            line, commands = self._meant(tidy(typed), sender.seat)
        presenter = self.presenter
        partners = [it for it in map(presenter.partner_in, commands) if it]
        if not partners:
            return self._record(line, sender)
        if commands[1:]:
            raise LedgerError("An offer goes on a line of its own.")
        self._offers = {
            n: it for n, it in self._offers.items() if it[:2] != (sender.seat, partners[0])
        }
        self._offers_made += 1
        spelled = presenter.view.game.spell(presenter.state, commands[0])
        self._offers[self._offers_made] = Offer(sender.seat, partners[0], spelled)
        return [Message(f"Offered to {presenter.state.name(partners[0])}, and not recorded yet.")]

    def _meant(self, text: str, seat: str) -> tuple[str, list[Command]]:
        """The line as it is or, failing that, with the player's own name in front."""
        history, refusals = self._campaign.history, []
        name, own = history.state.name(seat), _MYSELF.sub("", text).strip()
        scribe = Scribe(history)
        scribe.sender = Sender(seat)
        scope = scribe.present()
        for line in (text, f"{name}: {own}", f"{name} {own}"):
            try:
                return line, [it.command for it in lines.rehearsed(history.game, scope, line, seat)]
            except Refusal as refusal:
                if refusal.code == "not-yours":
                    raise
                refusals.append(refusal)
        unread = ("unreadable", "unknown-name", "ambiguous")
        raise next((it for it in refusals if it.code not in unread), refusals[0])

    def _record(self, line: str, sender: Sender) -> list[Shown]:
        recorded = self._campaign.record(line, None, sender)
        presenter = self.presenter
        self.answered |= {it.entry: list(answers.answered(presenter, [it])) for it in recorded}
        return [message for it in recorded for message in self.answered[it.entry]]

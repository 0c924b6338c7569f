"""Proposals, as those who made them and those who must agree see them."""

from collections.abc import Iterator
from functools import partial

from ledger.model.words import listed
from narrator.controls import Button, Control
from narrator.conversation.outcomes import Outcome, Refused
from narrator.conversation.proposals import Proposal
from narrator.messages import Message
from narrator.web.seats import Offer, Phone, Seats, Tap

_LAPSED = "No longer possible:"


def offers(seats: Seats, phone: Phone) -> Iterator[Offer]:
    proposals, name = seats.keys.proposals, seats.presenter.state.name
    me = phone.seat or phone.token
    if endings := proposals.endings.get(me):
        control = Control("endings", "How it ended", [Button("OK")], note=" ".join(endings))
        yield control._replace(optional=True), lambda tap: None
    for it in proposals.open:
        waiting = [each for each in it.awaited if each not in it.agreed]
        shown, reply = [*map(Message, it.words)], [Button("Agree"), Button("Decline")]
        title = "Another phone asks" if it.seat else f"{name(it.maker)} asks"
        # A seat's holder may be a browser that has been closed.
        absent = [each for each in waiting if it.seat or each not in seats.keys.seats.values()]
        if me in waiting:
            control = Control(it.id, f"{title} you", reply, shown=shown)
            yield control, partial(_reply, seats, it, [me])
        elif phone.is_steward and absent:
            title += f" {listed(map(name, absent))}, and you may answer"
            control = Control(f"{it.id}-steward", title, reply, shown=shown)
            yield control, partial(_reply, seats, it, absent)
        if me == it.maker:
            title = f"Waiting for {listed(map(name, waiting))} to agree"
            note = f"The steward can answer for {listed(map(name, absent))}." if absent else ""
            control = Control(f"{it.id}-own", title, [Button("Withdraw it")], optional=True)
            yield control._replace(note=note, shown=shown), partial(_withdraw, seats, it)


def _withdraw(seats: Seats, proposal: Proposal, tap: Tap) -> None:
    seats.keys.proposals.end(proposal, "Withdrawn:", *proposal.agreed)


def _reply(seats: Seats, proposal: Proposal, players: list[str], tap: Tap) -> Outcome | None:
    proposals, names = seats.keys.proposals, listed(map(seats.presenter.state.name, players))
    readers, outcome = [proposal.maker, *proposal.agreed], None
    if tap.button == "Decline":
        proposals.end(proposal, f"{names} said no:", *readers)
    elif set(proposal.awaited) - {*proposal.agreed, *players}:
        proposal.agreed += players
    elif proposal.seat:
        seats.keys.sit(proposal.maker, proposal.seat)
        proposals.end(proposal, "")
    elif not isinstance(outcome := seats.conversation.carry_out(proposal), Refused):
        proposals.end(proposal, "Agreed, and recorded:", *readers)
    elif not seats.conversation.would_hold(proposal):
        proposals.end(proposal, _LAPSED, *readers)
    return outcome


def review(seats: Seats) -> None:
    """End those that the game has left behind. A correction is slow to try, so it is left be."""
    proposals, history = seats.keys.proposals, seats.campaign.history
    for it in list(proposals.open):
        has_left = not {*it.awaited, it.seat or it.maker} <= set(history.state.players)
        if any(entry.margin.key == it.id for entry in history.entries):
            proposals.end(it, "Agreed, and recorded:", it.maker, *it.agreed)
        elif it.seat and it.seat not in seats.keys.seats.values():
            seats.keys.sit(it.maker, it.seat)
            proposals.end(it, "")
        elif has_left or (it.line and not seats.conversation.would_hold(it)):
            proposals.end(it, _LAPSED, it.maker, *it.agreed)

"""Talking a correction through: preview it, settle its conflicts, confirm it, announce it."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from ledger import LedgerError, Request
from ledger.history import rights
from ledger.history.corrections import Plan
from ledger.language import amendments
from ledger.language.intents import Correct
from ledger.model.words import listed
from narrator.conversation.exchange import Exchange
from narrator.conversation.outcomes import Form
from narrator.conversation.proposals import Proposal, require_consent
from narrator.document import for_chat, paragraph, section
from narrator.messages import Findings, Message, remark, warned
from narrator.reports import effects, previews

_DECLINED = "Nothing was written."


def correct(exchange: Exchange, intent: Correct) -> None:
    actor, presenter, why = exchange.actor, exchange.presenter, intent.why
    view, asking = presenter.view, actor.can_be_asked and not exchange.yes
    plan = exchange.scribe.plan(intent.requests)
    if actor.door == "phone":
        _from_a_seat(exchange, plan, why)
        return
    if plan.conflicts:
        # Past the first race that changes, nothing is certain until the conflicts are settled.
        first_change = islice(effects.on_races(presenter, previews.after(view, plan)), 1)
        exchange.say([paragraph(previews.breakage(view, plan))])
        exchange.say(section("The correction", [*previews.edits(view, plan), *first_change]))
    while plan.conflicts and asking:
        exchange.say(previews.conflicts(view, plan))
        plan = _settled(exchange, plan)
    plan.require_possible()
    changes = effects.between(presenter, previews.after(view, plan))
    exchange.say(section("The correction", previews.edits(view, plan)))
    exchange.say([*section("What changes", changes), *warned(plan.warnings)])
    if any(edit.action == "stand" for edit in plan.edits) and not why:
        why = exchange.ask(Form("Why does the result stand?"), str) if asking else ""
        if not why:
            raise LedgerError("Letting a result stand needs a reason.", "Add --why TEXT.")
    unasked = LedgerError(_DECLINED, "To write it, add --yes.")
    if not exchange.confirms("Write this correction?", unasked):
        raise Findings([_DECLINED])
    entry = exchange.scribe.correct(plan, why)
    written = remark(f"Written as entry {entry.number}; `undo` takes it back. For the group chat:")
    notice = previews.notice(view, plan, " ".join(why.split()))
    exchange.say([Message(""), written, Message(for_chat(notice))])
    exchange.conversation.notices[entry.hash] = notice


def _from_a_seat(exchange: Exchange, plan: Plan, why: str) -> None:
    """In plain words. A later line that it breaks can only be dropped along with it."""
    presenter, seat = exchange.presenter, exchange.actor.seat
    view, refused = presenter.view, Findings([_DECLINED])
    rights.require_correctable(view, plan)
    while plan.conflicts:
        step, refusal = plan.conflicts[0]
        broken = f"{refusal.message} So this would no longer hold: {previews.told(presenter, step)}"
        exchange.say([Message(broken)])
        if not exchange.confirms("Drop that too?", refused):
            raise refused
        plan = exchange.scribe.plan([*plan.requests, Request("void", step.number)])
    awaited = rights.awaited_by_correction(view, plan, seat)
    notice, edits = previews.notice(view, plan, why), previews.in_plain_words(presenter, plan)
    words = [notice, *edits, *effects.between(presenter, previews.after(view, plan))]
    exchange.blocks = [Message(it) for it in words]
    names = listed(map(view.state.name, awaited))
    if not exchange.confirms(f"Ask {names} to agree?" if awaited else "Correct it?", refused):
        raise refused
    changes = [(it.action, it.before or it.entry, it.text) for it in plan.edits]
    terms = repr((changes, notice))
    wanted = Proposal(maker=seat, words=words, terms=terms, awaited=awaited, why=why)
    wanted.changes.extend(changes)
    require_consent(wanted, exchange.agreed)
    entry = exchange.scribe.correct(plan, why)
    exchange.blocks = [Message(notice)]
    exchange.conversation.notices[entry.hash] = notice


def _settled(exchange: Exchange, plan: Plan) -> Plan:
    """With one answer to its first conflict."""
    scribe, (step, refusal) = exchange.scribe, plan.conflicts[0]
    others = [it for it in plan.requests if it.entry != step.number or it.action == "insert"]

    def replaced(line: str) -> Plan:
        history, interpreter = scribe.history, scribe.interpreter()
        return scribe.plan([*others, amendments.of_entry(interpreter, history, step.number, line)])

    def inserted(line: str) -> Plan:
        return scribe.plan([*plan.requests, Request("insert", step.number, line)])

    def forced(why: str) -> Plan:
        return scribe.plan([*others, Request("force", step.number, why)])

    ways: dict[str, Callable[[], Plan]] = {
        "Quit, with nothing written": _quit,
        "Replace it": partial(exchange.ask, Form("The new line:"), replaced),
        "Drop it": partial(scribe.plan, [*others, Request("void", step.number)]),
        "Insert a line before it": partial(exchange.ask, Form("The new line:"), inserted),
    }
    if refusal.forceable:
        ways["Force it"] = partial(exchange.ask, Form("Because?"), forced)
    if plan.requests[0].action == "amend":
        standing = plan.requests[0]._replace(action="stand")
        ways["Stand by the old result"] = partial(scribe.plan, [standing])
    return list(ways.values())[exchange.choose(f"What of entry {step.number}?", list(ways))]()


def _quit() -> Plan:
    raise Findings([_DECLINED])

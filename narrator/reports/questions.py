"""The answer to each kind of question."""

from collections.abc import Iterable

from ledger import Refusal
from ledger.language.intents import Ask
from narrator.document import Block, Report, paragraph, section
from narrator.presenter import Presenter, packs_of
from narrator.reports import lookup, views
from narrator.reports.inquiry import Inquiry

_MOST_CITED = 8


def answered(presenter: Presenter, ask: Ask, has_commands: bool = True) -> Report:
    if not (answering := Inquiry(presenter, ask).answering(ask.topic)):
        return Report(list(_shown(presenter, ask)), None)
    text, entries, more = answering()
    entries = sorted(set(entries))
    cited = ", ".join(map(str, entries[-_MOST_CITED:]))
    notes = [f"{'Entries' if len(entries) > 1 else 'Entry'} {cited}"] if entries else []
    notes += [f"`{more}` shows more"] if more and has_commands else []
    shown = f"{text} ({'; '.join(notes)}.)" if notes else text
    return Report([paragraph(shown)], {"answer": text, "entries": entries})


def _shown(presenter: Presenter, ask: Ask) -> Iterable[Block]:
    """For the questions that a table or a rule answers."""
    view, state = presenter.view, presenter.state
    names = [name for _, name in ask.things]
    match ask.topic:
        case "leader" if any(it.kind in ("leg", "tiebreak") for it in view.game.owed(state)):
            return views.status(presenter).blocks
        case "leader" | "standings":
            return views.standings(presenter).blocks
        case "sheet":
            return views.sheets(presenter, list(ask.players or state.players)).blocks
        case "odds":
            return presenter.odds.answer(state, [], "").blocks
        case "luck":
            return views.luck(presenter).blocks
        case "advice":
            return views.advice(presenter, ask.players[0]).blocks
        case "shop":
            return packs_of(view.game.name).shop(state).blocks
        case "calendar":
            return presenter.views.calendar(view).blocks
        case "coming":
            return lookup.coming(presenter, names)
        case "content":
            return lookup.about(presenter, names)
        case "rule":
            return [paragraph(presenter.prompt.rule(state, names[0]))]
        case "switches":
            return switches(presenter)
        case "saving":
            return [paragraph("Every line is saved at once.")]
        case "needless":
            return [paragraph("That needs no line.")]
        case "status":
            return views.status(presenter).blocks
    raise Refusal("question", "I can't answer that.")


def switches(presenter: Presenter) -> list[Block]:
    state = presenter.state
    lines = (
        f"rule {key} {'|'.join(it.values)} (now {state.rule(key)}): {it.about}"
        for key, it in state.switches.items()
    )
    return section("Switches", lines)

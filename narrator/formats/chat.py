"""A story cut down to one phone screen of plain text."""

from collections.abc import Callable

from ledger.core.words import counted, listed
from narrator.document import Sentence, for_chat
from narrator.formats import citing, results
from narrator.formats.telling import Telling, result, sentences

LIMIT = 900
_TITLE = 140
_STANDINGS = 360
_ITEMS = 8

Say = Callable[[Sentence], str]


def message(telling: Telling, cite: bool = False) -> str:
    def say(sentence: Sentence) -> str:
        return for_chat((citing.marked(sentence) if cite else sentence).text)

    is_race = telling.kind == "race"
    title = telling.view.state.title
    head = telling.races[telling.number].title if is_race else f"{title}: {telling.subject}"
    top = _clipped(for_chat(head), _TITLE)
    table = [] if is_race else [_clipped(for_chat(_standings(telling)), _STANDINGS)]
    foot = [*table, telling.teller.footer.text]
    room = LIMIT - len("\n\n".join([top, "", *foot, ""]))
    body = {"race": _race, "ceremony": _titles}.get(telling.kind, _digest)(telling, say, room)
    return "\n\n".join(filter(None, [top, _clipped(body, room), *foot])) + "\n"


def _race(telling: Telling, say: Say, room: int) -> str:
    """The result, and around it as much of the telling as fits."""
    race = telling.races[telling.number]
    told = sentences(race.prose)
    start = told.index(result(race))
    end = start + 1

    def fits(start: int, end: int) -> bool:
        return len(" ".join(map(say, told[start:end]))) <= room

    while start and fits(start - 1, end):
        start -= 1
    while end < len(told) and fits(start, end + 1):
        end += 1
    return " ".join(map(say, told[start:end]))


def _digest(telling: Telling, say: Say, room: int) -> str:
    """Every result in the story's words, else in brief, else only the latest ones."""
    if not telling.races:
        return "No race was finished."
    worded = [f"Race {number}: {say(result(it))}" for number, it in telling.races.items()]
    if len(worded) <= _ITEMS and len("\n".join(worded)) <= room:
        return "\n".join(worded)
    brief = [for_chat(_winners(telling, number)) for number in list(telling.races)[-_ITEMS:]]
    while True:
        skipped = len(worded) - len(brief)
        text = "\n".join([f"After {counted(skipped, 'earlier race')}:"] * bool(skipped) + brief)
        if len(text) <= room or len(brief) == 1:
            return text
        del brief[0]


def _winners(telling: Telling, number: int) -> str:
    field = telling.presenter.summary(number).finishers
    winners, beaten = ([it.name for it in field if it.won == won] for won in (True, False))
    if not winners:
        return f"Race {number}: no winner."
    return f"Race {number}: {listed(winners)} {f'beat {listed(beaten)}' if beaten else 'won'}."


def _titles(telling: Telling, say: Say, room: int) -> str:
    holders = results.holders(telling.view).items()
    return for_chat("\n".join(f"{title}: {listed(names)}" for title, names in holders))


def _standings(telling: Telling) -> str:
    view = telling.then
    unit = telling.presenter.unit
    rows = ", ".join(f"{it.name} {it.points} {unit}" for it in view.standings())
    return f"{results.standings_name(view)}: {rows or 'nobody has joined yet'}."


def _clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1].rstrip() + "…"

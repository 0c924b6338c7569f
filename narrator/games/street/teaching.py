"""Asking for the cards, cars, jobs, mods and figures that a Street line needs."""

import re

from ledger import Refusal
from ledger.games.street.features.aftermath import course_mods, prize_options
from ledger.games.street.game import STREET
from ledger.games.street.state import StreetState
from ledger.language.names import Names
from ledger.language.text import fold
from ledger.model.errors import MissingFigure, UnknownName
from ledger.model.words import listed
from narrator.games.street import lessons
from narrator.messages import explained
from narrator.talk import Desk, Talk, ask, ask_for_line, yes_or_no

# What to ask about a new name of each kind, and the verbs whose lines can bring one in.
_LESSONS = {
    "card": ("its checks, such as `speed handling`", ("course", "draw")),
    "mod": ("what it does, such as `speed +1, handling -1`", ("prize", "define")),
    "vehicle": ("its Speed, Power, Handling and Durability, such as `4 4 4 3`", ("driver", "tune")),
    "job": ("its wage, such as `$150` or `$100 + 2d6 x $20`", ("driver",)),
}
_LONGEST_NAME = 5
# Words of table talk, which no printed card or mod has in its name.
_TALK = re.compile(
    r"^(?:no|nope|nah|n/a|y|n|yes|ok|okay|skip|pass|cancel|back|later|same|done|oops)$|[?]"
    r"|^(?:none|nothing|no (?:prize|mod|card|thanks|idea)s?|never ?mind|wait|what|who|why|how)\b"
    r"|\b(?:too|also|as well)$|(?:n't|'ll|'re)\b"
    r"|\b(?:i|we|he|she|they|is|are|was|were|has|have|takes|gets|wants|wins|won|let's)\b"
)


def teach(desk: Desk, line: str, refusal: Refusal, again: bool = False) -> Talk[str | None]:
    state, hear = STREET.own(desk.campaign.history.state), desk.campaign.history.matcher().line
    if isinstance(refusal, UnknownName) and (bare := lessons.bare_name(hear(refusal.name))):
        return _renamed(line, refusal.name, bare)
    if refusal.code == "no-price" and ": sell " in line:
        answer = yield from ask_for_line(f"{refusal.message} How much?")
        return answer and f"{line} for {answer}"
    if refusal.code == "which-mod" and refusal.message.endswith("lists no mod yet."):
        answer = yield from ask_for_line("What is the mod on that card called?")
        return answer and f"prize {answer}"
    if refusal.code == "which-car" and (seat := re.fullmatch("Name one: (.+) in .+", refusal.hint)):
        answer = yield from ask_for_line(f"{refusal.message} Which races?")
        seated = re.sub(rf"(?i)\b{re.escape(seat[1])}\b", lambda it: f"{it[0]} in {answer}", line)
        return seated if answer else None
    if isinstance(refusal, MissingFigure):
        # `Theo buys a Sports Car for $900` has said it.
        readings = desk.campaign.history.matcher().readings(refusal.line)
        paid = [it[5:] for each in readings for it in each.claims if it.startswith("cash ")]
        is_said = len(paid) == 1 and refusal.figure in ("price", "repair cost") and not again
        question = f"What is the {refusal.figure} of {refusal.name}?"
        answer = paid[0] if is_said else (yield from ask_for_line(question))
        lesson = refusal.template.format(lessons.figure(hear(answer)))
    elif isinstance(refusal, UnknownName) and _can_introduce(state, line, refusal):
        new = f"“{refusal.name}” is a new {refusal.kind}"
        if len(hear(refusal.name).values("card")) > 1 and refusal.kind == "card":
            return None  # Several cards, and a slip among them.
        slip = refusal.suggestion and f"Type y if you meant {refusal.nearest}. If {new}, type"
        answer = yield from ask_for_line(f"{slip or f'{new}. Type'} {_LESSONS[refusal.kind][0]}.")
        if slip and yes_or_no(answer):
            return refusal.suggestion
        heard = hear(answer)
        known = heard.values(refusal.kind.replace("vehicle", "model"))
        if len(known) == 1 and not heard.kinds & {"stat", "number", "signed", "money"}:
            return _renamed(line, refusal.name, min(known))
        lesson = f"define {refusal.kind} {refusal.name}: {lessons.details(refusal.kind, heard)}"
    else:
        return None
    if not answer:
        return None
    try:
        yield from desk.answers(desk.record(lesson))
    except Refusal as problem:
        if mended := (yield from teach(desk, lesson, problem)):
            yield from desk.enter(mended)
        else:
            yield from explained(problem)
            return (yield from teach(desk, line, refusal, again=True))
    if isinstance(refusal, UnknownName) and _is_prize(line, refusal):
        yield from _attach(desk, state, refusal.name)
    return line


def _renamed(line: str, old: str, new: str) -> str:
    return re.sub(re.escape(old), lambda _: new, line, flags=re.IGNORECASE)


def _is_prize(statement: str, refusal: UnknownName) -> bool:
    return refusal.kind == "mod" and bool(re.match(r"(?i)(?!define ).*\bprizes?\b", statement))


def _attach(desk: Desk, state: StreetState, mod: str) -> Talk[None]:
    """Put a prize's mod on its card, so that the card is learned once."""
    blank = [card for card, mods in course_mods(state).items() if not mods]
    names = [state.catalog.cards[card].name for card in blank if card]
    while names and len(blank) > 1:
        question = f"Which card is {mod} on: {listed(names, 'or')}? (Enter leaves that open)"
        if not (answer := (yield from ask(question))):
            return
        said = desk.campaign.history.matcher().line(answer).values("card")
        try:
            cards = Names("card of this course", ((it, it) for it in names))
            names = [cards.find(min(said) if len(said) == 1 else answer)]
            break
        except Refusal as refusal:
            yield from explained(refusal)
    if names:
        yield from desk.answers(desk.record(f"define card {names[0]}: mod {mod}"))


def _can_introduce(state: StreetState, line: str, refusal: UnknownName) -> bool:
    kind, name = refusal.kind, fold(refusal.name)
    about_a_player = any(
        f"{name} ".startswith(f"{fold(it.name)} ") for it in state.players.values()
    )
    if about_a_player or _TALK.search(name) or len(name.split()) > _LONGEST_NAME:
        return False
    owed = any(debt.kind == "prize" for debt in state.debts)
    if _is_prize(line, refusal) and (not owed or prize_options(state)):
        return False  # A new name can only be a slip.
    return kind in _LESSONS and bool(re.search(rf"(?i)\b({'|'.join(_LESSONS[kind][1])})s?\b", line))

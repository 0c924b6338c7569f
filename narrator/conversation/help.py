"""What can be typed now: for `help`, and for Tab."""

import re
from collections.abc import Iterator
from itertools import islice, product

from ledger.language.text import fold
from narrator.conversation.commands import COMMANDS
from narrator.conversation.hearing import Hearing
from narrator.document import Block, paragraph, section
from narrator.presenter import TablePresenter

_AT_ANY_TIME = (
    "Say what happened in your own words, or ask: who is winning, what is next, a player's name.",
    "undo, status, sheet, standings, history, odds, advise, audit, recap, amend, table, quit",
    "Tab completes, the start of a name is enough, and ? rolls a die for you.",
    "`help all` lists every line, and `help rules` the switches.",
)
_ABOUT = {
    "amend": "amend PLACE LINE changes an earlier line. The place is an entry's number, or words "
    "such as `race 1 leg 2`. `oops`, and then what really happened, mends the latest.",
    "void": "void PLACE drops an earlier line.",
    "insert": "insert PLACE LINE puts a forgotten line in before that place.",
    "fix": "fix makes several corrections as one.",
    "undo": "undo takes back the newest line, and redo brings it back.",
    "force": "force LINE because REASON overrules a refusal.",
    "title": "title TEXT gives the campaign a new title.",
    "table": "table shows the QR code for phones. `table free NAME` frees a seat, `table new link` "
    "locks out the old one, and `table off` stops it.",
    "audit": "audit N goes through race N, die by die.",
    "recap": "recap tells the latest session; recap race N, one race; recap --all, everything.",
    "advise": "advise NAME lays out that player's choices. `rule advice off` bans it.",
    "odds": "odds gives the chances in this race. `odds off` hides them as it goes.",
}
_ALSO_CALLED = {
    "forg[eo]t|missed|earlier": "insert",
    "mistake|wrong|correct|change|edit|typo": "amend",
    "delete|erase|get rid": "void",
}
# The names in the grammar's examples, by the kind of thing that can stand in for them.
_STAND_INS = {
    "player": "NAME|Ahmed|Juniper|Mei|Sand Shark|Snake Stomper",
    "mod": "Turbo Kit|Nitrous|Rust|Sway Bar|Sticky Tires|MOD",
    "car": "Junker|Coupe|Roadster",
    "card": "Straightaway|Chicane|Hairpin|CARD",
}
_MOST_TRIED = 30


def on(presenter: TablePresenter, topic: str) -> list[Block]:
    """Any line that it gives whole would be accepted now. The rest have CAPITALS to fill in."""
    state, grammar, word = presenter.state, presenter.view.game.grammar, fold(topic)
    verbs = [*grammar.player_verbs.items(), *grammar.table_verbs.items()]
    if word == "rules":
        switches = (
            f"rule {key} {'|'.join(it.values)} (now {state.rule(key)}): {it.about}"
            for key, it in state.switches.items()
        )
        return section("Switches", switches)
    if word:
        stems = [it.removesuffix("s") for it in word.split() if len(it) > 2] or [word]
        stems += [key for pattern, key in _ALSO_CALLED.items() if re.search(pattern, word)]
        found = {
            it.example: 0 for key, it in verbs if word == "all" or key.startswith(tuple(stems))
        }
        about = [it for key, it in _ABOUT.items() if word == "all" or key.startswith(tuple(stems))]
        about += [
            f"{key} takes {', '.join(it.takes)}."
            for key, it in COMMANDS.items()
            if key == word and not about
        ]
        now = {it: _playable(presenter, it) for it in found}
        blocks = section("Lines", filter(None, now.values()))
        blocks += section("At another time", (_blanked(it) for it in found if not now[it]))
        blocks += section("The rule", presenter.rules_on(f"how to {word}"))
        none = paragraph(f"No line starts with “{topic}”. Try `help all`.")
        return [*blocks, *section("Commands", about)] or [none]
    first, *rest = presenter.askings()
    example = _playable(presenter, first.example) or _blanked(first.example)
    bare = example.removeprefix(first.opening).strip() if first.opening else ""
    others = [it.example for it in rest] + [
        it.example for key, it in verbs if key in presenter.useful_verbs()
    ]
    more = [_playable(presenter, it) for it in others if it]
    lines = [example + (f", or just: {bare}" if bare else "")]
    lines += [it for it in dict.fromkeys(more) if it and it != example]
    return [*section("Now", lines), *section("At any time", _AT_ANY_TIME)]


def _blanked(example: str) -> str:
    for kind, names in _STAND_INS.items():
        example = re.sub(names, "NAME" if kind == "player" else kind.upper(), example)
    return example


def _playable(presenter: TablePresenter, example: str) -> str:
    """The example, or its first part, with this table's names, if some such line is allowed."""
    hearing, names = Hearing(presenter), presenter.view.game.matcher(presenter.state).names()
    if example in COMMANDS or hearing.accepts(example):
        return example
    shorter = (example.partition(",")[0], re.sub(r"[ 0-9]+$", "", example))
    for text in dict.fromkeys((example, *shorter)):
        pieces = re.split(f"({'|'.join(_STAND_INS.values())})", text)
        kinds = [
            next(k for k, v in _STAND_INS.items() if it in v.split("|")) for it in pieces[1::2]
        ]
        for chosen in islice(product(*(names.get(it, ()) for it in kinds)), _MOST_TRIED):
            pieces[1::2] = chosen
            if hearing.accepts("".join(pieces)):
                return "".join(pieces)
    return ""


def vocabulary(presenter: TablePresenter, before: str) -> Iterator[str]:
    """What can be completed after the text so far."""
    state, grammar = presenter.state, presenter.view.game.grammar
    players = [it.name for it in state.players.values()]
    actions = [verb.name for verb in grammar.player_verbs.values()]
    if not (typed := fold(before.strip(" :"))):
        opening = presenter.askings()[0].opening
        yield from (*grammar.table_verbs, *COMMANDS, "force", "others", "help", "quit")
        if opening.endswith(":"):
            yield from (*actions, *players)
        else:
            yield from state.names() if opening else players
    elif typed == "others" or (
        typed not in grammar.table_verbs and any(fold(it).startswith(typed) for it in players)
    ):
        yield from actions
    else:
        yield from (*state.names(), *state.switches, *presenter.keywords)

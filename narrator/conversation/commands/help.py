"""What can be typed now: for `help`, and for Tab."""

import re
from collections.abc import Iterator
from itertools import islice, product

from ledger.language.intents import Record
from ledger.language.interpreter import Interpreter
from ledger.language.text import fold
from narrator.conversation.commands.declaring import COMMANDS, Word, command
from narrator.conversation.commands.options import Options
from narrator.conversation.exchange import Exchange
from narrator.document import Block, paragraph, section
from narrator.presenter import Presenter

_AT_ANY_TIME = (
    "Say what happened in plain words, or ask: who is winning, what is next, a player's name.",
    "undo, status, sheet, standings, history, odds, advise, audit, recap, amend, table, quit",
    "`oops`, and then what really happened, mends a recent line.",
    "Tab completes, the start of a name is enough, and ? rolls a die for you.",
    "`help all` lists every line, and `help rules` the switches.",
)
_FORCE = "force LINE because REASON overrules a refusal."
# The names in the grammar's examples, by the kind of thing that can stand in for them.
_STAND_INS = {
    "player": "NAME|Ahmed|Juniper|Mei|Sand Shark|Snake Stomper",
    "mod": "Turbo Kit|Nitrous|Rust|Sway Bar|Sticky Tires|MOD",
    "car": "Junker|Coupe|Roadster",
    "card": "Straightaway|Chicane|Hairpin|CARD",
}
_MOST_TRIED = 30


@command("", Word("TOPIC", "A line, a command, `rules` or `all`.", many=True), needs="evening")
def help(exchange: Exchange, options: Options) -> None:
    """Show what can be typed now."""
    presenter, interpreter = exchange.presenter, exchange.scribe.interpreter()
    if fold(options.text) == "rules":
        from narrator.reports.questions import switches

        exchange.say(switches(presenter))
    elif options.words:
        exchange.say(_on(presenter, interpreter, options.text))
    else:
        exchange.say(_now(presenter, interpreter))


def _now(presenter: Presenter, interpreter: Interpreter) -> list[Block]:
    """Any line that it gives whole would be accepted. The rest have CAPITALS to fill in."""
    grammar, useful = interpreter.game.grammar, presenter.prompt.useful_verbs(presenter.state)
    verbs = [*grammar.player_verbs.items(), *grammar.table_verbs.items()]
    first, *rest = (it.example for it in presenter.askings())
    others = [*rest, *(it.example for key, it in verbs if key in useful)]
    lines = [_playable(interpreter, first) or _blanked(first)]
    lines += [_playable(interpreter, it) for it in others if it]
    return [
        *section("Now", filter(None, dict.fromkeys(lines))),
        *section("At any time", _AT_ANY_TIME),
    ]


def _on(presenter: Presenter, interpreter: Interpreter, topic: str) -> list[Block]:
    grammar, words = interpreter.game.grammar, fold(topic).split()
    stems = (
        ("",) if words == ["all"] else tuple(it.removesuffix("s") for it in words if len(it) > 2)
    )
    verbs = [*grammar.player_verbs.items(), *grammar.table_verbs.items()]
    now = {
        it.example: _playable(interpreter, it.example) for key, it in verbs if key.startswith(stems)
    }
    about = [
        f"{' '.join([name, *(word.name for word in it.words)])}: {it.about}"
        for name, it in COMMANDS.items()
        if name.startswith(stems)
    ]
    topics = interpreter.matcher.line(topic, "request").values("topic")
    blocks = [
        *section("Lines", filter(None, now.values())),
        *section("At another time", (_blanked(it) for it in now if not now[it])),
        *section("The rule", (presenter.prompt.rule(presenter.state, it) for it in sorted(topics))),
        *section("Commands", [*about, _FORCE] if "force".startswith(stems) else about),
    ]
    return blocks or [paragraph(f"No line starts with “{topic}”. Try `help all`.")]


def _blanked(example: str) -> str:
    for kind, names in _STAND_INS.items():
        example = re.sub(names, "NAME" if kind == "player" else kind.upper(), example)
    return example


def _playable(interpreter: Interpreter, example: str) -> str:
    """The example, or its first part, with this table's names, if some such line is allowed."""
    if example in COMMANDS or _is_allowed(interpreter, example):
        return example
    names = interpreter.matcher.names()
    shorter = (example.partition(",")[0], example.rstrip(" 0123456789"))
    for text in dict.fromkeys((example, *shorter)):
        pieces = re.split(f"({'|'.join(_STAND_INS.values())})", text)
        kinds = [
            next(k for k, v in _STAND_INS.items() if it in v.split("|")) for it in pieces[1::2]
        ]
        for chosen in islice(product(*(names.get(it, ()) for it in kinds)), _MOST_TRIED):
            pieces[1::2] = chosen
            if _is_allowed(interpreter, "".join(pieces)):
                return "".join(pieces)
    return ""


def _is_allowed(interpreter: Interpreter, line: str) -> bool:
    return isinstance(interpreter.tried([line]).outcome, Record)


def vocabulary(presenter: Presenter, before: str) -> Iterator[str]:
    """What can be completed after the text so far."""
    state, game = presenter.state, presenter.view.game
    players = [it.name for it in state.players.values()]
    actions = [verb.name for verb in game.grammar.player_verbs.values()]
    if not (typed := fold(before.strip(" :"))):
        yield from (*game.grammar.table_verbs, *COMMANDS, "force", "others")
        owed = {it.kind for it in game.owed(state)[:1]}
        yield from state.names() if owed & {"course", "prize", "take"} else players
        yield from actions if "action" in owed else ()
    elif typed == "others" or (
        typed not in game.grammar.table_verbs and any(fold(it).startswith(typed) for it in players)
    ):
        yield from actions
    else:
        yield from (*state.names(), *state.switches, *presenter.terms.keywords)

"""What can be typed now: for `help`, and for Tab."""

from collections.abc import Iterator

from ledger.notation.text import fold
from narrator.document import Block, paragraph, section
from narrator.presenter import TablePresenter
from narrator.sitting.commands import COMMANDS

_AT_ANY_TIME = (
    "undo, status, sheet, standings, history, odds, audit, recap, amend, quit",
    "Tab completes, the start of a name is enough, and ? rolls a die for you.",
    "`others work` gives everyone who has not acted the same action.",
    "`help all` lists every line, and `help rules` the switches.",
)


def on(presenter: TablePresenter, topic: str) -> list[Block]:
    state, grammar = presenter.state, presenter.view.game.grammar
    name = next((it.name for it in state.players.values()), "NAME")
    verbs = [*grammar.player_verbs.items(), *grammar.table_verbs.items()]
    examples = [(word, verb.example.replace("NAME", name)) for word, verb in verbs]
    if topic == "rules":
        switches = (
            f"rule {key} {'|'.join(it.values)} (now {state.rule(key)}): {it.about}"
            for key, it in state.switches.items()
        )
        return section("Switches", switches)
    if topic:
        found = (it for word, it in examples if topic == "all" or word.startswith(topic.lower()))
        none = paragraph(f"No line starts with “{topic}”. Try `help all`.")
        return section("Lines", dict.fromkeys(found)) or [none]
    first, *rest = presenter.askings()
    bare = first.example.removeprefix(first.opening).strip() if first.opening else ""
    others = [it.example for it in rest if it.example]
    others += [it for word, it in examples if word in presenter.useful_verbs()]
    now = [first.example + (f", or just: {bare}" if bare else "")]
    now += [it for it in dict.fromkeys(others) if it != first.example]
    return [*section("Now", now), *section("At any time", _AT_ANY_TIME)]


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

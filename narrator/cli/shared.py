"""The shell's face of each command that it shares with the prompt, made from its declaration."""

from collections.abc import Callable, Iterator
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Argument, Option

from ledger import Campaign
from ledger.language import changes
from narrator.cli import eaten, locate
from narrator.cli.options import Ledger
from narrator.cli.running import converse
from narrator.conversation.commands import COMMANDS, Call, changing
from narrator.conversation.commands.declaring import Declared
from narrator.conversation.commands.options import Options, flag_of, spellings


def functions() -> dict[str, Callable[..., None]]:
    return {name: _function(name, it) for name, it in COMMANDS.items() if it.needs != "evening"}


def _function(name: str, declared: Declared) -> Callable[..., None]:
    def run(ledger: Path | None = None, **given: Any) -> None:
        words: list[str] = []
        for word in declared.words:
            value = given.pop(word.name)
            words += map(str, value if word.many and value else [] if value is None else [value])
        options = Options(words, **{key: it for key, it in given.items() if it is not None})
        campaign = _campaign(declared, options, ledger)
        if changing.LINE in declared.words:
            _require_whole_amounts(campaign, name, words)
        converse(campaign, Call(name, options), doing=declared.doing)

    run.__doc__ = declared.run.__doc__
    parameters = list(_parameters(declared))
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {it.name: it.annotation for it in parameters}
    return run


def _parameters(declared: Declared) -> Iterator[Parameter]:
    def parameter(name: str, kind: Any, info: object, default: object) -> Parameter:
        annotation = Annotated[kind, info] if info else kind
        return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)

    for word in declared.words:
        kind: Any = list[str] if word.many else word.type
        argument = Argument(help=word.help)
        if word.required:
            yield parameter(word.name, kind, argument, Parameter.empty)
        else:
            yield parameter(word.name, kind | None, argument, None)
    for name in declared.flags:
        flag, kind = flag_of(name), get_args(Options.__annotations__[name])[0]
        if name == "format":
            kind = Literal[declared.formats]
        option = Option(*spellings(name), metavar=flag.metavar, help=flag.help)
        yield parameter(
            name, kind if kind is bool else kind | None, option, False if kind is bool else None
        )
    if declared.needs != "nothing":
        yield parameter("ledger", Ledger, None, None)


def _campaign(declared: Declared, options: Options, ledger: Path | None) -> Campaign:
    if declared.needs == "nothing" or (declared.needs == "ledger or words" and options.words):
        return Campaign(Path())
    return Campaign(locate.existing(ledger)) if declared.needs == "path" else locate.opened(ledger)


def _require_whole_amounts(campaign: Campaign, name: str, words: list[str]) -> None:
    place, *line = words

    def rehearsed(text: str) -> object:
        interpreter = campaign.scribe().interpreter()
        request = changes.request(
            interpreter, "insert" if name == "insert" else "amend", place, text
        )
        return [edit.command for edit in campaign.plan([request]).edits]

    eaten.require_whole_amounts(" ".join(line), rehearsed)

"""The part of Jinja that a voice may use: nothing in it can run or grow without end."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, wraps
from itertools import count

from jinja2 import StrictUndefined, Template, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ledger.model import limits
from ledger.model.words import dollars
from narrator.story import grammar

# These make text or lists of any size from one small number.
_PADDING = "batch center expandtabs indent ljust rjust slice to_bytes tojson wordwrap zfill"
_WIDE_FIELD = re.compile(r"[%:][^ }a-z]*(\d{3}|[*{])")
_STATEMENTS = (nodes.Output, nodes.If, nodes.For, nodes.Assign)


def _require_short(length: int) -> None:
    if length > limits.SENTENCE_CHARACTERS:
        raise ValueError(f"a line can say at most {limits.SENTENCE_CHARACTERS:,} characters")


def _bounded(name: str, helper: Callable[..., object], *own: object) -> Callable[..., object]:
    """The filter or method, refusing before it makes far more than it was given."""

    @wraps(helper)
    def call(*arguments: object, **named: object) -> object:
        given = [it for it in (*own, *arguments, *named.values()) if isinstance(it, str | list)]
        if name in _PADDING.split() or ("format" in name and _WIDE_FIELD.search(str(given))):
            raise ValueError("a line cannot pad text out")
        if name in ("join", "replace") and len(given) > 1:
            second, longest = sorted(map(len, given))[-2:]
            _require_short(second * longest // 100)
        result = helper(*arguments, **named)
        _require_short(len(str(result)) if isinstance(result, str | list | tuple | dict) else 0)
        return result

    return call


class _Sandbox(ImmutableSandboxedEnvironment):
    # Facts arrive worked out, and a stray 9**9**9 must not hang the evening.
    intercepted_binops = frozenset(("*", "**", "%"))

    def call_binop(self, context: Context, operator: str, left: object, right: object) -> object:
        if operator != "%":
            raise ValueError("templates do no arithmetic")
        return _bounded("format", self.binop_table["%"])(left, right)

    def call(self, context: Context, method: object, /, *given: object, **named: object) -> object:
        if isinstance(owner := getattr(method, "__self__", None), str | int) and callable(method):
            method = _bounded(getattr(method, "__name__", ""), method, owner)
        return super().call(context, method, *given, **named)

    def wrap_str_format(self, value: object) -> Callable[..., str] | None:
        if safe := super().wrap_str_format(value):
            _bounded("format", str)(getattr(value, "__self__", ""))
        return safe


def _never_none(value: object) -> object:
    if value is None:
        raise ValueError("a value is None")
    return value


def _metered(items: Iterable[object], rounds: Iterator[int]) -> Iterator[object]:
    for item in items:
        _require_short(next(rounds))
        yield item


@cache
def environment() -> ImmutableSandboxedEnvironment:
    sandbox = _Sandbox(undefined=StrictUndefined, finalize=_never_none)
    sandbox.globals.clear()
    own = ("words", "ordinal", "count", "times", "the", "a", "stopped", "spoken", "faces", "chance")
    filters = sandbox.filters | {name: getattr(grammar, name) for name in own}
    filters |= {"names": grammar.and_list, "dollars": dollars}
    filters |= {"_metered": _metered, "_kept": lambda value: value}
    sandbox.filters = {name: _bounded(name, helper) for name, helper in filters.items()}
    return sandbox


def template(text: str) -> Template:
    tree = environment().parse(text)
    for it in list(tree.find_all(nodes.Stmt)):
        if not isinstance(it, _STATEMENTS) or getattr(it, "recursive", False):
            raise ValueError("a line can use `if`, `for` and `set`, and no other statement")
        if isinstance(it, nodes.For):
            it.iter = _filtered(it.iter, "_metered", nodes.Name("_rounds", "load"))
        elif isinstance(it, nodes.Assign):
            it.node = _filtered(it.node, "_kept")
    tree.set_environment(environment()).set_lineno(1)
    return environment().from_string(tree)


def _filtered(node: nodes.Node, name: str, *arguments: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None)


def rendered(template: Template, values: Mapping[str, object]) -> str:
    text = ""
    for piece in template.generate(values, _rounds=count()):
        text += piece
        _require_short(len(text))
    return text

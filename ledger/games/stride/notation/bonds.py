"""Reading `bond` and `sees`."""

from ledger.games.stride import commands as c
from ledger.games.stride.notation.base import StrideScope, grammar
from ledger.notation.forms import free_text, read_form
from ledger.notation.text import unreadable, without_stop

_BOND = "bond Snake Stomper, Sand Shark"
_SEES = "Sand Shark: sees Snake Stomper as a rival"


@grammar.table("bond", _BOND)
def read_bond(scope: StrideScope, text: str) -> c.Bond:
    names = [name for name in text.split(",") if name.strip()]
    if len(names) == 1:
        forms = [f"{{first}} {joiner} {{second}}" for joiner in ("and", "with", "&")]
        players = list(
            read_form(text, forms, _BOND, first=scope.players, second=scope.players).values.values()
        )
    else:
        players = [scope.players.find(name) for name in names]
    if len(players) != 2 or players[0] == players[1]:
        raise unreadable("A bond is between two racers.", _BOND)
    return c.Bond((players[0], players[1]))


@grammar.player("bond", "NAME: bond with Sand Shark")
def read_own_bond(scope: StrideScope, player: str, text: str) -> c.Bond:
    other = read_form(text, ["with {other}", "{other}"], _BOND, other=scope.players).parts["other"]
    return read_bond(scope, f"{scope.state.name(player)}, {other.label}")


@grammar.player("sees see", "NAME: sees Snake Stomper as a rival", "free")
def read_sees(scope: StrideScope, player: str, text: str) -> c.Sees:
    forms = ["{other} as {words}"]
    parts = read_form(without_stop(text), forms, _SEES, other=scope.players, words=free_text).values
    if parts["other"] == player:
        raise unreadable("A bond is with someone else.", _SEES)
    return c.Sees(player, parts["other"], parts["words"])

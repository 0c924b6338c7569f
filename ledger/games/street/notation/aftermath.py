"""Reading what follows a race: the prize, a `take` and the d4."""

from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, grammar, mods
from ledger.games.street.rules.aftermath import D4, prize_options
from ledger.notation.dice import read_face
from ledger.notation.forms import read_form
from ledger.notation.text import fold


@grammar.table("prize", "prize Sticky Tires")
def read_prize(scope: StreetScope, text: str) -> c.ClaimPrize:
    on_course = prize_options(scope.state) if scope.state.race else None
    forms = ["mod {mod}", "{mod}"]
    return c.ClaimPrize(
        read_form(text, forms, "prize Sticky Tires", mod=mods(scope, on_course or ())).values["mod"]
    )


@grammar.player("prize", "NAME: prize Sticky Tires")
def read_own_prize(scope: StreetScope, player: str, text: str) -> c.ClaimPrize:
    return c.ClaimPrize(read_prize(scope, text).mod, player)


@grammar.table("take", "take Sway Bar from Mei")
def read_take(scope: StreetScope, text: str) -> c.Take:
    losers = [debt.loser for debt in scope.state.debts if debt.loser]
    theirs = [mod for loser in losers for mod in scope.state.players[loser].all_mods()]
    forms = ["mod {mod} from {loser}", "{mod} from {loser}"]
    if len(set(losers)) == 1:
        forms.append("{mod}")
    parts = read_form(
        text, forms, "take Sway Bar from Mei", mod=mods(scope, theirs), loser=scope.players
    ).values
    return c.Take(parts["mod"], parts.get("loser") or losers[0])


@grammar.player("learn", "NAME: learn 4")
def read_learn(scope: StreetScope, player: str, text: str) -> c.Learn:
    return c.Learn(player, read_face(fold(text), D4, scope.roll))

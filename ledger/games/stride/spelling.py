"""Writing Stride commands back as lines, in full, as they read against the state before them."""

from collections.abc import Sequence

from ledger.games.kinds import Dispatch
from ledger.games.stride import commands as c
from ledger.games.stride.content import STATS, Content, Fixture, Setting
from ledger.games.stride.state import StrideState
from ledger.games.table import spelling as table
from ledger.games.table.spelling import closed, headed, joined
from ledger.notation.dice import spell_sum

spell: Dispatch[StrideState, str] = Dispatch(table.spell)


def definition(calendar: Sequence[Fixture], item: Content) -> str:
    if isinstance(item, Setting):
        return f"define setting {item.name}: voice {item.voice}"
    if isinstance(item, Fixture):
        qualifiers = [f"qualifier {calendar[date].name}" for date in item.qualifiers]
        return headed(f"define race {item.name}", [item.distance, item.grade, *qualifiers])
    races = [f"race {calendar[date].name}" for date in item.dates]
    return headed(
        f"define series {item.name}", races + [f"{it.wins} wins pay {it.vp}" for it in item.tiers]
    )


@spell.on(c.Define)
def define(state: StrideState, command: c.Define) -> str:
    return definition(state.calendar, command.item)


@spell.on(c.LoadPack)
def pack(state: StrideState, command: c.LoadPack) -> str:
    calendar = [item for item in command.items if isinstance(item, Fixture)]
    return "\n".join([f"# {command.label}", *(definition(calendar, it) for it in command.items)])


@spell.on(c.Join)
def join(state: StrideState, command: c.Join) -> str:
    details = [f"{stat} {value}" for stat, value in zip(STATS, command.stats, strict=True)]
    about = {"pronouns": command.pronouns, "look": command.look, "house": command.house}
    details += [f"{label} {text}" for label, text in about.items() if text]
    return closed(
        headed(f"racer {command.name}", details + [f"title {it}" for it in command.titles])
    )


@spell.on(c.DrawCard)
def card(state: StrideState, command: c.DrawCard) -> str:
    return f"card ?{command.code}" if command.dealt else f"card {command.code}"


@spell.on(c.Go)
def go(state: StrideState, command: c.Go) -> str:
    plan = command.plan
    return joined(
        f"{state.name(command.player)}:", plan.action, plan.stat, spell_sum(plan.dice, plan.total)
    )


@spell.on(c.Ready)
def ready(state: StrideState, command: c.Ready) -> str:
    return f"{state.name(command.player)}: ready"


@spell.on(c.Bond)
def bond(state: StrideState, command: c.Bond) -> str:
    return f"bond {', '.join(map(state.name, command.players))}"


@spell.on(c.Sees)
def sees(state: StrideState, command: c.Sees) -> str:
    return closed(
        f"{state.name(command.player)}: sees {state.name(command.other)} as {command.text}"
    )

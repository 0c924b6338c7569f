"""The finish and what follows it: the reward, stakes, the prize and the losers' d4."""

from contextlib import suppress

from ledger.games.common.rules import require_running, roll_all
from ledger.games.street import events as e
from ledger.games.street import lessons
from ledger.games.street.content import Mod
from ledger.games.street.events import Asset, Debt
from ledger.games.street.features import holdings
from ledger.games.street.features.common import defined, driver_of, see_sheet
from ledger.games.street.features.lookups import mods
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import Driver, LiveRace, StreetState
from ledger.language.dice import Face, Miscount, read_face
from ledger.language.names import Names
from ledger.language.slots import read_slots
from ledger.language.text import fold
from ledger.model.errors import Gap, Refusal, Remedy, followed
from ledger.model.kinds import Command
from ledger.model.words import listed

D4 = 4


class ClaimPrize(Command, frozen=True, tag="prize/1"):
    mod: str
    player: str | None = None


class Take(Command, frozen=True, tag="take/1"):
    mod: str
    loser: str


class Learn(Command, frozen=True, tag="learn/1"):
    player: str
    face: Face


STORED = (ClaimPrize, Take, Learn)


@grammar.table("prize", "prize Sticky Tires")
def read_prize(scope: StreetScope, text: str) -> ClaimPrize:
    state, example = scope.state, "prize Sticky Tires"
    on_course = prize_options(state) if state.race else None
    printed, card = course_mods(state), None
    with suppress(Refusal):
        raced = Names("card", ((state.catalog.cards[it].name, it) for it in printed if it))
        card = read_slots(text, ["card {card}", "{card}"], example, card=raced).parts["card"]
    try:
        known = mods(scope, on_course or ())
        if any(it.kind == "prize" for it in state.debts):
            known.teaching(lessons.about("mod"))
        mod = read_slots(text, ["mod {mod}", "{mod}"], example, mod=known).parts["mod"]
        if not card or mod.exact or (not card.exact and mod.value in (on_course or [mod.value])):
            return ClaimPrize(mod.value)
    except Refusal:
        if not card:
            raise
    options = printed[card.value]
    if len(options) != 1:
        has = f"comes with {listed(state.mod_names(options), 'or')}"
        message = f"{card.label} {has if options else 'lists no mod yet'}."
        refusal = Refusal(
            "which-mod", message, "Name the mod on the card that was raced: prize MOD"
        )
        choices = tuple(state.mod_names(options))
        question = f"Which mod is on the {card.label}?"
        raise refusal.asking(Gap(question, "prize-answer", str.splitlines, choices=choices))
    return ClaimPrize(options[0])


@grammar.player("prize", "NAME: prize Sticky Tires")
def read_own_prize(scope: StreetScope, player: str, text: str) -> ClaimPrize:
    return ClaimPrize(read_prize(scope, text).mod, player)


@grammar.table("take", "take Sway Bar from Mei")
def read_take(scope: StreetScope, text: str) -> Take:
    losers = [debt.loser for debt in scope.state.debts if debt.loser]
    theirs = [mod for loser in losers for mod in scope.state.players[loser].all_mods()]
    forms = ["mod {mod} from {loser}", "{mod} from {loser}"]
    if len(set(losers)) == 1:
        forms.append("{mod}")
    parts = read_slots(
        text, forms, "take Sway Bar from Mei", mod=mods(scope, theirs), loser=scope.players
    ).values
    return Take(parts["mod"], parts.get("loser") or losers[0])


@grammar.player("learn", "NAME: learn 4")
def read_learn(scope: StreetScope, player: str, text: str) -> Learn:
    return Learn(player, read_face(fold(text), D4, scope.roll))


def reward(state: StreetState, race: LiveRace) -> e.Reward:
    opponents = len(race.entrants) - 1
    return e.Reward(
        legs=len(race.course) // 2,
        field=opponents if state.rule("race-reward") == "opponents" else opponents + 1,
        dead_heat=race.dead_heats if state.rule("dead-heat") == "each" else min(race.dead_heats, 1),
        scene=len(race.in_scenes),
    )


def finish(draft: StreetDraft, race: LiveRace, winner: str | None) -> None:
    state = draft.state
    champion = state.players.get(winner or "")
    paid = reward(state, race) if champion else None
    draft.emit(e.RaceEnded(winner, paid))
    losers = [state.players[player] for player in race.drivers if player != winner]
    if champion and paid:
        draft.emit(e.RespectChanged(champion.id, paid.total, "race"))
        draft.emit(e.DebtIncurred(e.Debt("prize", champion.id)))
        for loser in losers:
            _collect(draft, loser, champion, race.entrants[loser.id].stakes)
    for player in race.drivers:
        if state.rule("skill-refresh") == "race" and (spent := race.entrants[player].skill_spent):
            draft.emit(e.SkillChanged(player, spent, "refresh"))
    for loser in losers:
        draft.emit(e.DebtIncurred(e.Debt("learn", loser.id, optional=loser.skill >= D4)))


def _collect(draft: StreetDraft, loser: Driver, winner: Driver, stakes: list[Asset]) -> None:
    # Mods before cars, so that a mod staked beside its own car still arrives as a spare.
    for stake in sorted(stakes, key=lambda it: it.kind == "car"):
        if stake.kind == "mod":
            holdings.surrender_mod(draft, loser, winner, stake.id, "stake")
        elif stake.kind != "any mod":
            holdings.hand_over(draft, loser, winner, stake, "stake")
    for _ in range(min(stakes.count(Asset("any mod")), len(loser.all_mods()))):
        draft.emit(e.DebtIncurred(e.Debt("take", winner.id, loser.id)))


def lapse_debts(draft: StreetDraft) -> None:
    state = draft.state
    for debt in list(state.debts):
        if not debt.optional:
            what = {"prize": "prize", "take": "pick of a mod", "learn": "d4"}[debt.kind]
            lapsed = (
                f"{state.name(debt.player)}'s {what} from race {state.races_run} was never "
                "recorded, and has lapsed."
            )
            line = debt_line(state, debt)
            words = f"To restore it, insert “{line}” before entry {draft.entry}."
            remedy = Remedy(words, "restore", entry=draft.entry, line=line)
            draft.warnings.append(followed(lapsed, remedy))
        draft.emit(e.Lapsed(debt))


def course_mods(state: StreetState) -> dict[str | None, list[str]]:
    """The mods that each card of the course may carry. Bare checks, under None, have none."""
    printed: dict[str | None, list[str]] = {}
    if race := state.race:
        for index, leg in enumerate(race.course):
            on_card = state.catalog.cards[leg.card].mods if leg.card else ()
            on_copy = [mod for mod in on_card if mod == race.dealt_mods.get(index)] or on_card
            printed[leg.card] = list(dict.fromkeys([*printed.get(leg.card, ()), *on_copy]))
    return printed


def prize_options(state: StreetState) -> list[str] | None:
    """The mods on the course's cards; None if one of them lists none, and so allows any."""
    lists = course_mods(state).values()
    return list(dict.fromkeys(mod for mods in lists for mod in mods)) if all(lists) else None


def _debt(state: StreetState, kind: str, player: str | None, refusal: str) -> e.Debt:
    require_running(state)
    for debt in state.debts:
        if debt.kind == kind and player in (None, debt.loser or debt.player):
            return debt
    if state.open_race and state.open_race.phase != "setup":
        raise (Miscount if state.open_race.is_fixed else Refusal)(
            "race-open", "The race is not over yet.", f"Type: {state.open_race.next_round} DICE"
        )
    owed = [f"`{debt_line(state, debt)}`" for debt in state.debts if not debt.optional]
    hint = f"Still owed: {listed(owed)}." if owed else "If it lapsed, `insert` it after its race."
    raise Refusal("not-owed", refusal, hint)


@decide.on(ClaimPrize)
def claim_prize(draft: StreetDraft, command: ClaimPrize) -> None:
    state = draft.state
    to_whom = f" to {driver_of(state, command.player).name}" if command.player else ""
    debt = _debt(
        state, "prize", command.player, f"No prize is owed{to_whom}: a race's winner takes one."
    )
    mod = defined(state.catalog.mods, command.mod)
    options = prize_options(state)
    if options is not None and mod.id not in options:
        message = f"The prize comes from a card of the course, and none of them has {mod.name}."
        hint = f"Choose from: {', '.join(state.mod_names(options))}."
        draft.object("not-on-course", message, hint, _which_card(state, mod))
    draft.emit(e.PrizeClaimed(debt.player, mod.id))
    draft.emit(e.Settled(debt))


def _which_card(state: StreetState, mod: Mod) -> Gap | None:
    """Copies of a card carry different mods, so this may be one that had yet to come up."""
    if any(mod.id in it.mods for it in state.catalog.cards.values()):
        return None
    raced = {
        state.catalog.cards[it].name: state.catalog.cards[it] for it in course_mods(state) if it
    }

    def lines(answer: str) -> list[str]:
        card = Names("card of this course", raced.items()).find(answer)
        printed = (f"mod {it}" for it in state.mod_names([*card.mods, mod.id]))
        return [f"define card {card.name}: {', '.join(printed)}"]

    return Gap(f"Which card is {mod.name} on?", "which-card", lines, True, choices=tuple(raced))


@decide.on(Take)
def take(draft: StreetDraft, command: Take) -> None:
    state = draft.state
    loser = driver_of(state, command.loser)
    debt = _debt(state, "take", loser.id, f"{loser.name} has not lost a stake of any mod.")
    mod = defined(state.catalog.mods, command.mod)
    if mod.id not in loser.all_mods():
        raise Refusal("not-owned", f"{loser.name} has no {mod.name}.", see_sheet(loser))
    holdings.surrender_mod(draft, loser, state.players[debt.player], mod.id, "take")
    draft.emit(e.Settled(debt))


@decide.on(Learn)
def learn(draft: StreetDraft, command: Learn) -> None:
    driver = driver_of(draft.state, command.player)
    refusal = f"{driver.name} is owed no d4: each loser of a race rolls one, once."
    debt = _debt(draft.state, "learn", driver.id, refusal)
    if roll_all(draft, driver.id, "learn", D4, [command.face]) > driver.skill:
        draft.emit(e.SkillChanged(driver.id, 1, "lesson"))
    draft.emit(e.Settled(debt))


def debt_line(state: StreetState, debt: Debt) -> str:
    """The line that would settle a debt, with a placeholder for what only the table knows."""
    if debt.loser:
        return f"take MOD from {state.name(debt.loser)}"
    return "prize MOD" if debt.kind == "prize" else f"{state.name(debt.player)}: learn D4"


@spell.on(ClaimPrize)
def spell_prize(state: StreetState, command: ClaimPrize) -> str:
    return f"prize {state.catalog.mods[command.mod].name}"


@spell.on(Take)
def spell_take(state: StreetState, command: Take) -> str:
    return f"take {state.catalog.mods[command.mod].name} from {state.name(command.loser)}"


@spell.on(Learn)
def spell_learn(state: StreetState, command: Learn) -> str:
    return f"{state.name(command.player)}: learn {command.face}"

"""The finish and what follows it: the reward, stakes, the prize and the losers' d4."""

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street.rules import holdings
from ledger.games.street.rules.base import StreetDraft, decide, defined, driver_of, see_sheet
from ledger.games.street.spelling import debt_line
from ledger.games.street.state import Driver, Race, StreetState
from ledger.games.table.rules import require_running, roll_all
from ledger.notation.dice import Miscount
from ledger.words import listed, quoted

D4 = 4


def reward(state: StreetState, race: Race) -> e.Reward:
    opponents = len(race.entrants) - 1
    return e.Reward(
        legs=len(race.course) // 2,
        field=opponents if state.rule("race-reward") == "opponents" else opponents + 1,
        dead_heat=race.dead_heats if state.rule("dead-heat") == "each" else min(race.dead_heats, 1),
        scene=len(race.in_scenes),
    )


def finish(draft: StreetDraft, race: Race, winner: str | None) -> None:
    state = draft.state
    champion = state.players.get(winner or "")
    paid = reward(state, race) if champion else None
    draft.emit(e.RaceEnded(winner, paid))
    losers = [state.players[player] for player in race.drivers if player != winner]
    if champion and paid:
        draft.emit(e.RespectChanged(champion.id, paid.total, "race"))
        draft.emit(e.Owed(e.Debt("prize", champion.id)))
        for loser in losers:
            _collect(draft, loser, champion, race.entrants[loser.id].stakes)
    for player in race.drivers:
        if state.rule("skill-refresh") == "race" and (spent := race.entrants[player].skill_spent):
            draft.emit(e.SkillChanged(player, spent, "refresh"))
    for loser in losers:
        draft.emit(e.Owed(e.Debt("learn", loser.id, optional=loser.skill >= D4)))


def _collect(draft: StreetDraft, loser: Driver, winner: Driver, stakes: list[c.Asset]) -> None:
    # Mods before cars, so that a mod staked beside its own car still arrives as a spare.
    for stake in sorted(stakes, key=lambda it: it.kind == "car"):
        if stake.kind == "mod":
            holdings.surrender_mod(draft, loser, winner, stake.id, "stake")
        elif stake.kind != "any mod":
            holdings.hand_over(draft, loser, winner, stake, "stake")
    for _ in range(min(stakes.count(c.Asset("any mod")), len(loser.all_mods()))):
        draft.emit(e.Owed(e.Debt("take", winner.id, loser.id)))


def lapse_debts(draft: StreetDraft) -> None:
    state = draft.state
    for debt in list(state.debts):
        if not debt.optional:
            what = {"prize": "prize", "take": "pick of a mod", "learn": "d4"}[debt.kind]
            draft.warnings.append(
                f"{state.name(debt.player)}'s {what} from race {state.races_run} was never "
                "recorded, and has lapsed. To restore it: "
                f"rivercity insert {draft.entry} {quoted(debt_line(state, debt))}"
            )
        draft.emit(e.Lapsed(debt))


def prize_options(state: StreetState) -> list[str] | None:
    """The mods on the course's cards; None if one of them lists none, and so allows any."""
    assert state.race
    lists = [state.catalog.cards[leg.card].mods if leg.card else () for leg in state.race.course]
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


@decide.on(c.ClaimPrize)
def claim_prize(draft: StreetDraft, command: c.ClaimPrize) -> None:
    state = draft.state
    to_whom = f" to {driver_of(state, command.player).name}" if command.player else ""
    debt = _debt(
        state, "prize", command.player, f"No prize is owed{to_whom}: a race's winner takes one."
    )
    mod = defined(state.catalog.mods, command.mod)
    options = prize_options(state)
    if options is not None and mod.id not in options:
        message = f"The prize comes from a card of the course, and none of them has {mod.name}."
        draft.object(
            "not-on-course", message, f"Choose from: {', '.join(state.mod_names(options))}."
        )
    draft.emit(e.PrizeClaimed(debt.player, mod.id))
    draft.emit(e.Settled(debt))


@decide.on(c.Take)
def take(draft: StreetDraft, command: c.Take) -> None:
    state = draft.state
    loser = driver_of(state, command.loser)
    debt = _debt(state, "take", loser.id, f"{loser.name} has not lost a stake of any mod.")
    mod = defined(state.catalog.mods, command.mod)
    if mod.id not in loser.all_mods():
        raise Refusal("not-owned", f"{loser.name} has no {mod.name}.", see_sheet(loser))
    holdings.surrender_mod(draft, loser, state.players[debt.player], mod.id, "take")
    draft.emit(e.Settled(debt))


@decide.on(c.Learn)
def learn(draft: StreetDraft, command: c.Learn) -> None:
    driver = driver_of(draft.state, command.player)
    refusal = f"{driver.name} is owed no d4: each loser of a race rolls one, once."
    debt = _debt(draft.state, "learn", driver.id, refusal)
    if roll_all(draft, driver.id, "learn", D4, [command.face]) > driver.skill:
        draft.emit(e.SkillChanged(driver.id, 1, "lesson"))
    draft.emit(e.Settled(debt))

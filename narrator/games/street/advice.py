"""Street's advice, in words and JSON."""

from collections.abc import Sequence

from ledger.games.street.advice import garage, grid, rerolls
from ledger.games.street.state import STRANGER, StreetState
from ledger.history.view import View
from ledger.model.words import dollars, listed, percent
from narrator.document import Block, Grid, Heading, Report, paragraph
from narrator.games.street.odds import typical_course
from narrator.games.street.packs import described

# A wager is called fair while its average gain is under this share of all that is staked.
_FAIR = 0.025
Part = tuple[list[Block], dict[str, object]]


def report(view: View[StreetState], player: str) -> Report:
    state, parts = view.state, list[Part]()
    race, options = state.open_race, _options(view, player)
    if race and race.phase == "setup" and player in race.entrants:
        if not race.course:
            parts.append(_draft(state, player))
        if race.course or STRANGER not in race.entrants:
            parts.append(_wager(state, player))
    elif mods := garage.on_offer(state, player):
        parts.append(_prize(state, player, mods))
    elif options and (race or any(it.win > options[0].win for it in options)):
        parts.append(_rerolls(state, player, options))
    elif not state.ended:
        parts.append(_tune(state, player))
    blocks = [block for blocks, _ in parts for block in blocks]
    data = {"name": state.name(player), "options": [it._asdict() for it in options]}
    return Report(
        blocks or [paragraph("The game is over, so there is nothing left to choose.")],
        data | {key: value for _, found in parts for key, value in found.items()},
    )


def before_a_wreck(view: View[StreetState], player: str) -> str:
    """The figures for rerolling the 8 that wrecks the car."""
    eights = [it for it in _options(view, player) if it.reroll == 8]
    if not eights:
        return ""
    best = max(eights, key=lambda it: it.win)
    return (
        f"With a reroll, {view.state.name(player)} wins {percent(best.win, margin=best.margin)} "
        f"and wrecks {percent(best.wreck)}, with Skill {best.skill} left."
    )


def _options(view: View[StreetState], player: str) -> list[rerolls.Option]:
    return rerolls.options(view.state, view.steps, view.history.state_after, player)


def _rerolls(state: StreetState, player: str, options: Sequence[rerolls.Option]) -> Part:
    rows = dict.fromkeys(
        (
            f"Reroll the {it.reroll} ({it.stat.title()})" if it.stat else "Keep the dice",
            percent(it.win, 1, it.margin),
            percent(it.wreck, 1),
            it.skill,
        )
        for it in options
    )
    notes = ["Nobody rerolls after this."]
    if not options[1:]:
        notes = ["There is no die to reroll." if options[0].skill else "No Skill is left to spend."]
    elif state.rule("skill-refresh") == "never":
        notes.append("Spent Skill stays spent, and its worth in later races is not counted.")
    table = Grid(["Choice", "Wins", "Wrecks", "Skill left"], list(rows))
    return [Heading(f"{state.name(player)}'s dice"), table, paragraph(" ".join(notes))], {}


def _draft(state: StreetState, player: str) -> Part:
    picks = grid.draft(state, player)
    rows = [
        [", ".join(cards), *(percent(it, margin=odds.margin) for it in odds.win.values())]
        for cards, odds in picks
    ]
    blocks: list[Block] = [
        Heading(f"Cards, best for {state.name(player)} first"),
        Grid(["Card", *map(state.name, picks[0].odds.win)], rows),
        paragraph("Each driver's chance to win if every leg were that card, with no rerolls."),
    ]
    return blocks, {
        "draft": [{"cards": it.cards, "win": _named(state, it.odds.win)} for it in picks]
    }


def _wager(state: StreetState, player: str) -> Part:
    assert state.race
    bet, name = grid.wager(state, player), state.name(player)
    course = "this course" if state.race.course else typical_course(state, len(state.race.drivers))
    lines = [f"{name} wins {percent(bet.win, margin=bet.margin)} over {course}, with no rerolls."]
    if STRANGER in state.race.entrants:
        return [paragraph(f"{lines[0]} There is no wager against the Stranger.")], {}
    if bet.stake or bet.against:
        verdict = "A good bet" if bet.gain > 0 else "A bad bet"
        if abs(bet.gain) < _FAIR * (bet.stake + bet.against):
            verdict = "About fair"
        lines.append(
            f"{verdict}: {dollars(bet.stake)} against {dollars(bet.against)} "
            f"{'gains' if bet.gain >= 0 else 'loses'} {dollars(abs(round(bet.gain)))} on average."
        )
    if bet.fair is not None:
        pot = bet.against or 100
        lines.append(
            f"Against {dollars(pot)} in all, a fair stake is {dollars(round(bet.fair * pot))}."
        )
    if any(it.kind != "cash" for car in state.race.entrants.values() for it in car.stakes):
        lines.append("Mods and cars count at their listed values.")
    if bet.unpriced:
        lines.append(f"Left out, with no listed value: {listed(bet.unpriced)}.")
    data = {**bet._asdict(), "gain": bet.gain}
    return [Heading(f"{name}'s wager"), paragraph(" ".join(lines))], {"wager": data}


def _prize(state: StreetState, player: str, mods: list[str]) -> Part:
    own, catalog = garage.Garage(state, player), state.catalog.mods
    changes = own.fittings(mods)
    blocks, data = _compared(state, player, own.now, changes, "prize")
    if unfit := [it for it in mods if it not in {change.install for change in changes}]:
        names = (f"{described(catalog[it])} {_value(catalog[it].value)}".strip() for it in unfit)
        blocks.append(paragraph(f"Only to keep or sell: {listed(names)}."))
    return blocks, data


def _tune(state: StreetState, player: str) -> Part:
    own = garage.Garage(state, player)
    return _compared(state, player, own.now, own.changes(), "garage")


def _compared(
    state: StreetState,
    player: str,
    now: garage.Change | None,
    changes: list[garage.Change],
    kind: str,
) -> Part:
    driver, rows, data = state.players[player], list[list[str]](), []
    if not (first := now or next(iter(changes), None)):
        return [paragraph(f"{driver.name} has no car to weigh anything with.")], {kind: []}
    columns = ["Choice", *(f"vs {state.name(it)}" for it in first.win), "Cost"]
    if now:
        rows.append([f"{state.car_name(now.car)} as it is", *map(percent, now.win.values()), ""])
    for it in changes:
        gains = {who: chance - (now.win[who] if now else 0) for who, chance in it.win.items()}
        cells = [f"{round(100 * gain):+}" if now else percent(gain) for gain in gains.values()]
        label, cost = _label(state, it), dollars(it.cost)
        rows.append([label, *cells, f"{cost}*" if it.cost > driver.cash else cost])
        if kind == "prize":
            rows[-1].append(_value(state.catalog.mods[it.install or ""].value))
        data.append(
            {"choice": label, "cost": it.cost}
            | {"win": _named(state, it.win), "change": _named(state, gains)}
        )
    if kind == "prize":
        columns.append("Sells for")
        rows[0].append("")
    notes = [
        "The chance to win one to one" + (", and the points that each choice adds," if now else ""),
        f"over {typical_course(state, 2)}, with cars repaired and no rerolls.",
        "A tune takes a turn's action.",
    ]
    if any(it.cost > driver.cash for it in changes):
        notes.append(f"* More than {driver.name}'s {dollars(driver.cash)}.")
    heading = Heading(f"{driver.name}'s {kind}")
    return [heading, Grid(columns, rows), paragraph(" ".join(notes))], {kind: data}


def _label(state: StreetState, change: garage.Change) -> str:
    mods = state.catalog.mods
    if change.install:
        instead = f" in place of {mods[change.remove].name}" if change.remove else ""
        return f"Fit {described(mods[change.install])}{instead}"
    if change.remove:
        return f"Remove {described(mods[change.remove])}"
    return f"{'Buy' if change.bought else 'Race'} the {state.car_name(change.car)}"


def _value(amount: int | None) -> str:
    return "" if amount is None else dollars(amount)


def _named(state: StreetState, chances: dict[str, float]) -> dict[str, float]:
    return {state.name(it): chance for it, chance in chances.items()}

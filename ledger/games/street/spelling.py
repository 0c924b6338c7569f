"""Writing Street commands back as lines, in full, as they read against the state before them."""

from msgspec.structs import replace

from ledger.games.kinds import Dispatch
from ledger.games.street import commands as c
from ledger.games.street.content import KIND_NAMES, MOD_EFFECTS, Card, Catalog, Content, Job, Mod
from ledger.games.street.events import Debt
from ledger.games.street.state import StreetState, free_copy, numbered
from ledger.games.table import spelling as table
from ledger.games.table.spelling import headed, joined
from ledger.notation.dice import spell_die, spell_sum
from ledger.notation.text import fold
from ledger.words import dollars

ORDINALS = ("first", "second", "third", "fourth")
spell: Dispatch[StreetState, str] = Dispatch(table.spell)


def spell_wage(job: Job) -> str:
    if job.base is None:
        return ""
    rolled = f"{job.dice}d{job.sides} x {dollars(job.per_pip)}"
    if not job.dice:
        return dollars(job.base)
    return f"{dollars(job.base)} + {rolled}" if job.base else rolled


def details_of(catalog: Catalog, item: Content, omits: tuple[str, ...] = ()) -> list[str]:
    if isinstance(item, Job):
        return [spell_wage(item)] if item.base is not None else []
    if isinstance(item, Mod):
        effects = [f"{it} {getattr(item, it):+}" for it in MOD_EFFECTS if getattr(item, it)]
        return ([] if omits else effects or ["speed +0"]) + _prices(value=item.value)
    mods = [catalog.mods[mod].name for mod in item.mods]
    if isinstance(item, Card):
        had = catalog.cards.get(item.id, item).copies
        copies = f"copies {item.copies}" if (item.copies or had) and "copies" not in omits else ""
        return list(filter(None, [" ".join(item.checks), *(f"mod {mod}" for mod in mods), copies]))
    stats = [
        f"{it} {getattr(item, it)}"
        for it in (*MOD_EFFECTS, "slots")
        if getattr(item, it) is not None and it not in omits
    ]
    return stats + _prices(price=item.price, repair=item.repair) + [f"with {mod}" for mod in mods]


def _prices(**prices: int | None) -> list[str]:
    return [f"{label} {dollars(price)}" for label, price in prices.items() if price is not None]


def definition(catalog: Catalog, item: Content, omits: tuple[str, ...] = ()) -> str:
    head = f"define {KIND_NAMES[type(item)]} {catalog.completed(item).name}"
    return headed(head, details_of(catalog, item, omits))


def debt_line(state: StreetState, debt: Debt) -> str:
    """The line that would settle a debt, with a placeholder for what only the table knows."""
    if debt.loser:
        return f"take MOD from {state.name(debt.loser)}"
    return "prize MOD" if debt.kind == "prize" else f"{state.name(debt.player)}: learn D4"


def assets(state: StreetState, things: tuple[c.Asset, ...]) -> str:
    return ", ".join(joined(it.id and it.kind, state.asset_name(it)) for it in things)


@spell.on(c.Define)
def define(state: StreetState, command: c.Define) -> str:
    return definition(state.catalog, command.item, command.omits)


@spell.on(c.DefineWhole)
def define_whole(state: StreetState, command: c.DefineWhole) -> str:
    return definition(state.catalog, command.item)


@spell.on(c.LoadPack)
def pack(state: StreetState, command: c.LoadPack) -> str:
    # Only mods are referred to by other definitions.
    mods = {it.id: it for it in command.items if isinstance(it, Mod)} | state.catalog.mods
    catalog = replace(state.catalog, mods=mods)
    return "\n".join([f"# {command.label}", *(definition(catalog, it) for it in command.items)])


@spell.on(c.Join)
def join(state: StreetState, command: c.Join) -> str:
    cars = [state.catalog.models[car.model].name for car in command.cars]
    details = [f"pronouns {command.pronouns}"]
    if command.look:
        details.append(f"look {command.look}")
    details += [f"skill {command.skill}", f"cash {dollars(command.cash)}"]
    details += [f"job {state.catalog.jobs[job].name}" for job in command.jobs]
    details += [f"{'keeps' if index else 'car'} {car}" for index, car in enumerate(cars)]
    return headed(f"driver {command.name}", details + [f"title {it}" for it in command.titles])


@spell.on(c.Work)
def work(state: StreetState, command: c.Work) -> str:
    driver = state.players[command.player]
    job = "" if set(driver.jobs) == {command.job} else f"as {state.catalog.jobs[command.job].name}"
    pay = (
        spell_sum(command.dice, command.total)
        if command.amount is None
        else dollars(command.amount)
    )
    return joined(f"{driver.name}: work", job, pay)


@spell.on(c.Tune)
def tune(state: StreetState, command: c.Tune) -> str:
    driver, mods = state.players[command.player], state.catalog.mods
    cars = {car.id: state.car_name(car) for car in driver.cars.values()}
    steps = []
    for step in command.steps:
        if isinstance(step, c.Buy):
            model = state.catalog.models[step.car.model].name
            cars[step.car.id] = numbered(model, free_copy(model, cars.values()))
            steps.append(f"buy {model}")
        elif step.remove and step.install:
            steps.append(
                f"swap {mods[step.remove].name} for {mods[step.install].name} on {cars[step.car]}"
            )
        elif step.remove:
            steps.append(f"remove {mods[step.remove].name} from {cars[step.car]}")
        elif step.install:
            steps.append(f"install {mods[step.install].name} on {cars[step.car]}")
    return joined(f"{driver.name}: tune", ", ".join(steps))


@spell.on(c.Repair)
def repair(state: StreetState, command: c.Repair) -> str:
    points = f"by {command.points}" if command.points else ""
    return joined(f"{state.name(command.player)}: repair", state.item_name(command.car), points)


@spell.on(c.Sell)
def sell(state: StreetState, command: c.Sell) -> str:
    price = "" if command.price is None else f"for {dollars(command.price)}"
    return joined(f"{state.name(command.player)}: sell", assets(state, (command.asset,)), price)


@spell.on(c.Trade)
def trade(state: StreetState, command: c.Trade) -> str:
    deal = f"{assets(state, command.gives)} to {state.name(command.other)}"
    deal = f"trade {deal} for {assets(state, command.gets)}" if command.gets else f"give {deal}"
    return f"{state.name(command.player)}: {deal}"


@spell.on(c.OpenRace)
def race(state: StreetState, command: c.OpenRace) -> str:
    seats = []
    for seat in command.seats:
        driver = state.players[seat.player]
        car = f"in {state.item_name(seat.car)}" if len(driver.cars) > 1 else ""
        seats.append(joined(driver.name, car))
    return joined("race", ", ".join(seats), command.place and f"at {command.place}")


@spell.on(c.SetCourse)
def course(state: StreetState, command: c.SetCourse) -> str:
    names = {fold(card.name) for card in state.catalog.cards.values()}

    def spelled(leg: c.Leg) -> str:
        name = state.leg_name(leg)
        if leg.card:
            return f"?{name}" if leg.dealt and fold(f"?{name}") not in names else name
        return f"checks: {name}" if name in names else name

    return f"course {', '.join(map(spelled, command.legs))}"


@spell.on(c.Draw)
def draw(state: StreetState, command: c.Draw) -> str:
    cards = ", ".join(state.catalog.cards[card].name for card in command.cards)
    return f"{state.name(command.player)}: draw {cards}"


@spell.on(c.Discard)
def discard(state: StreetState, command: c.Discard) -> str:
    return f"{state.name(command.player)}: discard {state.catalog.cards[command.card].name}"


@spell.on(c.PlayScene)
def scene(state: StreetState, command: c.PlayScene) -> str:
    cast = ", ".join(map(state.name, command.players))
    head = joined("scene", cast, command.place and f"at {command.place}")
    return f"{head}: {command.text}" if command.text else head


@spell.on(c.Wager)
def wager(state: StreetState, command: c.Wager) -> str:
    stakes = assets(state, command.stakes)
    if command.player:
        return f"{state.name(command.player)}: wager {stakes}"
    return f"wager {stakes} each"


@spell.on(c.Roll)
def roll(state: StreetState, command: c.Roll) -> str:
    """Dice that a correction has left unused are not written, so the line may be empty."""
    rolls = {it.player: it for it in command.rolls}
    cars = [rolls[player] for player in (state.open_race.rolling if state.open_race else ())]
    dice = [str(car.total) if car.total else "".join(map(spell_die, car.dice)) for car in cars]
    return joined(command.kind, *dice) if dice else ""


@spell.on(c.LateReroll)
def reroll(state: StreetState, command: c.LateReroll) -> str:
    which = ORDINALS[command.which] if command.which else ""
    then = joined(*map(spell_die, command.then))
    head = f"{state.name(command.player)}: reroll"
    return joined(head, which, command.old, "to", command.new, then and f"then {then}")


@spell.on(c.Forfeit)
def forfeit(state: StreetState, command: c.Forfeit) -> str:
    return f"{state.name(command.player)}: forfeit"


@spell.on(c.Cancel)
def cancel(state: StreetState, command: c.Cancel) -> str:
    return "cancel"


@spell.on(c.ClaimPrize)
def prize(state: StreetState, command: c.ClaimPrize) -> str:
    return f"prize {state.catalog.mods[command.mod].name}"


@spell.on(c.Take)
def take(state: StreetState, command: c.Take) -> str:
    return f"take {state.catalog.mods[command.mod].name} from {state.name(command.loser)}"


@spell.on(c.Learn)
def learn(state: StreetState, command: c.Learn) -> str:
    return f"{state.name(command.player)}: learn {command.face}"

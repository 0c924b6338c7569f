"""What a driver's phone offers."""

from collections.abc import Iterator

from ledger.games.street import events as e
from ledger.games.street.features.checks import D8
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.features.rerolls import ORDINALS
from ledger.games.street.game import is_settled
from ledger.games.street.state import STRANGER, Driver, LiveRace, StreetState
from ledger.history.view import View
from ledger.model.events import DieRolled
from ledger.model.owed import Owed, OwedDie
from ledger.model.words import dollars
from narrator.controls import BLANK, Button, Control, Field, choice, keypad, rolling
from narrator.games.street.packs import effects

_CASH = Field("number", "Cash, in dollars", required=False, before="$", after=",")
_MOST_LEGS_EACH = 3


def controls(view: View[StreetState], player: str) -> Iterator[Control]:
    state, driver = view.state, view.state.players[player]
    race, owing = state.open_race, view.game.owed(state)
    own = {player, *([STRANGER] if race and race.drivers == [player] else [])}
    yield from _reroll(view, driver)
    for owed in (it for it in owing if it.player in own):
        yield from _settling(state, driver, owed)
    if race and player in race.running:
        yield from _in_race(state, race, driver)
    if state.turn:
        yield from (it._replace(aside=True) for it in _dealing(state, driver))


def _settling(state: StreetState, driver: Driver, owed: Owed) -> Iterator[Control]:
    me, race = driver.name, state.race
    id = f"{owed.kind}-{state.turn}-{owed.player}-{owed.other}"
    if owed.kind == "action":
        yield from _actions(state, driver)
    elif owed.kind == "draw":
        cards = choice("Card", (it.name for it in state.catalog.cards.values()))
        buttons = [Button("Draw it", f"{me}: draw {BLANK}"), Button("Deal me one", f"{me}: draw ?")]
        yield Control(f"{id}-{len(driver.hand)}", "Draw up to six", buttons, [cards])
    elif owed.kind in ("prize", "take"):
        line = f"take {BLANK} from {state.name(owed.other)}" if owed.other else f"prize {BLANK}"
        mods = [
            it for it in state.catalog.mods.values() if it.name in owed.choices or not owed.choices
        ]
        field = Field("choice", "Mod", [(f"{it.name}: {effects(it)}", it.name) for it in mods])
        title = f"Take a mod from {state.name(owed.other)}" if owed.other else "Your prize"
        note = (
            "" if owed.choices else "A mod that the game does not know yet goes in at the laptop."
        )
        yield Control(
            f"{id}-{len(state.debts) * bool(owed.other)}",
            title,
            [Button("Take it", line)],
            [field],
            note=note,
        )
    elif owed.kind == "learn":
        yield rolling(
            id, "The loser's d4", f"{me}: learn", owed.dice, "Beat your Skill to gain a point."
        )
    elif race and owed.player:
        name, where = state.name(owed.player), race.round_name.capitalize()
        if owed.kind == "leg":
            where += f": {state.leg_name(race.course[race.legs_run])}"
        title = where if name == me else f"{where}, for the Stranger"
        yield rolling(f"{id}-{race.rounds_run}", title, f"{name}: roll", owed.dice)


def _actions(state: StreetState, driver: Driver) -> Iterator[Control]:
    me, turn, race = driver.name, state.turn, state.open_race
    cars = [it for it in driver.cars.values() if not it.wrecked]
    if cars and (race.phase == "setup" if race else state.last_raced_turn != turn):
        verb = "Join the race" if race else "Race"
        buttons = [
            Button(f"{verb} in the {it}", f"{me}: race in {it}") for it in map(state.car_name, cars)
        ]
        yield Control(f"race-{turn}", "Race", buttons)
    for job in (state.catalog.jobs[it] for it in dict.fromkeys(driver.jobs)):
        id, title, line = (
            f"work-{turn}-{job.id}",
            f"Work as {job.name}",
            f"{me}: work as {job.name}",
        )
        if job.dice:
            yield rolling(id, title, line, [OwedDie(job.sides)] * job.dice)
        else:
            yield Control(id, "Work", [Button(f"{title}, for {dollars(job.base or 0)}", line)])
    yield from _tuning(state, driver)
    damaged = [
        it
        for it in driver.cars.values()
        if it.wrecked or it.durability < state.stat(it, "durability")
    ]
    if buttons := [
        Button(f"Repair the {it}", f"{me}: repair {it}") for it in map(state.car_name, damaged)
    ]:
        yield Control(f"repair-{turn}", "Repair", buttons, pressing=not cars)
    yield Control(
        f"pass-{turn}", "Pass", [Button("Sit this turn out", f"{me}: pass")], pressing=False
    )


def _tuning(state: StreetState, driver: Driver) -> Iterator[Control]:
    spares = state.mod_names(driver.spares)
    fitted = [
        (mod, state.car_name(it)) for it in driver.cars.values() for mod in state.mod_names(it.mods)
    ]
    models = [it for it in state.catalog.models.values() if it.price is not None]
    installs = [
        f"install {mod} on {state.car_name(it)}" for mod in spares for it in driver.cars.values()
    ]
    steps = {
        "Remove, for $50": [f"remove {mod} from {car}" for mod, car in fitted],
        "Swap, for $150": [
            f"swap {old} for {new} on {car}" for old, car in fitted for new in spares
        ],
        "Install, for $100": installs,
        "And install": installs * (len(spares) > 1),
    }
    fields = [choice(label, options, False, ",") for label, options in steps.items() if options]
    if on_sale := [(f"{it.name}, {dollars(it.price or 0)}", f"buy {it.name}") for it in models]:
        fields.append(Field("choice", "Buy", on_sale, False))
    if fields:
        line = " ".join([f"{driver.name}: tune", *BLANK * len(fields)])
        yield Control(f"tune-{state.turn}", "Tune", [Button("Tune", line)], fields, False)


def _in_race(state: StreetState, race: LiveRace, driver: Driver) -> Iterator[Control]:
    me, size = driver.name, len(race.drivers)
    if race.phase == "setup":
        most = LONE_LEGS if size == 1 else size * _MOST_LEGS_EACH
        cards = [it.name for it in state.catalog.cards.values()]
        legs = [choice(f"Leg {it + 1}", cards, size == 1 or it < size, ",") for it in range(most)]
        buttons = [Button("Set the course", " ".join(["course", *BLANK * most]))]
        if any(it.copies for it in state.catalog.cards.values()):
            dealt = max(size * 2, LONE_LEGS)
            buttons.append(Button(f"Deal {dealt} legs", f"course {', '.join('?' * dealt)}"))
        title = "Change the course" if race.course else "The course"
        yield Control(
            f"course-{state.turn}-{bool(race.course)}", title, buttons, legs, not race.course
        )
        if size > 1:
            stakes = [*_assets(state, driver, staked=True), "any mod"]
            stake = choice("Or something of yours", stakes, False)
            wager = Button("Place it", f"{me}: wager {BLANK} {BLANK}")
            placed = len(race.entrants[driver.id].stakes)
            yield Control(f"wager-{state.turn}-{placed}", "Wager", [wager], [_CASH, stake], False)
    leave = Button("Leave the race", f"{me}: forfeit")
    yield Control(f"forfeit-{state.turn}", "Forfeit", [leave], pressing=False)


def _latest_dice(view: View[StreetState], race: LiveRace, player: str) -> list[tuple[int, str]]:
    """The faces that stand in their latest roll, with their checks, until the next round's."""
    if race.held:
        held = race.held[player].dice if player in race.held else ()
        checked = zip(held, view.state.next_checks(), strict=False)
        return [(die[-1].value, stat) for die, stat in checked if die]
    events = next(
        (
            it.events
            for it in reversed(view.steps)
            if any(isinstance(event, e.RoundRun) for event in it.events)
        ),
        (),
    )
    dice = (it for it in events if isinstance(it, DieRolled))
    return [(it.face, it.stat) for it in dice if it.player == player and it.fate == "stood"]


def _each_die(dice: list[tuple[int, str]]) -> Iterator[tuple[str, str]]:
    """Two that show the same face are told apart by their checks."""
    faces = [face for face, _ in dice]
    for index, (face, stat) in enumerate(dice):
        if faces.count(face) == 1:
            yield str(face), str(face)
        else:
            yield f"{face} ({stat.title()})", f"{ORDINALS[faces[:index].count(face)]} {face}"


def _reroll(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    state, race = view.state, view.state.race
    if not (race and race.turn == state.turn and race.phase != "setup") or is_settled(state):
        return
    # Rerolls in this round are not paid for until it is run.
    held = race.held[driver.id].dice if driver.id in race.held else ()
    skill = driver.skill - sum(len(die[1:]) for die in held)
    if skill > 0 and (dice := _latest_dice(view, race, driver.id)):
        faces = [face for face, _ in dice]
        old = Field("keys", "The die to reroll", [*_each_die(dice)])
        line = f"{driver.name}: reroll {BLANK} to"
        buttons = [Button("Reroll", f"{line} {BLANK}"), Button("Roll for me", f"{line} ?")]
        # The same question, whether or not the other cars have finished the round since.
        round = race.rounds_run + bool(race.held)
        yield Control(
            f"reroll-{state.turn}-{round}-{''.join(map(str, faces))}-{skill}",
            f"Reroll, for 1 of your {skill} Skill",
            buttons,
            [old, keypad(OwedDie(D8), "Its new face")],
            D8 in faces,
        )


def _assets(state: StreetState, driver: Driver, staked: bool = False) -> list[str]:
    mods = driver.all_mods() if staked or state.rule("sell-installed") == "yes" else driver.spares
    return [
        *(f"mod {it}" for it in state.mod_names(mods)),
        *(f"car {state.car_name(it)}" for it in driver.cars.values()),
        *(f"job {state.catalog.jobs[it].name}" for it in driver.jobs),
    ]


def _dealing(state: StreetState, driver: Driver) -> Iterator[Control]:
    me, own = driver.name, _assets(state, driver)
    if goods := [it for it in own if not it.startswith("job ")]:
        price = _CASH._replace(label="For a car, the price agreed", before="for $", after="")
        sell = Button("Sell it", f"{me}: sell {BLANK} {BLANK}")
        yield Control("sell", "Sell to the shop", [sell], [choice("What", goods), price], False)
    for other in (state.players[it] for it in state.present() if it != driver.id):
        fields = [
            choice("You give", own, False, ","),
            _CASH._replace(label="And dollars"),
            choice("You get", _assets(state, other), False, ","),
            _CASH._replace(label="And dollars back"),
        ]
        line = f"{me}: trade {BLANK} {BLANK} to {other.name} for {BLANK} {BLANK}"
        buttons = [Button("Offer the trade", line, " for")]
        yield Control(f"trade-{other.id}", f"Trade with {other.name}", buttons, fields, False)

"""What a driver's phone offers. Whether a thing is allowed is always put to the ledger."""

from collections.abc import Iterator
from functools import partial

from ledger.games.common.features.players import Pass
from ledger.games.street import choices
from ledger.games.street.events import Asset, CarRoll, Leg, Seat
from ledger.games.street.features import hands, lineup
from ledger.games.street.features.aftermath import ClaimPrize, Learn, Take
from ledger.games.street.features.car_by_car import owed_roll
from ledger.games.street.features.checks import D8
from ledger.games.street.features.forfeits import Forfeit
from ledger.games.street.features.lineup import LONE_LEGS, OpenRace, SetCourse
from ledger.games.street.features.rerolls import LateReroll
from ledger.games.street.features.wagers import Wager
from ledger.games.street.features.work import Work
from ledger.games.street.game import STREET
from ledger.games.street.state import STRANGER, Driver, LiveRace, StreetState
from ledger.history.view import View
from ledger.language.dice import Face
from ledger.model.kinds import Command
from ledger.model.owed import Owed, OwedDie
from ledger.model.words import dollars
from narrator.controls import Button, Control, Field, Filled, fixed, keypad, missing, rolling
from narrator.games.street import garage
from narrator.games.street.packs import effects

_MOST_LEGS_EACH = 3


def controls(view: View[StreetState], player: str) -> Iterator[Control]:
    state, driver = view.state, view.state.players[player]
    race = state.open_race
    own = {player, *([STRANGER] if race and race.drivers == [player] else [])}
    yield from _reroll(view, player)
    for owed in (it for it in view.game.owed(state) if it.player in own):
        if owed.kind == "action":
            yield from _actions(view, driver)
        else:
            yield _settling(state, driver, owed)
    if race and player in race.running:
        yield from _in_race(view, race, driver)
    if state.turn:
        yield from (it._replace(aside=True) for it in garage.dealing(view, driver))


def _settling(state: StreetState, driver: Driver, owed: Owed) -> Control:
    me, id = driver.id, f"{owed.kind}-{state.turn}-{owed.player}-{owed.other}"
    if owed.kind == "draw":
        card = _cards(state, "Card")
        buttons = [
            Button("Draw it", lambda form: hands.Draw(me, (form[card],))),
            Button("Deal me one", lambda form: hands.dealt_to(STREET.scoped(form.scope), me)),
        ]
        return Control(f"{id}-{len(driver.hand)}", "Draw up to six", buttons, [card])
    if owed.kind in ("prize", "take"):
        mods = (it for it in state.catalog.mods.values() if it.name in (owed.choices or [it.name]))
        mod = Field("choice", "Mod", {f"{it.name}: {effects(it)}": it.id for it in mods})
        if loser := owed.other:
            take = Button("Take it", lambda form: Take(form[mod], loser))
            title = f"Take a mod from {state.name(loser)}"
            return Control(f"{id}-{len(state.debts)}", title, [take], [mod])
        return Control(id, "Your prize", [Button("Take it", lambda it: ClaimPrize(it[mod]))], [mod])
    if owed.kind == "learn":
        note = "Beat your Skill to gain a point."
        return rolling(id, "The loser's d4", owed.dice, lambda faces: Learn(me, faces[0]), note)
    race, roller = state.race, owed.player
    assert race and roller
    title = race.round_name.capitalize()
    if owed.kind == "leg":
        title += f": {state.leg_name(race.course[race.legs_run])}"
    if roller != me:
        title += ", for the Stranger"

    def roll(faces: tuple[Face, ...]) -> Command:
        return owed_roll(race, CarRoll(roller, tuple((it,) for it in faces)))

    return rolling(f"{id}-{race.rounds_run}", title, owed.dice, roll)


def _actions(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    state, me, turn = view.state, driver.id, view.state.turn
    verb = "Join the race" if state.open_race else "Race"
    entries = {state.car_name(it): OpenRace((Seat(me, it.id),)) for it in driver.cars.values()}
    racing = [fixed(f"{verb} in the {car}", it) for car, it in entries.items() if view.allows(it)]
    if racing:
        yield Control(f"race-{turn}", "Race", racing)
    for job in (state.catalog.jobs[it] for it in dict.fromkeys(driver.jobs)):
        id, title = f"work-{turn}-{job.id}", f"Work as {job.name}"
        if job.dice:
            yield rolling(id, title, [OwedDie(job.sides)] * job.dice, partial(Work, me, job.id))
        else:
            label = title if job.base is None else f"{title}, for {dollars(job.base)}"
            yield Control(id, "Work", [fixed(label, Work(me, job.id))])
    yield from garage.tuning(view, driver)
    yield from (it._replace(pressing=not racing) for it in garage.repairs(view, driver))
    yield Control(f"pass-{turn}", "Pass", [fixed("Sit this turn out", Pass(me))], pressing=False)


def _cards(state: StreetState, label: str) -> Field[str]:
    return Field("choice", label, {it.name: it.id for it in state.catalog.cards.values()})


def _in_race(view: View[StreetState], race: LiveRace, driver: Driver) -> Iterator[Control]:
    state, size = view.state, len(race.drivers)
    if race.phase == "setup":
        most = LONE_LEGS if size == 1 else size * _MOST_LEGS_EACH
        legs = [_cards(state, f"Leg {it + 1}") for it in range(most)]

        def course(form: Filled) -> Command:
            return SetCourse(tuple(Leg(form[it]) for it in legs if it is legs[0] or form.text(it)))

        buttons = [Button("Set the course", course)]
        if any(it.copies for it in state.catalog.cards.values()):
            count = max(size * 2, LONE_LEGS)
            buttons.append(
                Button(
                    f"Deal {count} legs", lambda it: lineup.dealt(STREET.scoped(it.scope), count)
                )
            )
        title = "Change the course" if race.course else "The course"
        id = f"course-{state.turn}-{bool(race.course)}"
        yield Control(id, title, buttons, legs, not race.course)
    if view.allows(Wager(driver.id, ())):
        yield _wager(view, race, driver)
    leave = fixed("Leave the race", Forfeit(driver.id))
    yield Control(f"forfeit-{state.turn}", "Forfeit", [leave], pressing=False)


def _wager(view: View[StreetState], race: LiveRace, driver: Driver) -> Control:
    things = {**garage.assets(view.state, driver), "any mod": Asset("any mod")}
    allowed = {name: it for name, it in things.items() if view.allows(Wager(driver.id, (it,)))}
    cash, thing = (
        Field[int]("number", "Cash, in dollars"),
        Field("choice", "Or something of yours", allowed),
    )

    def place(form: Filled) -> Command:
        if not (stakes := garage.chosen(form, thing, cash)):
            raise missing(cash)
        return Wager(driver.id, stakes)

    id = f"wager-{view.state.turn}-{len(race.entrants[driver.id].stakes)}"
    return Control(id, "Wager", [Button("Place it", place)], [cash, thing], False)


def _reroll(view: View[StreetState], player: str) -> Iterator[Control]:
    state, race = view.state, view.state.race
    dice = [] if choices.is_settled(state) else choices.rerollable(view.steps, state, player)
    if not (race and dice):
        return
    labels = (f"{it.face}" if it.which is None else f"{it.face} ({it.stat.title()})" for it in dice)
    old = Field("keys", "The die to reroll", dict(zip(labels, dice, strict=True)))
    new = keypad(OwedDie(D8), "Its new face")

    def reroll(form: Filled) -> Command:
        return LateReroll(player, form[old].face, form.face(new), which=form[old].which)

    # The same question, whether or not the other cars have finished the round since.
    round, skill = race.rounds_run + bool(race.held), choices.skill_left(state, player)
    yield Control(
        f"reroll-{state.turn}-{round}",
        f"Reroll, for 1 of your {skill} Skill",
        [Button("Reroll", reroll), Button("Roll for me", reroll, rolls=True)],
        [old, new],
        any(it.face == D8 for it in dice),
    )

"""What a driver's phone offers. Whether a thing is allowed is always put to the ledger."""

from collections.abc import Iterator
from functools import partial

from ledger.games.common.features.players import Pass
from ledger.games.street import seats
from ledger.games.street.events import Seat
from ledger.games.street.features import hands
from ledger.games.street.features.aftermath import ClaimPrize, Learn, Take, read_prize
from ledger.games.street.features.lineup import OpenRace
from ledger.games.street.features.scenes import PlayScene
from ledger.games.street.features.work import Work
from ledger.games.street.game import STREET
from ledger.games.street.state import Driver, StreetState
from ledger.history.view import View
from ledger.model.kinds import Command
from ledger.model.owed import Owed, OwedDie
from ledger.model.words import dollars
from narrator.controls import Button, Control, Field, Filled, fixed, rolling
from narrator.games.street import garage, racing
from narrator.games.street.packs import effects


def controls(view: View[StreetState], player: str) -> Iterator[Control]:
    state, driver = view.state, view.state.players[player]
    own = [it for it in view.game.owed(state) if it.player == player]
    for owed in own:
        if owed.kind == "action" and all(it.kind != "draw" for it in own):
            yield from _actions(view, driver)
        elif owed.kind in ("draw", "prize", "take", "learn"):
            yield from _settling(state, driver, owed)
    yield from racing.controls(view, driver)
    if view.allows(PlayScene("", (player,))):
        yield _scene(view, player)
    if state.turn:
        yield from (it._replace(aside=True) for it in garage.dealing(view, driver))


def roll_name(before: StreetState, command: Command) -> str:
    if isinstance(command, Work | Learn) or not before.race:
        return "work" if isinstance(command, Work) else "the loser's d4"
    return before.race.round_name


def quote_cue(state: StreetState, player: str) -> str:
    race = state.race
    if not race or race.turn != state.turn or player not in race.entrants:
        return ""
    entrant, totals = race.entrants[player], [race.totals[it] for it in race.order]
    if race.winner not in (None, player) and any(it.kind == "car" for it in entrant.stakes):
        return "You lost the car"
    if entrant.out == "wrecked":
        return "You wrecked"
    is_close = race.winner and len(totals) > 1 and totals[0] - totals[1] <= 1
    return "A photo finish" if is_close and player in race.order[:2] else ""


def _settling(state: StreetState, driver: Driver, owed: Owed) -> Iterator[Control]:
    me, id = driver.id, f"{owed.kind}-{state.turn}-{owed.other}"
    known = (it for it in state.catalog.mods.values() if it.name in (owed.choices or [it.name]))
    mods = {f"{it.name}: {effects(it)}": it.id for it in known}
    if owed.kind == "draw":
        card = racing.cards(state, "Card")
        buttons = [
            Button("Draw it", lambda form: hands.Draw(me, (form[card],))),
            Button("Deal me one", lambda form: hands.dealt_to(STREET.scoped(form.scope), me)),
        ]
        yield Control(f"{id}-{len(driver.hand)}", "Draw up to six", buttons, [card])
    elif owed.kind == "learn":
        note = "Beat your Skill to gain a point."
        yield rolling(id, "The loser's d4", owed.dice, lambda faces: Learn(me, faces[0]), note)
    elif loser := owed.other:
        buttons = [fixed(label, Take(mod, loser)) for label, mod in mods.items()]
        yield Control(f"{id}-{len(state.debts)}", f"Take a mod from {state.name(loser)}", buttons)
    else:
        if mods:
            yield Control(id, "Your prize", [fixed(it, ClaimPrize(mods[it])) for it in mods])
        name = Field[str]("text", "The mod's name, from one of the cards raced")
        take = Button("Take it", lambda it: read_prize(STREET.scoped(it.scope), it.words(name)))
        yield Control(
            f"{id}-new", "Another prize" if mods else "Your prize", [take], [name], not mods
        )


def _scene(view: View[StreetState], player: str) -> Control:
    state = view.state
    # The drivers of a race are all free for a scene, or none is.
    drivers = seats.drivers(state)
    busy = drivers if drivers and not view.allows(PlayScene("", (drivers[0],))) else []
    free = [it for it in state.present() if it not in (player, *busy)]
    cast = {it: Field[str]("tick", f"With {state.name(it)}") for it in free}
    place, words = Field[str]("text", "Where?"), Field[str]("text", "What happens in it?")

    def scene(form: Filled) -> Command:
        players = (player, *(it for it, tick in cast.items() if form.text(tick)))
        where = form.words(place, is_needed=False).replace(":", "").replace(";", "")
        return PlayScene(form.scope.new_id(), players, where, form.words(words, is_needed=False))

    fields, is_aside = [*cast.values(), place, words], player not in drivers
    buttons = [Button("Record the scene", scene)]
    return Control("scene", "A scene", buttons, fields, False, aside=is_aside)


def _actions(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    state, me, turn = view.state, driver.id, view.state.turn
    verb = "Join the race" if state.open_race else "Race"
    entries = {state.car_name(it): OpenRace((Seat(me, it.id),)) for it in driver.cars.values()}
    joining = [fixed(f"{verb} in the {car}", it) for car, it in entries.items() if view.allows(it)]
    if joining:
        yield Control(f"race-{turn}", "Race", joining)
    for job in (state.catalog.jobs[it] for it in dict.fromkeys(driver.jobs)):
        id, title = f"work-{turn}-{job.id}", f"Work as {job.name}"
        if job.dice:
            yield rolling(id, title, [OwedDie(job.sides)] * job.dice, partial(Work, me, job.id))
        else:
            label = title if job.base is None else f"{title}, for {dollars(job.base)}"
            yield Control(id, "Work", [fixed(label, Work(me, job.id))])
    yield from garage.tuning(view, driver)
    yield from (it._replace(pressing=not joining) for it in garage.repairs(view, driver))
    is_idle = not joining and not driver.jobs
    yield Control(f"pass-{turn}", "Pass", [fixed("Sit this turn out", Pass(me))], pressing=is_idle)

"""What was at stake in a race, and where it had been before."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.games.street.provenance import cash_in
from narrator.games.street.story.run import Run, only_harms
from narrator.story.anecdotes import ALWAYS, Anecdote, Patterns, found
from narrator.story.grammar import Person

pattern = Patterns[Run]()


class Holding(NamedTuple):
    who: Person
    things: list[str]


class Haul(NamedTuple):
    """What each of them lost."""

    givers: list[Person]
    things: list[str]


@pattern
def field(run: Run) -> Iterator[Anecdote]:
    setup = run.race.setup
    yield found(
        ALWAYS,
        [run.race.rolls["race"], run.race.rolls["course"]],
        legs=len(setup.course),
        place=setup.place,
        cars=[Holding(run.who(it), [run.car(it)]) for it in run.drivers],
        has_bets=bool(run.stakes),
        stranger=run.all(it for it in setup.entrants if it not in run.drivers),
    )


@pattern
def bets(run: Run) -> Iterator[Anecdote]:
    placed = [Holding(run.who(it), run.things(it, stakes)) for it, stakes in run.stakes.items()]
    if placed:
        only_cash = all(it.kind == "cash" for stakes in run.stakes.values() for it in stakes)
        yield found(
            ALWAYS,
            run.wagers(*run.stakes),
            bets=placed,
            without=run.all(it for it in run.drivers if it not in run.stakes),
            even=only_cash and len(placed) > 1 and all(it[1] == placed[0][1] for it in placed),
        ).covering("bets")


@pattern
def pot(run: Run) -> Iterator[Anecdote]:
    givers: dict[tuple[str, ...], list[str]] = {}
    for giver in dict.fromkeys(it.giver for _, it in run.pot):
        things = run.things(giver, (it.asset for _, it in run.pot if it.giver == giver))
        givers.setdefault(tuple(things), []).append(giver)
    if run.race.winners:
        wagers = run.wagers(*(it for each in givers.values() for it in each))
        yield found(
            ALWAYS,
            [*wagers, *run.cite(run.winner)],
            who=run.who(run.winner),
            respect=run.race.respect,
            hauls=[Haul(run.all(each), list(things)) for things, each in givers.items()],
        )


@pattern
def vital_stake(run: Run) -> Iterator[Anecdote]:
    """A car or a job."""
    cars = [who for who, it in run.stakes.items() if any(each.kind == "car" for each in it)]
    only_cars = [it for it in cars if len(run.race.grid.players[it].cars) == 1]
    for who, stakes in run.stakes.items():
        driver = run.race.grid.players[who]
        for asset in (it for it in stakes if it.is_vital):
            owned = driver.cars if asset.kind == "car" else driver.jobs
            lost, only = bool(run.race.winners) and who != run.winner, len(owned) == 1
            # Two only cars are one story, which is its loser's.
            is_pair = (
                asset.kind == "car" and only and len(only_cars) == 2 and run.winner in only_cars
            )
            yield found(
                (50 if lost else 25) + 18 * only,
                [*run.wagers(who), *run.cite(who)],
                who=run.who(who),
                thing=run.things(who, [asset])[0],
                kind=asset.kind,
                only=only,
                lost=lost,
                also=run.all([run.winner] if is_pair and lost else []),
            ).covering(*(f"risk {it}" for it in (only_cars if is_pair else [who])))


@pattern
def big_bet(run: Run) -> Iterator[Anecdote]:
    """Far more than the others put up, or nearly all that they had."""
    for who, stakes in run.stakes.items():
        cash, had = cash_in(stakes), run.race.grid.players[who].cash
        others = [it for player, own in run.stakes.items() if player != who for it in own]
        lopsided = all(it.kind == "cash" for it in others) and cash >= 4 * cash_in(others)
        lost, share = bool(run.race.winners) and who != run.winner, cash / max(had, cash, 1)
        if cash >= 100 and all(it.kind == "cash" for it in stakes) and (lopsided or share >= 0.8):
            yield found(
                (12 + 14 * lopsided + 22 * share) * (1 if lost else 0.55),
                [*run.wagers(*run.stakes), *run.cite(who)],
                who=run.who(who),
                cash=cash,
                had=had,
                left=run.race.state.players[who].cash - cash,
                lopsided=lopsided,
                against=cash_in(others),
                most=share >= 0.6,
                lost=lost,
                won=who == run.winner,
            ).covering(f"risk {who}")


@pattern
def borrowed(run: Run) -> Iterator[Anecdote]:
    """The car that was staked came from another driver, in a deal."""
    for who, stakes in run.stakes.items():
        for asset in (it for it in stakes if it.kind == "car"):
            if (deal := run.source(who, asset)) and deal.how == "traded":
                yield found(
                    60 if run.race.turn - deal.turn <= 3 else 30,
                    [deal.entry, *run.wagers(who)],
                    who=run.who(who),
                    giver=run.who(deal.giver),
                    car=run.things(who, [asset])[0],
                    turns=run.race.turn - deal.turn,
                    price=deal.price,
                ).covering(f"risk {who}", f"thread {asset.id}")


@pattern
def won_back(run: Run) -> Iterator[Anecdote]:
    for entry, it in run.pot:
        lost = run.source(it.giver, it.asset)
        if lost and lost.giver == run.winner:
            yield found(
                75 if it.asset.kind == "car" else 36,
                [lost.entry, entry],
                who=run.who(run.winner),
                rival=run.who(it.giver),
                thing=run.things(it.giver, [it.asset])[0],
                turn=lost.turn,
                sold=lost.how == "traded",
                price=lost.price,
                turns=run.race.turn - lost.turn,
            ).covering(f"thread {it.asset.id}")


@pattern
def short_owned(run: Run) -> Iterator[Anecdote]:
    for entry, it in run.pot:
        got = run.source(it.giver, it.asset)
        is_a_burden = it.asset.kind == "mod" and only_harms(run.race.grid.catalog.mods[it.asset.id])
        if (
            got
            and got.how != "start"
            and not is_a_burden
            and (turns := run.race.turn - got.turn) <= 3
        ):
            yield found(
                (34 if it.asset.kind == "car" else 26) - 4 * turns,
                [got.entry, entry],
                who=run.who(it.giver),
                thing=run.things(it.giver, [it.asset])[0],
                turns=turns,
            ).covering(f"thread {it.asset.id}")


@pattern
def skipped_repair(run: Run) -> Iterator[Anecdote]:
    """A whole car would have survived those 8s, and the money was there."""
    grid = run.race.grid
    for who in [it for it in run.wrecks if it in run.drivers][:1]:
        car = grid.raced_car(who)
        cost, cash = grid.repair_cost(car), grid.players[who].cash
        if cost and cost <= cash and car.durability < grid.stat(car, "durability"):
            yield found(
                min(14 + cash / cost / 2, 28) if car.durability == 1 else 6,
                [run.race.rolls["race"], *run.cite(who)],
                who=run.who(who),
                car=run.car(who),
                knocks=car.durability,
                cost=cost,
                cash=cash,
            ).covering("repair")

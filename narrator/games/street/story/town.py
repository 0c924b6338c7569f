"""What happened off the track: deals, the shop and the day job."""

from collections.abc import Iterator

from ledger.games.street import events as e
from ledger.games.street import provenance, titles
from ledger.games.street.provenance import cash_in
from ledger.games.street.state import StreetState
from ledger.model.entries import Step
from ledger.model.kinds import clone
from narrator.games.street.story.run import StreetNight, only_harms, things
from narrator.story.anecdotes import WHOLE_EVENING, Anecdote, Patterns, found
from narrator.story.grammar import the

pattern = Patterns[StreetNight]()


def _with_states(night: StreetNight, kind: type) -> Iterator[tuple[Step, StreetState]]:
    """Each line with such an event, and the state just before it. The state is reused."""
    steps, game = night.evening.steps, night.chronicle.view.game
    state, done = clone(night.evening.before), 0
    for place, step in enumerate(steps):
        if any(isinstance(it, kind) for it in step.events):
            game.replay(state, steps[done:place])
            done = place
            yield step, state


@pattern
def deal(night: StreetNight) -> Iterator[Anecdote]:
    view = night.chronicle.view
    for step, state in _with_states(night, e.Traded):
        it = next(it for it in step.events if isinstance(it, e.Traded))
        who, other, gives, gets = it.player, it.other, it.gives, it.gets
        if gets and all(it.kind == "cash" for it in gives):
            who, other, gives, gets = other, who, gets, gives
        past = provenance.transfers(view.steps[: night.chronicle.position[step.number]])
        kind, price = gives[0].kind, cash_in(gets) if len(gets) == 1 else 0
        same = [
            it
            for it in past
            if it.taker == who and (it.asset.kind, it.asset.id) == (kind, gives[0].id)
        ]
        # Money is all alike, so only a payment that this one matches can be the same.
        same = [
            it for it in same if it.asset == gives[0] and (kind != "cash" or it.how == "traded")
        ]
        copies = state.players[who].all_mods().count(gives[0].id)
        back = (
            same[-1] if same and same[-1].giver == other and not gives[1:] and copies < 2 else None
        )
        value = state.catalog.mods[gives[0].id].value if kind == "mod" and not gives[1:] else None
        odd_price = bool(value is not None and price) and not 0.5 < price / max(value or 0, 1) < 1.5
        yield found(
            {"car": 26, "job": 22, "mod": 10}.get(kind, 6) + 12 * bool(back) + 10 * odd_price,
            [*([back.entry] if back else []), step.number],
            who=night.who(who),
            other=night.who(other),
            gives=things(state, gives),
            gets=things(state, gets),
            price=price,
            back=back.how if back else "",
            turn=back.turn if back else 0,
            value=value if odd_price else -1,
            left=state.players[who].cash - cash_in(gives) if kind == "cash" and not gets else -1,
        )


@pattern
def shop(night: StreetNight) -> Iterator[Anecdote]:
    for step, state in _with_states(night, e.Tuned):
        events, mods = step.events, state.catalog.mods
        who = next(it.player for it in events if isinstance(it, e.Tuned))
        bought = [it for it in events if isinstance(it, e.CarAcquired)]
        fitted = [(it.car, it.mod) for it in events if isinstance(it, e.ModInstalled)]
        removed = [(it.car, it.mod) for it in events if isinstance(it, e.ModRemoved)]
        harmful = [
            mods[mod] for car, mod in fitted if only_harms(mods[mod]) and (car, mod) not in removed
        ]
        feats = [it.title for it in events if isinstance(it, e.FeatAchieved)]
        undone = set(fitted) & set(removed)
        raced = {it.car for race in night.races for it in race.setup.entrants.values()}
        idle = [it for it in bought if it.car not in raced and state.turn < night.state.turn - 1]
        yield found(
            max(3, 10 * bool(bought), 14 * bool(harmful or undone or idle), 32 * bool(feats)),
            [step.number],
            who=night.who(who),
            bought=[state.catalog.models[it.model].name for it in bought],
            fitted=[the(mods[it[1]].name) for it in fitted if it not in removed],
            removed=[the(mods[it[1]].name) for it in removed if it not in fitted],
            undone=[the(mods[it[1]].name) for it in removed if it in fitted],
            bill=-sum(it.change for it in events if isinstance(it, e.CashChanged)),
            harmful=the(harmful[0].name) if harmful else "",
            idle=len(idle) == len(bought) == 1,
            sleeper=titles.SLEEPER in feats,
            rhino=titles.RHINO in feats,
        )


@pattern
def day_job(night: StreetNight) -> Iterator[Anecdote]:
    """Someone worked for most of the evening, and never raced."""
    for who, driver in night.state.players.items():
        pay = [
            (step.number, it.change)
            for step, it in night.evening.all(e.CashChanged)
            if it.player == who and it.why == "wages"
        ]
        raced = [it for it in night.races if who in it.totals]
        if len(pay) >= 3 and len(raced) < 2:
            richest = titles.richest(night.state) == [who] and len(night.state.players) > 1
            yield found(
                30 if richest else 10,
                [*(it.entry_of(who) for it in raced), *(entry for entry, _ in pay)],
                who=night.who(who),
                shifts=len(pay),
                earned=sum(wage for _, wage in pay),
                cash=driver.cash,
                richest=richest,
                raced=bool(raced),
                won=any(who in it.winners for it in raced),
                job=night.state.catalog.jobs[driver.jobs[0]].name if len(driver.jobs) == 1 else "",
            ).covering(WHOLE_EVENING)


@pattern
def gambler(night: StreetNight) -> Iterator[Anecdote]:
    """A big winner or loser of cash bets."""
    moves = [(entry, it) for race in night.races for entry, it in race.aftermath]
    bets = [(entry, it) for entry, it in moves if isinstance(it, e.HandedOver) and it.asset.amount]
    for who in night.state.players:
        won, lost = (
            [bet for bet in bets if getattr(bet[1], it) == who] for it in ("taker", "giver")
        )
        net = sum(it.asset.amount for _, it in won) - sum(it.asset.amount for _, it in lost)
        races = {entry for entry, _ in (won if net > 0 else lost)}
        pay = night.evening.all(e.CashChanged)
        if len(races) > 1 and abs(net) >= 200:
            yield found(
                min(10 + 5 * len(races) + abs(net) / 60, 45),
                [race.entry_of(who) for race in night.races if race.decided_by in races],
                who=night.who(who),
                won=net > 0,
                amount=abs(net),
                bets=len(races),
                wages=sum(it.change for _, it in pay if (it.player, it.why) == (who, "wages")),
            ).covering(WHOLE_EVENING)

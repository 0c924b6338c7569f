"""What a race had to do with the rest of the campaign, and how else it might have gone."""

from collections.abc import Iterator

from ledger.games.street import hindsight, titles
from ledger.games.street.events import Asset
from narrator.games.street.story.run import Run, only_harms, wrecks
from narrator.story.anecdotes import Anecdote, Patterns, found, score
from narrator.story.grammar import the

pattern = Patterns[Run]()


def _mods(run: Run, player: str) -> list[str]:
    """Those of a car that finished, if every die is on record, that change only its stats."""
    whole = player in run.drivers and not any(it.claims for it in run.course)
    mods = run.race.grid.raced_car(player).mods if whole else []
    return [it for it in dict.fromkeys(mods) if not run.race.grid.catalog.mods[it].durability]


def _without(run: Run, player: str, mod: str) -> int:
    mods = list(run.race.grid.raced_car(player).mods)
    mods.remove(mod)
    return hindsight.total_with(run.race, player, mods)


@pattern
def reroll(run: Run) -> Iterator[Anecdote]:
    """Rerolls won the race, or lost it."""
    totals = run.race.totals
    for who in (it for it in run.order if run.beaten and it in run.drivers):
        rerolled = [it for it in run.throws[who] if it.replaced and it.round in run.course]
        rival, won = (run.beaten[0], True) if who == run.winner else (run.winner, False)
        plain = hindsight.total_without_rerolls(run.race, who) if rerolled else None
        if plain is not None and (plain < totals[rival] if won else plain > totals[rival]):
            yield found(
                26 if won else 46,
                [it.round.entry_of(who) for it in rerolled],
                who=run.who(who),
                won=won,
                rerolls=sum(len(it.replaced) for it in rerolled),
                changes=[(it.first.face, it.die.face) for it in rerolled],
                otherwise=score(*sorted((plain, totals[rival]), reverse=True)),
            ).covering("reroll")


@pattern
def own_part(run: Run) -> Iterator[Anecdote]:
    """The winner's car ran a mod that came from someone it beat."""
    for mod in _mods(run, run.winner):
        got = run.source(run.winner, Asset("mod", mod))
        if got and got.giver in run.race.totals:
            without, theirs = _without(run, run.winner, mod), run.race.totals[got.giver]
            decided = got.giver in run.beaten and without < theirs
            if without < run.race.totals[run.winner]:
                yield found(
                    50 if decided else 24,
                    [got.entry, *run.cite(run.winner, got.giver)],
                    who=run.who(got.giver),
                    winner=run.who(run.winner),
                    mod=the(run.race.grid.catalog.mods[mod].name),
                    won=got.how == "won",
                    turn=got.turn,
                    worth=run.race.totals[run.winner] - without,
                    otherwise=score(theirs, without) if decided else "",
                ).covering("mod")


@pattern
def dead_weight(run: Run) -> Iterator[Anecdote]:
    """A loser wins on the same dice without a mod that only does harm."""
    for who in run.beaten:
        for mod in map(run.race.grid.catalog.mods.__getitem__, _mods(run, who)):
            if (
                only_harms(mod)
                and (total := _without(run, who, mod.id)) > run.race.totals[run.winner]
            ):
                yield found(
                    15,
                    [run.race.rolls["race"], *run.cite(who)],
                    who=run.who(who),
                    mod=the(mod.name),
                    car=run.car(who),
                    otherwise=score(total, run.race.totals[run.winner]),
                ).covering("mod")


@pattern
def redemption(run: Run) -> Iterator[Anecdote]:
    """A win in the car that they wrecked last time out."""
    for last in run.starts(run.winner)[-1:] if run.race.winners else ():
        car = run.race.setup.entrants[run.winner].car
        if run.winner in wrecks(last) and last.setup.entrants[run.winner].car == car:
            turns = run.race.turn - last.turn
            yield found(
                max(42 - 4 * turns, 10),
                [last.entry_of(run.winner), *run.cite(run.winner)],
                who=run.who(run.winner),
                car=run.car(run.winner),
                turns=turns,
            )


@pattern
def wrecked_again(run: Run) -> Iterator[Anecdote]:
    """A second wreck earns a title, and may be at the same corner."""
    for who in (it for it in run.wrecks if it in run.drivers):
        earlier = [(it, at) for it in run.starts(who) if (at := wrecks(it).get(who))]
        count, card = run.race.state.players[who].wrecks, run.wrecks[who].card
        if earlier and count == len(earlier) + 1:
            same = card in run.race.grid.names() and earlier[-1][1].card == card
            cursed = count == titles.WRECKS_FOR_A_CURSE
            yield found(
                8 + 12 * cursed + 18 * same,
                [*(at.entry_of(who) for _, at in earlier), *run.cite(who)],
                who=run.who(who),
                wrecks=count,
                cursed=cursed,
                card=the(card) if same else "",
                turn=earlier[-1][0].turn,
                this_run=run.this_run(who),
            )

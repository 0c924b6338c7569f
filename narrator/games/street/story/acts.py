"""What a Street session says of each driver, and of the night as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.games.street.state import StreetState
from narrator.games.street.story import facts as f
from narrator.games.street.story.tale import StreetTale
from narrator.story.beats import beat, reworded
from narrator.story.chronicle import Act, Angle
from narrator.story.facts import ALWAYS, Fact
from narrator.story.sessions import Session

_CARNAGE = 3
_COMMANDING = 4
_FAR_BACK = 6
_DEAR = 1000


def on_the_road(player: str, tales: Sequence[StreetTale]) -> Iterator[Act]:
    starts = [it for it in tales if player in it.race.totals]
    if wrecks := [each for it in starts for each in it.wrecks if each.who.id == player]:
        first = next(it for it in starts if wrecks[0] in it.wrecks)
        leading = sum(it.leading for it in wrecks)
        clause = beat("did/wreck", *wrecks, who=wrecks[0].who, card=wrecks[0].card).only(
            wrecks=len(wrecks),
            starts=len(starts),
            leading=leading,
            with_all=not first.race.finishers,
            race=first.name,
        )
        yield Act(
            player,
            clause,
            min(42 + 12 * len(wrecks) + 6 * leading, 69),
            -1,
            "wreck" * (len(wrecks) == 1),
        )
    for it in starts:
        if it.result.how == "stranger" and not it.wrecks:
            yield Act(player, it.gist()._replace(key="beat/did/stranger"), 53, -1)


def in_town(player: str, session: Session[StreetState], facts: Sequence[Fact]) -> Iterator[Act]:
    own = [it for it in facts if isinstance(it, f.Shop | f.Deal | f.Wages) and it.who.id == player]
    if cars := [it for it in own if isinstance(it, f.Shop) and it.how == "bought"]:
        cost = sum(it.cost for it in cars)
        clause = beat("did/bought", *cars, who=cars[0].who, cars=[it.car for it in cars], cost=cost)
        yield Act(player, clause, 38 + 4 * len(cars) + 14 * (cost >= _DEAR))
    for it in own:
        if (
            isinstance(it, f.Deal)
            and it.kind in ("car", "job")
            and not ("$" in it.what and "$" in it.price)
        ):
            yield Act(player, reworded(f"did/{it.how}", it), 51)
        elif isinstance(it, f.Wages):
            raced = any(player in race.totals for race in session.races)
            states = (session.before, session.after)
            clause = reworded("did/wages", it, unit=session.after.rule("turn-is")).only(
                straight=it.shifts == len(session.turns) > 2,
                carless=not any(
                    player in each.players and each.players[player].cars for each in states
                ),
            )
            yield Act(player, clause, 20 if raced else 56, 0, "wages")


def angles(tales: Sequence[StreetTale]) -> Iterator[Angle]:
    for tale in tales:
        yield from _of_one_race(tale)
    yield from _carnage(tales)
    yield from _bets(tales)


def _bets(tales: Sequence[StreetTale]) -> Iterator[Angle]:
    """Several cars or jobs lost in one night are one story."""
    news = [it.news for it in tales if it.news]
    moves = [dict(it.headline.values) for it in news]
    if moves[1:]:
        first, last = moves[0], moves[-1]
        yield Angle.named(
            "bets",
            ALWAYS,
            (entry for it in news for entry in it.headline.entries),
            moves=moves,
            passed_on=all(
                (then["who"], then["id"]) == (now["rival"], now["id"])
                for then, now in pairwise(moves)
            ),
            returned=(first["who"], first["rival"]) == (last["rival"], last["who"]),
            winner=last["who"] if all(it["who"] == last["who"] for it in moves) else None,
        )._replace(hero=news[-1].hero, tale=news[-1].tale, oddity=False)


def _of_one_race(tale: StreetTale) -> Iterator[Angle]:
    wrecks, lead = [it for it in tale.wrecks if it.how == "driver"], tale.shape.thrown_away
    for it in wrecks:
        if it.who.id == tale.shape.crashed and lead >= _COMMANDING:
            values = {"who": it.who, "lead": lead, "card": it.card}
            yield Angle.named("thrown", 40 + 3 * lead, it.entries, **values)._replace(tale=tale)
    if tale.who and tale.gap and tale.shape.deficit >= _FAR_BACK and not tale.shape.crashed:
        values = {"who": tale.who, "deficit": tale.shape.deficit}
        angle = Angle.named("recovery", 36 + 3 * tale.shape.deficit, tale.result.entries, **values)
        yield angle._replace(hero=tale.who.id, tale=tale)
    if wrecks[1:] and len(wrecks) == len(tale.race.totals):
        cites, drivers = (entry for it in wrecks for entry in it.entries), [it.who for it in wrecks]
        angle = Angle.named("no-finisher", 50 + 4 * len(wrecks), cites, drivers=drivers)
        yield angle._replace(tale=tale, aside="wrecks")


def _carnage(tales: Sequence[StreetTale]) -> Iterator[Angle]:
    wrecks = [each for it in tales for each in it.wrecks if each.how == "driver"]
    if len(wrecks) >= max(_CARNAGE, len(tales) - 1):
        (who, most), *_ = counts = Counter(it.who for it in wrecks).most_common()
        angle = Angle.named(
            "wrecks",
            42 + 5 * len(wrecks),
            (entry for it in wrecks for entry in it.entries),
            wrecks=len(wrecks),
            races=len(tales),
            at_once=sum(bool(it.wrecks) for it in tales) == 1,
            unfinished=sum(not it.race.finishers for it in tales),
            drivers=[it for it, _ in counts],
            who=who,
            most=most * (not counts[1:] or counts[1][1] < most),
        )
        worst = max(tales, key=lambda it: (len(it.wrecks), it.drama))
        yield angle._replace(tale=worst, aside="wrecks")

"""What a Stride session says of each racer, and of the night as a whole."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ledger.games.common.rules import best
from ledger.games.stride import reach
from ledger.games.stride.state import StrideState
from narrator.games.stride.story import campus
from narrator.games.stride.story import facts as f
from narrator.games.stride.story.tale import StrideTale
from narrator.story.beats import beat, reworded
from narrator.story.chronicle import Act, Angle
from narrator.story.facts import Fact, cast
from narrator.story.sessions import Session

_A_DROUGHT = 3
_THE_TITLE = 150


def on_the_track(player: str, tales: Sequence[StrideTale]) -> Iterator[Act]:
    """Of a race that nobody won, only the best run is told."""
    if unwon := [it for it in tales if not it.race.winners and it.result.who.id == player]:
        nearest = min(unwon, key=lambda it: it.result.gap)
        clause = beat("did/short", *(it.result for it in unwon), who=nearest.result.who).only(
            races=[it.name for it in unwon],
            race=nearest.name,
            gap=nearest.result.gap,
            score=nearest.result.score,
            needed=nearest.result.needed,
            alone=all(len(it.race.totals) == 1 for it in unwon),
        )
        common = "alone" if clause.values["alone"] else "short"
        yield Act(player, clause, min(45 + 7 * len(unwon), 65), -1, common)
    for it in tales:
        if it.race.totals.get(player) == 0 and it.race.winners:
            who = cast(it.race.state, player)
            yield Act(
                player, beat("did/zero", cites=it.result.entries, who=who, race=it.name), 55, -1
            )


def on_campus(session: Session[StrideState], facts: Sequence[Fact]) -> Iterator[Act]:
    state = session.after
    for player in state.players:
        if hurt := [it for it in _injuries(facts) if it.who.id == player]:
            clause = beat("did/injured", *hurt, who=hurt[0].who, times=len(hurt))
            yield Act(
                player,
                clause.only(exhaustion=hurt[0].exhaustion, stat=hurt[0].stat),
                68,
                -1,
                "injured",
            )
    for it in facts:
        if isinstance(it, f.Contest):
            for who in it.winners:
                yield Act(
                    who.id,
                    reworded("did/contest", it, who=who),
                    72,
                    1,
                    "contest" * (len(it.winners) > 1),
                )
        elif isinstance(it, f.Occasion) and it.how == "dare" and it.cast[1:]:
            clause = reworded("did/dare", it, who=it.cast[0], others=it.cast[1:])
            yield Act(it.cast[0].id, clause, 51)
        elif isinstance(it, f.Regimen):
            yield from _regimen(
                session, it, [each for each in facts if isinstance(each, f.Regimen)]
            )
    bonds = [it for it in facts if isinstance(it, f.Bond) and it.how == "made"]
    yield from _bonds(state, bonds, 30 if session.races else 54)


def angles(
    session: Session[StrideState], tales: Sequence[StrideTale], facts: Sequence[Fact]
) -> Iterator[Angle]:
    values: dict[str, object]
    champion, left = reach.champion(session.after), len(campus.dates_ahead(session.after))
    if champion and left and not (session.ended or reach.champion(session.before)):
        values = {"who": cast(session.after, champion), "left": left}
        cites = _cited(it.result for it in tales) or session.span
        settled = Angle.named("settled", _THE_TITLE, cites, **values)
        yield settled._replace(hero=champion, oddity=False)
    hurt = _injuries(facts)
    if len(people := list(dict.fromkeys(it.who for it in hurt))) > 1:
        worst = max(hurt, key=lambda it: it.exhaustion)
        values = {"people": people, "who": worst.who, "exhaustion": worst.exhaustion}
        angle = Angle.named("injuries", 36 + 8 * len(people), _cited(hurt), **values)
        yield angle._replace(
            hook=beat("hook/injuries", *hurt).only(**values), hurts=True, general=True
        )
    unwon = [it for it in tales if not it.race.winners]
    alone = [it for it in unwon if len(it.race.totals) == 1]
    others = [it.result.who for it in unwon if it not in alone]
    if alone[1:] and not others[1:] and all(it.result.who not in others for it in alone):
        unwon = alone
    if len(unwon) >= _A_DROUGHT or (unwon == alone and alone[1:]):
        yield Angle.named(
            "unwon",
            42 + 6 * len(unwon),
            _cited(it.result for it in unwon),
            unwon=len(unwon),
            races=len(tales),
            alone=unwon == alone,
            people=list(dict.fromkeys(it.result.who for it in unwon)),
        )._replace(aside="unwon", general=True)
    for it in tales:
        if it.result.how == "solo" and it.race.fixture.grade == "G1":
            values = {"who": it.who, "race": it.name, "vp": it.result.vp}
            gift = Angle.named("walkover", 60, it.result.entries, **values)
            yield gift._replace(hero=it.result.who.id, tale=it)
    regimens = sorted((it for it in facts if isinstance(it, f.Regimen)), key=lambda it: -it.total)
    if not tales and regimens and regimens[0].total:
        most = [it for it in regimens if it.total == regimens[0].total]
        sums = {it.id: sum(it.stats.values()) for it in session.after.players.values()}
        values = {
            "people": [it.who for it in most],
            "total": most[0].total,
            "everyone": len(most) == len(sums) > 1,
            "favourite": session.after.preseason and set(best(sums)) == {it.who.id for it in most},
        }
        yield Angle.named("training", 30, _cited(most), **values)._replace(aside="training")


def _cited(facts: Iterable[Fact]) -> list[int]:
    return [entry for it in facts for entry in it.entries]


def _injuries(facts: Sequence[Fact]) -> list[f.Workout]:
    return [it for it in facts if isinstance(it, f.Workout) and it.how == "injury"]


def _regimen(
    session: Session[StrideState], it: f.Regimen, regimens: Sequence[f.Regimen]
) -> Iterator[Act]:
    """With no racing to go on, the talk is of the highest stat, and of who gained least."""
    player, racers = it.who.id, session.after.players.values()
    stats = {
        str(stat).title(): value for stat, value in session.after.players[player].stats.items()
    }
    raced = any(player in race.totals for race in session.races)
    weight = 56 if session.races and not raced else 20
    clause = reworded(f"did/{it.how}", it, value=stats.get(it.stat, 0))
    yield Act(player, clause, weight, 0, "trained" * (it.how == "gained"))
    if session.races:
        return
    stat = max(stats, key=stats.__getitem__)
    if sum(max(racer.stats.values()) >= stats[stat] for racer in racers) == 1 < len(racers):
        yield Act(
            player,
            beat("did/strongest", cites=it.entries, who=it.who, stat=stat, value=stats[stat]),
            70,
        )
    elif len(regimens) == len(racers) and _lags(it, regimens):
        yield Act(player, reworded("did/least", it), 66)


def _lags(it: f.Regimen, regimens: Sequence[f.Regimen]) -> bool:
    """Well behind all the others, and not for having missed any training."""
    others = [each for each in regimens if each is not it]
    return len(others) > 1 and all(
        each.total > it.total + 1 and each.trainings <= it.trainings for each in others
    )


def _bonds(state: StrideState, bonds: list[f.Bond], weight: int) -> Iterator[Act]:
    """Each bond is told once, from the side of whoever made more of them."""
    while bonds:
        made = Counter(who.id for it in bonds for who in (it.who, it.rival))
        player = max(state.players, key=made.__getitem__)
        own = [it for it in bonds if player in (it.who.id, it.rival.id)]
        others = [
            cast(state, it)
            for it in state.players
            if it != player and any(it in (each.who.id, each.rival.id) for each in own)
        ]
        clause = beat("did/bonded", *own, who=cast(state, player), others=others)
        yield Act(
            player,
            clause.only(everyone=len(others) + 1 == len(state.players) > 2),
            weight + 6 * len(own),
        )
        bonds = [it for it in bonds if it not in own]

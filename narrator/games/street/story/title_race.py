"""Who is winning the campaign, with Moneybags counted, and what decided it."""

from collections.abc import Iterator, Sequence

from ledger.games.common.rules import best
from ledger.games.street import events as e
from ledger.games.street import hindsight, provenance, titles
from ledger.model.events import GameEnded
from narrator.games.street.story.run import StreetNight
from narrator.story.anecdotes import ALWAYS, Anecdote, Patterns, found, score
from narrator.story.patterns import title_figures

pattern = Patterns[StreetNight]()
closing = Patterns[StreetNight]()


def _money(night: StreetNight, *players: str) -> list[int]:
    """Their latest lines that moved any cash."""
    moves = [
        step.number
        for step in night.evening.steps
        if any(
            (isinstance(it, e.CashChanged) and it.player in players)
            or (
                isinstance(it, e.HandedOver)
                and it.asset.amount
                and {it.giver, it.taker} & {*players}
            )
            for it in step.events
        )
    ]
    return moves[-4:] or night.standing(*players)


def _purses(night: StreetNight) -> dict[str, object]:
    cash = sorted((it.cash for it in night.state.players.values()), reverse=True)
    rich = titles.richest(night.state)
    others = [it for it in night.state.players.values() if it.id not in rich]
    second = max(others, key=lambda it: it.cash, default=None)
    return {
        "rich": night.all(rich),
        "fortune": cash[0],
        "second": night.who(second.id) if second else "",
        "cash_gap": cash[0] - second.cash if second else 0,
        "bonus": titles.MONEYBAGS_RESPECT,
    }


def _legend(night: StreetNight) -> dict[str, object]:
    on_the_road = night.chronicle.points(night.state)
    passed = [it for it in best(on_the_road) if it not in night.leaders]
    cash = {it.id: it.cash for it in night.state.players.values()}
    return (
        title_figures(night, night.points)
        | _purses(night)
        | {
            "passed": night.all(passed),
            "bought_it": bool(passed) and night.leaders[0] in titles.richest(night.state),
            "passed_points": max(on_the_road.values()),
            "own_points": on_the_road[night.leaders[0]],
            "cash": cash[night.leaders[0]],
            "poorest": len(cash) > 1 and cash[night.leaders[0]] == min(cash.values()) < 200,
        }
    )


@pattern
def legend(night: StreetNight) -> Iterator[Anecdote]:
    for step, _ in night.evening.all(GameEnded):
        if night.state.players:
            entries = [*night.standing(*night.leaders), step.number]
            yield found(200, entries, **_legend(night)).required()


@pattern
def decider(night: StreetNight) -> Iterator[Anecdote]:
    """The last race whose loser would have been the Legend by winning it."""
    chances = (
        (race, who)
        for race in reversed(night.races if night.evening.ended else ())
        for who in race.setup.drivers
        if who not in (*night.leaders, race.winner)
        and hindsight.legends_if_won(night.state, race, who) == [who]
    )
    if first := next(chances, None):
        race, who = first
        anecdote = found(45, [race.entry_of(who)], who=night.who(who))
        yield anecdote.covering("title").in_race(race.number).required()


@pattern
def payment(night: StreetNight) -> Iterator[Anecdote]:
    """Moneybags went elsewhere for the want of money that was spent or handed over tonight."""
    spent = []
    for step in night.evening.steps if night.evening.ended else ():
        for it in step.events:
            if isinstance(it, e.Traded) and not (
                provenance.cash_in(it.gives) and provenance.cash_in(it.gets)
            ):
                spent.append((step, it.player, it.other, provenance.cash_in(it.gives)))
                spent.append((step, it.other, it.player, provenance.cash_in(it.gets)))
            elif isinstance(it, e.Tuned | e.Repaired):
                bill = -sum(it.change for it in step.events if isinstance(it, e.CashChanged))
                spent.append((step, it.player, "", bill))
    now = titles.holders(night.state)
    for step, who, payee, amount in reversed(spent):
        kept = hindsight.titles_if_kept(night.state, who, payee, amount)
        if kept[titles.MONEYBAGS] == [who] and who not in now[titles.MONEYBAGS]:
            # What the money bought may have won races since, so their [R] are no sure thing.
            turn = night.evening.turn_of[step.number]
            won_since = any(it.turn >= turn and who in it.winners for it in night.races)
            cost_title = not won_since and kept[titles.LEGEND] == [who] != now[titles.LEGEND]
            yield found(
                70 if cost_title else 34,
                [step.number],
                who=night.who(who),
                payee=night.who(payee) if payee else "",
                amount=amount,
                turn=turn,
                short=max(it.cash for it in night.state.players.values())
                - night.state.players[who].cash,
                cost_title=cost_title,
            ).required()
            return


@pattern
def moneybags_bet(night: StreetNight) -> Iterator[Anecdote]:
    """Without the cash from one race, Moneybags goes elsewhere."""
    rich = titles.richest(night.state)
    for race in reversed(night.races if night.evening.ended and len(rich) == 1 else ()):
        for loser in (it for it in race.wagers if race.winners == rich and it != rich[0]):
            cash = provenance.cash_in(race.setup.entrants[loser].stakes)
            others = hindsight.titles_if_kept(night.state, loser, rich[0], cash)[titles.MONEYBAGS]
            if rich[0] not in others:
                anecdote = found(
                    48,
                    [*race.wagers[loser], race.entry_of(rich[0])],
                    who=night.who(rich[0]),
                    loser=night.who(loser),
                    cash=cash,
                    others=night.all(others),
                    bonus=titles.MONEYBAGS_RESPECT,
                )
                yield anecdote.in_race(race.number).required()
                return


@closing
def lead(night: StreetNight) -> Iterator[Anecdote]:
    points, counted = night.points, titles.final_respect(night.state)
    if night.evening.ended or len(points) < 2 or not any(points.values()):
        return
    who, rival, *_ = points
    began, on_course = night.chronicle.points(night.evening.before), best(counted)
    others = [it for it in began if it != who]
    yield found(
        100,
        [*night.standing(who, rival), *_money(night, *titles.richest(night.state))],
        who=night.who(who),
        rival=night.who(rival),
        leaders=night.all(night.leaders),
        gap=points[who] - points[rival],
        was=began.get(who, 0) - max((began[it] for it in others), default=0),
        turns=night.turns_left,
        on_course=night.all(on_course) if on_course != night.leaders else [],
        counted_gap=counted[who] - max(counted[it] for it in points if it != who),
        counted=score(*sorted(counted.values(), reverse=True)[:2]),
        **_purses(night),
    ).covering("main")


@closing
def purses(night: StreetNight) -> Iterator[Anecdote]:
    """Moneybags is very close."""
    cash = sorted((it.cash for it in night.state.players.values()), reverse=True)
    if len(cash) > 1 and 0 < cash[0] - cash[1] <= cash[0] / 20 and not night.evening.ended:
        rich = titles.richest(night.state)
        anecdote = found(30, _money(night, *rich), who=night.who(rich[0]), **_purses(night))
        yield anecdote.covering("aside")


def of_ceremony(night: StreetNight) -> Iterator[tuple[Anecdote, Sequence[str]]]:
    steps, holders = night.chronicle.view.steps, titles.holders(night.state)
    for title in titles.FEATS:
        entries = [
            step.number
            for step in steps
            for it in step.events
            if isinstance(it, e.FeatAchieved) and it.title == title
        ]
        reason = found(ALWAYS, entries or night.standing(), title=title)
        yield reason.called("title/feat"), holders[title]
    if not night.state.players:
        return
    rich, counted = holders[titles.MONEYBAGS], titles.final_respect(night.state)
    reason = found(ALWAYS, _money(night, *rich), title=titles.MONEYBAGS, **_purses(night))
    yield reason.called("title/moneybags"), rich
    reason = found(ALWAYS, night.standing(*holders[titles.LEGEND]), **title_figures(night, counted))
    yield reason.called("title/crown"), holders[titles.LEGEND]

"""What is left to play for: the races still open to each racer, and what they could bring."""

from ledger.games.stride import cards
from ledger.games.stride.content import GRADES, PRESEASON_TURNS, Fixture, Series
from ledger.games.stride.features.racing import score_run, series_bonus
from ledger.games.stride.state import StrideState


def open_races(state: StrideState, player: str) -> list[Fixture]:
    """Those that they could yet win, by way of a qualifier if need be."""
    won, found = set(state.players[player].won), []
    for it in _free_dates(state, player):
        admitted = not it.qualifiers or won.intersection(it.qualifiers)
        if admitted and (it != state.fixture or _in_the_running(state, player, it)):
            won.add(it.date)
            found.append(it)
    return found


def bonus_left(state: StrideState, player: str, series: Series) -> int:
    wins = state.series_wins(player, series)
    more = sum(it.date in series.dates for it in open_races(state, player))
    return sum(series_bonus(state, series, wins + it + 1) for it in range(more))


def vp(state: StrideState, player: str) -> int:
    """If they won every race still open to them, with series bonuses and without cards."""
    purses = sum(GRADES[it.grade].vp for it in open_races(state, player))
    bonuses = sum(bonus_left(state, player, it) for it in state.series)
    return state.players[player].vp + purses + bonuses


def contenders(state: StrideState) -> list[str]:
    """Who could still be Champion, or share it. Nobody is ruled out whom a card could save."""
    lead = max((it.vp for it in state.players.values()), default=0)
    return [it for it in state.players if vp(state, it) + _from_cards(state, it) >= lead]


def champion(state: StrideState) -> str | None:
    """The racer whom no rival can catch."""
    left = contenders(state)
    return left[0] if len(left) == 1 < len(state.players) else None


def _free_dates(state: StrideState, player: str) -> tuple[Fixture, ...]:
    """An injury costs the first turn that has not resolved."""
    first = state.turn + state.resolved + state.players[player].injured - PRESEASON_TURNS - 1
    return () if state.ended else state.calendar[max(first, 0) :]


def _in_the_running(state: StrideState, player: str, fixture: Fixture) -> bool:
    scores = {
        who: score_run(state.players[who], plan, state.weights(fixture)).score
        for who, plan in state.plans.items()
        if plan.action == "race"
    }
    if player in scores:
        return scores[player] >= max(state.needed(fixture), *scores.values())
    return not state.has_line(player)


def _from_cards(state: StrideState, player: str) -> int:
    """A contest takes the turn and pays no more than a race, so it adds only on a raceless date."""
    dates, races = list(_free_dates(state, player)), open_races(state, player)
    plan, in_hand = state.plans.get(player), 0
    if state.card and state.fixture in dates:
        dates = dates[1:]
        if state.fixture in races:
            in_hand = state.event.extra_vp
        elif not state.has_line(player) or (plan and plan.action == "attend"):
            in_hand = int(state.event.offer == "contest")
    deck = [card for code, card in cards.RED_CARDS.items() if code not in state.drawn]
    raceless = sum(it not in races for it in dates)
    holiday = sum(it.extra_vp for it in deck) if raceless < len(dates) else 0
    return in_hand + holiday + min(raceless, sum(it.offer == "contest" for it in deck))

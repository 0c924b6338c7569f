"""Choosing what an evening's recap tells, and in what order."""

from collections import Counter
from typing import NamedTuple

from narrator.story.episodes import Episode

_FEWEST_ITEMS, _MOST_ITEMS = 3, 4
_WORTH_AN_ITEM = 24
# With this many of the table's own lines ahead of the lead, they are a story, and keep its order.
_A_STORY = 3


class Layout(NamedTuple):
    """`told` has the lead, the `items`, and whatever else the table had words about, in order."""

    lead: Episode | None
    # The race that is told in full.
    main_race: Episode | None
    items: list[Episode]
    told: list[Episode]
    # The races that are left, for the record.
    rest: list[Episode]

    @property
    def lead_comes_first(self) -> bool:
        ahead = self.told[: self.told.index(self.lead)] if self.lead else []
        return sum(len(it.words) for it in ahead) < _A_STORY


def lay_out(episodes: list[Episode]) -> Layout:
    found = sorted((it for it in episodes if it.anecdotes), key=lambda it: -it.weight)
    lead, main_race = next(iter(found), None), next((it for it in found if it.race), None)
    chosen = [it for it in found if it in (lead, main_race) or it.must_be_told]
    while left := [it for it in found if it not in chosen]:
        best = max(left, key=lambda it: _worth(it, chosen))
        least = _WORTH_AN_ITEM if len(chosen) > _FEWEST_ITEMS else _WORTH_AN_ITEM / 2
        if len(chosen) > _MOST_ITEMS or _worth(best, chosen) < least:
            break
        chosen.append(best)
    told = [it for it in episodes if it in chosen or it.words]
    rest = [it for it in episodes if it.race and it not in told]
    return Layout(lead, main_race, [it for it in chosen if it is not lead], told, rest)


def _worth(episode: Episode, chosen: list[Episode]) -> float:
    """More if it is someone's only moment, and less if its like is told already."""
    best = episode.ranked[0]
    moments = Counter(it.ranked[0].who for it in chosen)
    alike = sum(it.ranked[0].kind == best.kind for it in chosen)
    unseen = best.who and not any(it.features(best.who.id) for it in chosen)
    turn = 3 if unseen else 1.5 if best.who and not moments[best.who] else 1
    return episode.weight * turn * 0.5**alike

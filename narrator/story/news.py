"""Finding a session's news: what to headline it with, and which race to tell in full."""

from collections.abc import Sequence

from ledger.model.state import GameState
from narrator.story import patterns, races
from narrator.story.beats import Beat, beat
from narrator.story.chronicle import Angle, Chronicle, Tale
from narrator.story.facts import Fact, cast
from narrator.story.sessions import Session
from narrator.story.standings import Frame

# What each movement at the top is worth as news. The title outweighs everything.
_STANDINGS = {"took": 74, "level": 40, "first": 32, "cut": 32, "stretched": 30}
_TITLE = 200


class News:
    """`lead` is the race to tell in full, and `hero` the player whose night the story follows."""

    def __init__(
        self,
        chronicle: Chronicle,
        session: Session[GameState],
        tales: Sequence[Tale],
        facts: Sequence[Fact],
    ) -> None:
        self._session, self._tales = session, tales
        self.frame = frame = Frame(chronicle, session)
        self._leader = frame.leaders[0] if len(frame.leaders) == 1 else ""
        self._changes = [it for it in tales if races.new_leader(it)]
        self._top = self._last_race() or self._at_the_top()
        found = [*patterns.angles(session.after, tales), *chronicle.angles(session, tales, facts)]
        found.sort(key=lambda it: -it.weight)
        self._musts = [
            *(it for it in found if not it.oddity),
            *(it.news for it in tales if it.news),
        ]
        most = _STANDINGS["took"] - 1
        oddities = [it._replace(weight=min(it.weight, most)) for it in found if it.oddity]
        self.angle = max([self._top, *self._musts, *oddities], key=lambda it: it.weight)
        candidates = [self.angle.tale] if self.angle.tale else [] if self.angle.general else tales
        self.lead = max(filter(_is_a_story, reversed(candidates)), key=self.weight, default=None)
        self.hero = self.angle.hero or "".join(self.lead.race.winners[:1] if self.lead else [])

    def opening(self, voiced: bool) -> list[Beat]:
        """The news, then the standings, then any other car lost or series won."""
        angle, top, frame = self.angle, self._top, self.frame
        standing = top.hook or frame.standing().only(**self._history())
        mood = "hurt" if angle.hurts else "final" if self._session.ended else "usual"
        first = standing if angle is top else angle.hook
        beats = [beat(f"news/{mood}" if voiced else "news", news=first)]
        if angle is not top and frame.how not in ("quiet", "blank"):
            people = set(beats[0].people)
            same = any(it.id in frame.leaders for it in people)
            field = angle.tale.race.totals if angle.tale and angle.hero != self._leader else ()
            despite = angle.hero and self._leader in field and frame.how in ("stretched", "held")
            relation = "and" if same else "meanwhile"
            if same and despite and not self._changes:
                relation = "still"
            more = beat(f"news/{relation}", news=standing)
            beats.append(more._replace(afresh=len(people) > 1))
        beats += frame.season()
        said = set(() if angle is top else angle.headline.entries)
        unsaid = [it for it in self._musts if not said.issuperset(it.headline.entries)]
        return beats + [beat("news/also", news=it.hook) for it in unsaid[:1]]

    def weight(self, tale: Tale) -> int:
        """How well the race would bear out the news, and hold a reader."""
        weight = tale.drama + 35 * (self.angle.hero in tale.race.winners) + 40 * bool(tale.news)
        weight += 12 * (tale in self._changes) + 30 * (tale in self._changes[-1:])
        weight += 15 * bool(tale.race.winners)
        return weight + 15 * (self._session.ended and tale is self._tales[-1])

    def _history(self) -> dict[str, object]:
        """Who else had the lead for a while, and how often it changed hands."""
        led = [it.who for it in self._changes if it.race.winners[0] not in self.frame.leaders]
        return {"usurper": led[-1] if led else None, "changes": len(self._changes)}

    def _last_race(self) -> Angle | None:
        """A title that hung on the last race of all, with no help from a bonus afterwards."""
        if not (self._session.ended and self._tales):
            return None
        last, leader = self._tales[-1], self._leader
        before, pay = last.points_before, last.race.outcome().get(leader, 0)
        if last.race.winners != [leader] or self.frame.points != last.points_after:
            return None
        rivals = [it for it in before if it in last.race.totals and it != leader]
        threats = [it for it in rivals if before[it] + pay > before[leader]]
        values: dict[str, object] = {
            "behind": max(before.values()) - before[leader],
            "bottom": len(before) > 2 and sum(it <= before[leader] for it in before.values()) == 1,
            "threats": [cast(last.race.state, it) for it in threats],
        }
        if not (threats or last in self._changes):
            return None
        how = "last-race" if last in self._changes else "showdown"
        headline, hook = (
            self.frame.beat(f"{it}/{how}").only(**values) for it in ("headline", "standing")
        )
        return Angle(_TITLE, headline, hook, leader, last)

    def _at_the_top(self) -> Angle:
        frame, winners = self.frame, [who for it in self._tales for who in it.race.winners]
        deciders = [it for it in self._changes[-1:] if it.race.winners == frame.leaders]
        twist = deciders[0].twist() if deciders and frame.how == "took" else None
        headline = frame.headline().only(**self._history(), twist=twist)
        weight = _STANDINGS.get(frame.how, 10) + 6 * len(self._changes[1:])
        weight += 4 * min(frame.closed, 9) * (frame.how == "cut")
        # The story follows whoever reached the top last or, if the lead is shrinking, the chase.
        on_top = [it for it in winners if it in frame.leaders]
        closing = frame.closed > 0 and (frame.how == "cut" or frame.closed > frame.gap)
        is_chase = not on_top or (closing and frame.how in ("cut", "crown"))
        hero = "".join([*frame.points][1:2] if is_chase else on_top[-1:])
        aside = {"took": "change", "first": "first"}.get(frame.how, "")
        return Angle(_TITLE if self._session.ended else weight, headline, hero=hero, aside=aside)


def _is_a_story(tale: Tale) -> bool:
    """Somebody running alone for little or nothing is only a sentence."""
    return len(tale.race.totals) > 1 or sum(tale.race.outcome().values()) > 1

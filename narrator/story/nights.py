"""Everyone else's night, each summed up in a sentence: the wins that the main line left out, and
whatever the others would tease them about."""

from collections.abc import Collection, Iterator, Sequence

from ledger.model.entries import Step
from ledger.model.events import GameEnded, TurnStarted
from ledger.model.state import GameState
from narrator.story import races
from narrator.story import table_facts as f
from narrator.story.beats import Beat, beat, facts_told, told
from narrator.story.chronicle import Act, Chronicle, Tale
from narrator.story.facts import ALWAYS, Fact, cast
from narrator.story.line import Line
from narrator.story.news import News
from narrator.story.sessions import Session

# What an act must weigh to be told of someone who has had a mention.
_NOTABLE = 50
_BESIDE_ANOTHER = 66
_OF_A_HERO = 70
_PROMISED = 90
_LONG_WAIT = 4
_FAR_AHEAD = 8
# These nights say where the player stands, so they cannot be shared.
_OF_THE_TABLE = ("also", "fell", "first", "top", "safe", "second", "up")


class Nights:
    def __init__(
        self,
        chronicle: Chronicle,
        session: Session[GameState],
        tales: Sequence[Tale],
        facts: Sequence[Fact],
    ) -> None:
        self._session, self._tales, game = session, tales, chronicle.view.game
        self._before = {it.player: it for it in game.standings(session.before)}
        self._after = {it.player: it for it in game.standings(session.final)}
        self._races = [it for each in chronicle.sessions[: session.number] for it in each.races]
        self._acts = [*chronicle.acts(session, tales, facts), *self._defeats(), *self._seasons()]

    def summed_up(self, news: News, line: Line) -> Iterator[Beat]:
        hooks = [it for it in [news.angle.hook] if it]
        wins, named, heroes = list(self.wins(line.told)), line.named, line.heroes
        named |= {it.rival.id for it in self._lone_wins(line.told) if it.rival}
        covered = facts_told([hooks, *line.paragraphs, [it.clause for it in wins]])
        acts = [it for it in self._acts if _is_fresh(it, covered, news.lead)]
        # A headline about mishaps is borne out here, person by person.
        promised = set(news.angle.headline.entries if not news.angle.hero else ())
        acts = [
            it._replace(weight=_PROMISED, common="")
            if it.clause.facts and promised.intersection(it.clause.entries) and it.luck < 0
            else it
            for it in acts
        ]
        acts = sorted([*wins, *acts], key=lambda it: -it.weight)
        chosen = {}
        for player in sorted(self._after, key=lambda it: it not in heroes):
            least = _OF_A_HERO if player in heroes else _NOTABLE if player in named else 0
            own = [it for it in acts if it.player == player]
            if own and own[0].weight >= least:
                chosen[player] = [own[0], *(it for it in own[1:2] if it.weight >= _BESIDE_ANOTHER)]
        nights = {it: self._night(it, own, it in heroes) for it, own in chosen.items()}
        beats = list(self._merged(nights, chosen))
        yield from (
            it.only(last=it is beats[-1] is not beats[0])._replace(afresh=True) for it in beats
        )
        for player in self._after if self._session.played else ():
            if player not in named and player not in chosen:
                yield told(self._presence(player))

    def _merged(self, nights: dict[str, Beat], acts: dict[str, list[Act]]) -> Iterator[Beat]:
        alike: dict[str, list[str]] = {}
        for player, (act, *more) in acts.items():
            apart = more or nights[player].key.rpartition("/")[2] in _OF_THE_TABLE
            alike.setdefault(player if apart else act.common or player, []).append(player)
        for common, players in alike.items():
            clauses = [acts[it][0].clause for it in players]
            if not players[1:]:
                yield nights[players[0]]
                continue
            facts = {id(fact): fact for it in clauses for fact in it.facts}.values()
            shared = beat(
                f"together/{common}", *facts, cites=(n for it in clauses for n in it.entries)
            )
            yield shared.only(people=[cast(self._session.after, it) for it in players])

    def wins(self, told_of: Collection[Tale]) -> Iterator[Act]:
        for player in self._after:
            if own := [
                it for it in self._tales if it.race.winners == [player] and it not in told_of
            ]:
                yield Act(player, races.won(own), ALWAYS, 1)

    def _lone_wins(self, told_of: Collection[Tale]) -> list[Tale]:
        """Those that get a clause to themselves, which names whoever came second."""
        left = [it for it in self._tales if it.who and it not in told_of]
        return [it for it in left if [each.who for each in left].count(it.who) == 1]

    def _defeats(self) -> Iterator[Act]:
        for player in self._after:
            starts = [it for it in self._tales if player in it.race.totals]
            lost = [it for it in starts if player not in it.race.winners]
            seconds = [it for it in lost if it.gap and it.rival and it.rival.id == player]
            who = cast(self._session.after, player)
            if seconds[1:]:
                gaps = [it.gap for it in seconds]
                clause = beat("did/second", cites=(it.race.decided_by for it in seconds)).only(
                    who=who,
                    gaps=gaps,
                    total=sum(gaps),
                    winners=list(dict.fromkeys(it.who for it in seconds if it.who)),
                )
                yield Act(player, clause, 20 + 12 * len(seconds) + 10 * (sum(gaps) < 7), -1)
            if lost and lost == starts:
                cites = (it.race.decided_by for it in lost)
                clause = beat("did/lost", cites=cites, who=who, starts=len(lost))
                yield Act(player, clause, 22 + 10 * len(lost), -1, "lost")

    def _seasons(self) -> Iterator[Act]:
        for player in self._after if self._session.ended else ():
            starts = [it for it in self._races if player in it.totals]
            wins = sum(player in it.winners for it in starts)
            clause = beat("did/season", cites=(it.decided_by for it in starts), wins=wins)
            if starts:
                who = cast(self._session.after, player)
                yield Act(player, clause.only(who=who, starts=len(starts)), 45)

    def _night(self, player: str, acts: Sequence[Act], is_hero: bool) -> Beat:
        before, after, ended = self._before.get(player), self._after[player], self._session.ended
        raced = [it for it in self._races if player in it.totals]
        first_win = next((it for it in raced if player in it.winners), None)
        starts = raced.index(first_win) + 1 if first_win else len(raced)
        tonight = [it for it in raced if it.session == self._session.number]
        lucks = {it.luck for it in acts}
        won = acts[0].clause.entries if acts[0].weight == ALWAYS else ()
        alone = sum(it.place == after.place for it in self._after.values()) == 1
        behind = max(it.points for it in self._after.values()) - after.points
        rest = max(
            (it.points for it in self._after.values() if it is not after), default=after.points
        )
        waits = not first_win and tonight and starts > _LONG_WAIT and acts[0].luck < 0
        led = [it.player for it in self._before.values() if it.place == 1] == [player]
        fates = {
            "also": is_hero,
            "fell": led and before and before.points and after.place > 1,
            "first": first_win and first_win.decided_by in won and starts >= _LONG_WAIT,
            "top": won and after.place == 1 and alone,
            "safe": lucks == {-1} and after.points >= rest + _FAR_AHEAD,
            "second": won and after.place == 2 and alone and (ended or behind < _FAR_AHEAD),
            "up": won and before and 1 < after.place < before.place and alone,
            "winless": waits and acts[0].common == "lost",
            "waiting": waits,
            "rough": behind
            and after.points <= (before.points if before else 0)
            and tonight
            and -1 in lucks,
            "quiet": not tonight and not ended and self._tales and -1 not in lucks,
            "plain": True,
        }
        fate = next(it for it in fates if fates[it])
        deeds = acts[0].clause
        # A mishap beside a win would sour a sentence about the standings.
        is_apt = lucks == {1} or fate not in ("fell", "first", "top", "second", "up")
        if acts[1:] and (is_apt or acts[1].weight == _PROMISED):
            first, second = sorted(acts, key=lambda it: (it.luck == 0, it.clause.entries[-1]))
            relation = "but" if lucks == {1, -1} else "and"
            deeds = beat(f"both/{relation}", first=first.clause, second=second.clause)
        return beat(f"night/{fate}", deeds=deeds, who=cast(self._session.after, player)).only(
            place=after.place,
            bottom=len(self._after) > 2
            and after.place == max(it.place for it in self._after.values()),
            behind=behind,
            joint=not alone,
            unopposed=all(len(it.totals) == 1 for it in tonight if player in it.winners),
            starts=starts,
            ended=ended,
            scored=1 in lucks,
        )

    def _presence(self, player: str) -> Fact:
        session = self._session
        lines = [it.number for it in session.steps if _concerns(it, player)]
        return f.Presence(
            entries=tuple(lines) or session.span,
            how="busy" if lines else "idle",
            who=cast(session.after, player),
        )


def _is_fresh(act: Act, covered: Sequence[Fact], lead: Tale | None) -> bool:
    if act.clause.facts:
        return any(it not in covered for it in act.clause.facts)
    return not (lead and set(act.clause.entries) <= set(lead.race.entries))


def _concerns(step: Step, player: str) -> bool:
    if any(isinstance(it, TurnStarted | GameEnded) for it in step.events):
        return False
    parts = (it for event in step.events for it in (event, *getattr(event, "seats", ())))
    return any(
        player in (getattr(it, "player", ""), getattr(it, "other", ""), *getattr(it, "players", ()))
        for it in (step.command, *parts)
    )

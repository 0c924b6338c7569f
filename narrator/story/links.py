"""How a win stands to the race told before it, or to the one still to come."""

from collections.abc import Sequence

from narrator.story import races
from narrator.story.beats import Beat, beat
from narrator.story.chronicle import Tale
from narrator.story.news import News


def of(run: Sequence[Tale], last: Tale | None, tales: Sequence[Tale], news: News) -> Beat | None:
    """`run` is one race, or several wins by one player. `tales` are all the session's."""
    tale, lead = run[0], news.lead
    earlier, winners = tales[: tales.index(tale)], tale.race.winners
    if last and last.race.winners == winners:
        return beat("win/again")
    if not run[1:] and (between_two := _between_two(tale, last, tales, news.hero)):
        return between_two
    if last:
        return None
    warms_up = lead and lead not in earlier and lead.race.winners == winners
    if warms_up and not races.new_leader(run[-1]):
        return beat("win/warm-up")
    return None if any(it.race.winners for it in earlier) else beat("win/first")


def _between_two(tale: Tale, last: Tale | None, tales: Sequence[Tale], hero: str) -> Beat | None:
    earlier, later = tales[: tales.index(tale)], tales[tales.index(tale) :]
    if last and last.who:
        won_since = {who for it in earlier[earlier.index(last) :] for who in it.race.winners}
        still_beaten = set(last.race.totals).intersection(tale.points_after) - won_since
        if last.who.id in tale.race.totals and still_beaten.intersection(tale.race.winners):
            return beat("win/reply", rival=last.who)
        loser = tale.rival.id if tale.rival and last.rival == tale.rival else ""
        recovered = {hero}.union(*(it.race.winners for it in later))
        if loser in still_beaten - recovered and loser in tale.race.finishers:
            return beat("win/worse", rival=tale.rival)
    is_duel = len(tale.race.totals) == 2
    return beat("win/slip", rival=tale.rival) if is_duel and races.leader_lost(tale) else None

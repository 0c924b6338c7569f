"""One race as part of a plan: in full, or in a sentence or two."""

from collections.abc import Sequence

from ledger.games.common.rules import best
from narrator.story import amendments, careers
from narrator.story.beats import Beat, Plan, beat, reworded, spares
from narrator.story.chronicle import Chronicle, Tale
from narrator.story.facts import cast
from narrator.story.table_facts import Record

# A record of less weight than this is true, and no news.
_WORTH_TELLING = 70
_IN_TOUCH = 5


def alone(chronicle: Chronicle, tale: Tale, words: Sequence[Beat]) -> Plan:
    """`words` are the table's own, from while the race was on."""
    when = chronicle.when(chronicle.sessions[tale.race.session - 1], tale.race.turn, None)
    paragraphs = in_full(
        chronicle, tale, when, words, meanings(tale)[:1], effect(tale), is_alone=True
    )
    return Plan(tale.headline, paragraphs, [in_brief(chronicle, [tale], ""), []])


def in_full(
    chronicle: Chronicle,
    tale: Tale,
    when: str,
    words: Sequence[Beat],
    meant: Sequence[Record],
    moved: Beat | None,
    is_alone: bool = False,
) -> list[list[Beat]]:
    setup, scenes, running = tale.setup(when, is_alone), tale.scenes(""), tale.running(is_alone)
    setup[1:1] = careers.renewed(chronicle.view, tale.race)
    if any(it.key.startswith("beat/rivalry") for it in setup):
        meant = [it for it in meant if it.how != "revenge"]
    after = [*tale.aftermath(moved, is_alone), *(reworded(it.key, it) for it in meant)]
    after += amendments.of(chronicle, tale.race)
    is_long = len(running) > 2 or len(setup + running + after) > 4 or scenes or words
    words, cheers = split_at_start(tale, words)
    for it in (*spares(tale.spare_facts()), *cheers):
        later = (
            at
            for at, told in enumerate(running[:-1])
            if not told.spare and told not in cheers and told.entries[0] > it.entries[-1]
        )
        running.insert(next(later, -1), it)
    return [[*setup, *scenes, *words], running + after] if is_long else [setup + running + after]


def split_at_start(tale: Tale, words: Sequence[Beat]) -> tuple[list[Beat], list[Beat]]:
    """What the table said before the first dice leads in, and the rest needs the race told."""
    early = [it for it in words if not tale.started or it.entries[0] < tale.started]
    return early, [it for it in words if it not in early]


def in_brief(
    chronicle: Chronicle,
    run: Sequence[Tale],
    when: str,
    link: Beat | None = None,
    discussed: bool = False,
    with_effect: bool = True,
) -> list[Beat]:
    """One race, or a `run` of one player's wins. `link` relates it to the race told before."""
    last = run[-1]
    if last.who:
        moved = effect(last) if with_effect and new_leader(last) else None
        told = (link or beat("win/plain")).only(who=last.who, deed=won(run), effect=moved)
    else:
        told = beat("unwon", what=last.gist())
    return [told.only(when=when), *last.sequel(discussed), *amendments.of(chronicle, last.race)]


def won(run: Sequence[Tale]) -> Beat:
    """A clause for all of these wins, which are one player's."""
    if not run[1:]:
        return run[0].gist()
    rivals = list(dict.fromkeys(it.rival for it in run if it.rival))
    return beat("won/several", *(fact for it in run for fact in it.gist().facts)).only(
        who=run[0].who,
        races=[it.name for it in run],
        rivals=rivals,
        gaps=[it.gap for it in run if it.gap],
        richest=max(run, key=lambda it: sum(it.race.outcome().values())).name,
    )


def effect(tale: Tale) -> Beat | None:
    """A clause for what the win did at the top of the table, if anything."""
    before, after = tale.points_before, tale.points_after
    if not tale.who or len(after) < 2 or not any(before.values()):
        return None
    who, was, now = tale.who.id, best(before), best(after)
    chasers = best({it: points for it, points in after.items() if it not in now})
    gap = after[now[0]] - after[chasers[0]] if chasers else 0
    if now == [who]:
        how, others = ("clear", chasers) if was == now else ("top", was)
    elif who in now and who not in was:
        how, others = "level", now
    elif chasers == [who] and gap <= _IN_TOUCH:
        how, others = "closed", now
    else:
        return None
    return beat(f"effect/{how}", cites=[tale.race.decided_by]).only(
        who=tale.who,
        others=[cast(tale.race.state, it) for it in others if it != who],
        gap=gap,
        was_level=who in was and was != now,
    )


def new_leader(tale: Tale) -> str | None:
    """The winner, if the race put them alone on top."""
    moved = effect(tale)
    return tale.race.winners[0] if moved and moved.key == "beat/effect/top" else None


def leader_lost(tale: Tale) -> bool:
    """Whether whoever was alone on top came second, by a margin."""
    points = tale.points_before
    return bool(
        tale.rival and tale.gap and any(points.values()) and best(points) == [tale.rival.id]
    )


def meanings(tale: Tale) -> list[Record]:
    """The records worth a sentence, the best first."""
    worth = [it for it in tale.records if it.weight >= _WORTH_TELLING and tale.who]
    return [it for it in worth if it.how != "revenge" or len(tale.race.totals) == 2]

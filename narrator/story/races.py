"""One race as part of a plan: in full, or in a sentence or two."""

from collections.abc import Iterator, Sequence

from ledger.games.table.rules import best
from narrator.story import amendments, careers
from narrator.story.beats import Beat, Plan, beat, reworded, spares
from narrator.story.chronicle import Chronicle, Tale
from narrator.story.facts import cast
from narrator.story.grammar import SOFT

# A record of less weight than this is true, and no news.
_WORTH_TELLING = 70


def alone(chronicle: Chronicle, tale: Tale, words: Sequence[Beat]) -> Plan:
    """`words` are the table's own, from while the race was on."""
    when = chronicle.when(chronicle.sessions[tale.race.session - 1], tale.race.turn, None)
    paragraphs = in_full(chronicle, tale, when, words, True, True)
    return Plan(tale.headline, paragraphs, [in_brief(chronicle, tale, ""), [*_effect(tale)]])


def in_full(
    chronicle: Chronicle,
    tale: Tale,
    when: str,
    words: Sequence[Beat],
    may_quote_odds: bool,
    is_alone: bool = False,
) -> list[list[Beat]]:
    setup, scenes, running = tale.setup(when), tale.scenes(""), tale.running()
    setup[1:1] = careers.renewed(chronicle.view, tale.race)
    after = [*tale.aftermath(is_alone), *_effect(tale), *_meaning(tale, may_quote_odds)]
    after += amendments.of(chronicle, tale.race)
    running[-1:-1] = spares(tale.spare_facts(), [*setup, *scenes, *running, *after])
    if len(running) > 2 or scenes or words:
        return [[*setup, *scenes, *words], running + after]
    return [setup + running + after]


def in_brief(chronicle: Chronicle, tale: Tale, when: str) -> list[Beat]:
    return [*tale.gist(when), *amendments.of(chronicle, tale.race)]


def in_passing(
    chronicle: Chronicle, tale: Tale, when: str, words: Sequence[Beat], may_quote_odds: bool
) -> list[list[Beat]]:
    scenes = tale.scenes(when)
    beats = in_brief(chronicle, tale, "" if scenes else when)
    beats += [*_effect(tale), *_meaning(tale, may_quote_odds)]
    unsaid = spares(tale.spare_facts(), [*scenes, *beats])
    return [[*scenes, *words], [*unsaid, *beats]] if scenes else [[*words, *unsaid, *beats]]


def new_leader(tale: Tale) -> str | None:
    """The winner, if the race put them alone on top."""
    before, paid = tale.points_before, tale.race.outcome()
    after = best({player: points + paid.get(player, 0) for player, points in before.items()})
    took = len(after) == 1 and after != best(before) and after[0] in tale.race.winners
    return after[0] if took and any(before.values()) else None


def is_upset(tale: Tale) -> bool:
    return any(it.how == "upset" for it in tale.records)


def numbered(tale: Tale) -> str:
    return f"{SOFT}in race {tale.race.number}"


def _effect(tale: Tale) -> Iterator[Beat]:
    if leader := new_leader(tale):
        state = tale.race.state
        passed = [cast(state, it) for it in best(tale.points_before) if it != leader]
        was_level = leader in best(tale.points_before)
        yield beat(
            "top",
            cites=[tale.race.decided_by],
            who=cast(state, leader),
            passed=passed,
            level=was_level,
        )


def _meaning(tale: Tale, may_quote_odds: bool) -> list[Beat]:
    worth = [it for it in tale.records if it.weight >= _WORTH_TELLING]
    worth = [it for it in worth if it.how not in ("again", "revenge") or len(tale.race.totals) == 2]
    chosen = [it for it in worth if may_quote_odds or it.how != "upset"][:1]
    return [reworded(it.key, it) for it in chosen]

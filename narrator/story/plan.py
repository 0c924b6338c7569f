"""Planning a session's whole telling: the news first, one race in full, and what is at stake."""

from collections.abc import Sequence
from itertools import groupby

from ledger.model.state import GameState
from narrator.story import amendments, careers, races
from narrator.story import table_facts as f
from narrator.story.beats import Beat, Plan, beat, facts_told, spares, told
from narrator.story.chronicle import Chronicle, Tale
from narrator.story.facts import cast
from narrator.story.line import Line
from narrator.story.news import News
from narrator.story.nights import Nights
from narrator.story.sessions import Session
from narrator.story.standings import Frame

_UNLED = ("quiet", "blank")


def of_session(chronicle: Chronicle, session: Session[GameState], as_chapter: bool = False) -> Plan:
    """A chapter leaves out the voice's frame and the look ahead, which the next would repeat."""
    entries = {step.number for step in session.steps}
    tales = [chronicle.tale(race, entries) for race in session.races]
    doings = [careers.introduced(chronicle, session.after, it) for it in chronicle.doings(session)]
    routine = list(chronicle.routine(session))
    facts = [*facts_told(it.beats for it in doings), *routine]
    news, nights = News(chronicle, session, tales, facts), Nights(chronicle, session, tales, facts)
    line, frame = Line(chronicle, session, tales, doings, news), news.frame

    opening, close = news.opening(voiced=not as_chapter), [frame.close()]
    others = list(nights.summed_up(news, line))
    *main, tail = line.paragraphs
    # A last sentence that would stand alone opens the summing up instead.
    stray = sum(not it.spare for it in tail) == 1 and bool(main)
    body = [*main, tail + others[:stray], *_grouped(others[stray:])]
    body.append(spares(routine))
    middle = _in_brief(chronicle, tales, news, nights)
    brief = [news.opening(voiced=False), *(middle if any(middle) else [others]), close]
    stake = chronicle.at_stake(session)
    close, stake = ([*stake, *close], []) if session.ended else (close, stake)
    if as_chapter:
        return Plan(news.angle.headline, [opening, *body, close], brief)
    earlier = chronicle.sessions[session.number - 2 : session.number - 1] * (session.number > 1)
    recalled = [it for last in earlier for it in Frame(chronicle, last).recalled()]
    aside = [frame.beat(f"aside/{news.angle.aside}")] if news.angle.aside else []
    first = [*spares([frame.opening()]), *recalled, *opening, *aside]
    last = [*close, *stake, frame.sign_off()]
    return Plan(news.angle.headline, [first, *body, last], brief)


def _grouped(nights: list[Beat]) -> list[list[Beat]]:
    size = 3 if len(nights) == 3 else 2
    return [nights[at : at + size] for at in range(0, len(nights), size)]


def _in_brief(
    chronicle: Chronicle, tales: Sequence[Tale], news: News, nights: Nights
) -> list[list[Beat]]:
    """The lead race, and then everyone's other wins."""
    whole = [
        it
        for it in sorted(tales, key=lambda it: it is not news.lead)
        if it is news.lead
        or it.news
        or it.race.winners[1:]
        or any(amendments.of(chronicle, it.race))
    ]
    lead, *more = [
        races.in_brief(
            chronicle,
            [it],
            it.numbered,
            None,
            it is news.lead,
            it.race.winners == news.frame.leaders,
        )
        for it in whole
    ] or [[]]
    wins = [
        beat(
            "elsewhere",
            who=it.clause.values["who"],
            deed=it.clause,
            first=bool(lead) and not (more or index),
        )._replace(afresh=True)
        for index, it in enumerate(nights.wins(whole))
    ]
    return [lead, [*(it for beats in more for it in beats), *wins]]


def of_race(chronicle: Chronicle, number: int) -> Plan:
    tale = chronicle.tale(chronicle.view.race(number))
    steps = [step.number for step in chronicle.view.steps]
    during = steps[steps.index(tale.first_entry) : steps.index(tale.entry)]
    asides = {entry: it for each in chronicle.sessions for entry, it in each.asides.items()}
    words = [told(asides[it]) for it in during if isinstance(asides.get(it), f.Note | f.Quote)]
    return races.alone(chronicle, tale, words)


def of_campaign(chronicle: Chronicle) -> Plan:
    """The arc: who led after each session."""
    played = [it for it in chronicle.sessions if it.played] or chronicle.sessions[-1:]
    frames = [Frame(chronicle, it) for it in played]
    state, last = played[-1].final, frames[-1]
    reigns = []
    for leaders, run in groupby(
        zip(played, frames, strict=True), lambda it: it[1].leaders * (it[1].how not in _UNLED)
    ):
        numbers = [session.number for session, _ in run]
        if leaders:
            people = [cast(state, it) for it in leaders]
            reigns.append({"leaders": people, "first": numbers[0], "last": numbers[-1]})
    how = "steady" if len(reigns) < 2 else "changing" if len(reigns) < 5 else "restless"
    arc = beat(
        f"arc/{how}" if len(played) > 1 and reigns else "arc/short",
        cites=chronicle.scoring_entries(*played) or played[-1].span,
        reigns=reigns,
        sessions=len(played),
        races=sum(len(it.races) for it in played),
    )
    opening = [arc, beat("news", news=last.standing())]
    return Plan(last.headline(), [opening], [opening, [last.close()]])

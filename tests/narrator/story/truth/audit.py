"""Holding every beat and fact of a campaign up to its record."""

import keyword
import traceback
from types import SimpleNamespace

from msgspec.structs import asdict

from narrator.presenter import Presenter
from narrator.story import phrasebook, plan
from tests.narrator.story.truth import (
    beats,
    careers,
    news,
    nights,
    street,
    street_beats,
    stride,
    stride_beats,
    table,
)
from tests.narrator.story.truth.record import Record

FACTS = {"street": street, "stride": stride}
BEATS = {"street": street_beats, "stride": stride_beats}


def tellings(view):
    """Every plan, with even the costly facts in it."""
    chronicle = Presenter(view).chronicle()
    chronicle.wanted = set(phrasebook.load(view.game.name, "plain"))
    found = [(plan.of_session(chronicle, it), it.number, None) for it in chronicle.sessions]
    found += [
        (plan.of_race(chronicle, it.number), None, it.number) for it in view.races if it.finished
    ]
    found += [(it, None, None) for it in (plan.of_campaign(chronicle), *chronicle.ceremony())]
    return [SimpleNamespace(plan=it, session=session, race=race) for it, session, race in found]


def beats_of(planned):
    """With each clause just before the beat that it is part of."""
    told = [it for beats in (*planned.paragraphs, *planned.brief) for it in beats]
    told = [*filter(None, [planned.headline]), *told]
    return [it for beat in told for it in (*beat.clauses[::-1], beat)]


def _named(name, *modules):
    name = name.replace("-", "_").replace("/", "_") + "_" * keyword.iskeyword(name)
    return next((getattr(it, name) for it in modules if hasattr(it, name)), None)


def untruths(view, told):
    game, record = view.game.name, Record(view)
    started = FACTS[game].races(record)
    c = SimpleNamespace(record=record, rules=FACTS[game], game=game, started=started)
    c.beats = BEATS[game]
    c.races, c.history = [it for it in started if it.finished], view.history
    found = []
    for telling in told:
        c.race, c.week, c.alone = None, None, telling.race and started[telling.race - 1]
        number = c.alone.session if c.alone else telling.session
        played = [it for it in record.sessions if _played(c, it)] or record.sessions
        c.session = record.sessions[number - 1] if number else played[-1]
        c.here = [c.alone] if c.alone else [it for it in c.races if it.session == number]
        c.last = None
        for beat in beats_of(telling.plan):
            for it in (*beat.facts, beat):
                try:
                    _focus(c, it)
                    (_check_beat if it is beat else _check_fact)(it, c)
                except Exception as error:
                    where = traceback.extract_tb(error.__traceback__)[-1]
                    found.append(f"{it.key} fails `{where.line}` ({error!r}): {it}")
    return found


def _played(c, session):
    return session.after.turn > session.before.turn or any(
        it.session == session.number for it in c.races
    )


def _focus(c, claim):
    """A claim is about the latest race that it cites, or else the one being told."""
    c.entries, c.cited = claim.entries, c.record.cited(claim.entries)
    assert c.entries
    c.about = [it for it in c.here if set(it.own) & set(c.entries)]
    if claim.key.startswith(("beat/win", "beat/won", "beat/elsewhere")):
        c.about = [it for it in c.about if it.end in c.entries]
    if c.about and "rivalry" not in claim.key:
        c.race = c.about[-1]
    later = c.race.later if c.race else {}
    c.aftermath = c.record.cited(it for it in later if c.alone or it in c.session.entries)


def _check_fact(fact, c):
    _named(fact.key.split("/")[0], FACTS[c.game], table)(fact, c)


def _check_beat(beat, c):
    states = [c.session.before, c.record.final, *(c.record.after[it] for it in c.session.entries)]
    states += [it.grid for it in c.here if hasattr(it, "grid")]
    for who in beat.people:
        assert who.id == "stranger" or any(
            who.id in it.players and it.name(who.id) == who.name for it in states
        )
    key = beat.key.removeprefix("beat/")
    name, _, how = key.partition("/")
    values = dict(beat.values)
    if when := values.pop("when", ""):
        since, c.week = c.week, c.race.week
        beats.check_when(when, c.about[0] if name == "win" else c.race, since, c)
    if group := values.pop("group", ""):
        beats.check_group(group, values.get("runners") or values["cast"], c)
    if key == beat.key:
        assert values == asdict(beat.facts[0])
        return
    b = SimpleNamespace(**{**values, "how": how, "facts": beat.facts})
    modules = BEATS[c.game], beats, news, nights, careers
    if check := _named(key.replace("hook/", "headline/"), *modules) or _named(name, *modules):
        check(b, c)
    else:
        # With no check of its own, a beat may only reword one fact.
        (fact,) = beat.facts
        assert fact.key == key or fact.key.startswith(f"{key}/")
        assert values == asdict(fact)
    if name in ("win", "result") or key == "unwon":
        c.last, c.week = c.race, c.race.week

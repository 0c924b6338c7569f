"""Checks of the beats about earlier runs, read afresh from the career lines."""

from tests.narrator.story.truth.record import ids, of


def _runs(events, who=None):
    return [it.run for it in of(events, "Recalled") if it.run and who in (None, it.player)]


def _last_held(b, c, who, reigning):
    assert b.last == max(it.run for it in _runs(c.cited, who.id) if b.title in it.titles)
    assert reigning == (b.last == max(it.run for it in _runs(c.record.all)))


def returning(b, c):
    joined = {it.player: it for it in of(c.cited, "DriverJoined", "RacerJoined")}
    assert sorted(ids([*b.veterans, *b.newcomers])) == sorted(joined)
    back = [it for it in joined if _runs(c.session.events, it) or joined[it].titles]
    assert ids(b.veterans) == back


def champion(b, c):
    for who in b.holders:
        _last_held(b, c, who, b.how == "defending")


def crowned(b, c):
    assert of(c.record.all, "TitleAwarded", player=b.who.id, title=b.title)
    _last_held(b, c, b.who, b.how == "kept")


def old_rivals(b, c):
    lines = [(it.player, it.meetings) for it in of(c.cited, "Recalled") if it.meetings]
    sides = [(who, it.other, it.met, it.wins, it.losses) for who, it in lines]
    sides += [(it.other, who, it.met, it.losses, it.wins) for who, it in lines]
    assert (b.who.id, b.rival.id, b.met, b.wins, b.losses) in sides
    assert b.wins >= b.losses

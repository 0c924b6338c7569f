"""Short campaigns that reach what random play seldom does."""

GARAGE = """\
game street Scripted Nights
define mod Fog Lamps: value $80
define card Strip: speed, mod Fog Lamps
define vehicle Coupe: speed 6, power 6, handling 6, durability 3, slots 2, price $100, repair $10
define vehicle Kit Car: speed 6, power 6, handling 6, durability 1, slots 2, price $100, repair $10
define vehicle Junker: speed 3, power 3, handling 3, durability 3, slots 5, price $100, repair $10
define vehicle Main Battle Tank: speed 2, power 8, handling 3, durability 6, slots 5, price $100
define job Clerk: $250
"""
_DRIVERS = {"Ann": "she/her", "Bo": "he/him", "Cy": "they/them", "Di": "xe/xem"}


def street(*parts, drivers=3, car="Coupe"):
    joining = [
        f"driver {name}: pronouns {pronouns}, skill 4, cash $900, job Clerk, car {car}"
        for name, pronouns in list(_DRIVERS.items())[:drivers]
    ]
    return GARAGE + "\n".join([*joining, *parts])


def race(*field, wager=""):
    """A turn with a race that the first of the field wins."""
    leg = "leg 1" + " 4" * (len(field) - 1)
    course = ", ".join(["Strip"] * len(field))
    setup = ["turn", f"race {', '.join(field)}", f"course {course}", wager]
    return "\n".join([*setup, "start" + " 2" * len(field), *[leg] * len(field), "prize Fog Lamps"])


def stride(*parts, racers=2):
    """From the first date of the season."""
    joining = [
        f"racer {name}: speed 4, stamina 3, power 3, tactics 2, pronouns {pronouns}, look Bells"
        for name, pronouns in list(_DRIVERS.items())[:racers]
    ]
    return "\n".join(
        ["game stride Scripted Season", "pack horses", *joining, *["turn"] * 5, *parts]
    )


def date(card="black", **lines):
    return "\n".join(["turn", f"card {card}", *(f"{who}: {it}" for who, it in lines.items())])


def _adjust(**changes):
    return "\n".join(f"{who}: adjust {it} because of a bet" for who, it in changes.items())


_FOUR_WAY = "turn\nrace Ann, Bo, Cy, Di\ncourse Strip, Strip, Strip, Strip\n"
_LEVEL_PAIRS = _FOUR_WAY + "start 1 1 3 3\n" + "leg 2 2 2 2\n" * 4
_DUEL = "turn\nrace Ann, Bo\ncourse Strip, Strip\n"
_WIN, _LOSE = "race 1 1 1 1", "race 8 8 8 8"

_CAREERS = """\
Ann: career run 1, races 4, wins 3, title CROWN: won race 2 by 6
Bo: career run 1, races 4, wins 1
Bo: career run 2, races 1, wins 1, title CROWN
Ann: career against Bo, met 4, wins 3, losses 1"""

STREET = {
    "a title regained": street(_CAREERS.replace("CROWN", "Legend"), race("Ann", "Bo"), "end"),
    "a title kept": street(_CAREERS.replace("CROWN", "Legend"), race("Bo", "Ann"), "end"),
    "empty": "game street Nothing Yet",
    "empty and over": "game street Nothing Yet\nend",
    "late arrivals": street(
        "turn\nturn\ndriver Ed: skill 2, cash $0, look Nice Hat",
        "driver Flo: skill 2, cash $0, car Coupe",
    ),
    "forfeit from behind": street(_DUEL + "start 1 2\nBo: forfeit\nleg 1\nleg 1"),
    "no turns": street("session\nsession\nend"),
    "alone": street("turn\nAnn: work\nsession\nturn\nsession\nend", drivers=1),
    "nobody scores": street("turn\nsession\nturn\ndriver Ed: skill 2, cash $0\nsession\nend"),
    "tiebreak restarted": street(
        _LEVEL_PAIRS, "tiebreak 8 8\ntiebreak 1 3\nend", drivers=4, car="Kit Car"
    ),
    "tiebreak rival wrecks": street(_LEVEL_PAIRS, "tiebreak 1 8", drivers=4, car="Kit Car"),
    "tiebreak inherited": street(
        "turn\nrace Ann, Bo, Cy\ncourse Strip, Strip, Strip\nstart 1 1 3",
        "leg 2 2 2\n" * 3 + "tiebreak 8 8",
        car="Kit Car",
    ),
    "tiebreak forfeited": street(_LEVEL_PAIRS, "Bo: forfeit", drivers=4),
    "long tiebreak": street(
        _FOUR_WAY + "start 5 5 5 5\n" + "leg 7 7 7 7\n" * 4,
        "tiebreak 1 1 1 1\ntiebreak 1 1 3 3\ntiebreak 2 1",
        drivers=4,
    ),
    "leader wrecks": street(
        "turn\nrace Ann, Bo, Cy\ncourse Strip, Strip, Strip\nstart 1 2 3",
        "leg 8 1 4\nleg 1 1\nleg 1 1",
        car="Kit Car",
    ),
    "all wreck": street(_DUEL + "start 8 8", car="Kit Car"),
    "all forfeit": street(_DUEL + "start 1 2\nAnn: forfeit\nBo: forfeit"),
    "hollow reroll": street(_DUEL + "start 2r1 1\nleg 1 4\nleg 1 4"),
    "unfinished": street(
        "turn\nscene Ann, Bo: A dare.\nrace Ann, Bo\ncourse Strip, Strip\nstart 1 2\nsession",
        "Ann: rename Annie\nleg 1 4\nleg 1 4\nsession\nprize Fog Lamps",
        "turn\nrace Bo, Cy\ncourse Strip, Strip\nstart 1 2",
    ),
    "third wins between": street(race("Bo", "Ann"), race("Cy", "Ann", "Bo"), race("Ann", "Bo")),
    "won back": street(
        "turn\nAnn: tune buy Junker",
        race("Bo", "Ann in Coupe", wager="Ann: wager car Junker"),
        race("Ann", "Bo", wager="Bo: wager car Junker"),
        "end",
    ),
    "won in their car": street(
        "turn\nAnn: tune buy Kit Car\nAnn: give car Kit Car to Bo", race("Bo in Kit Car", "Ann")
    ),
    "gift sold with its car": street(
        race("Bo", "Cy"),
        "Bo: give mod Fog Lamps to Ann\nturn\nAnn: tune install Fog Lamps, buy Kit Car",
        "Ann: sell car Coupe for $10",
        race("Ann", "Cy"),
        "turn\nAnn: tune install Fog Lamps",
        race("Ann", "Bo"),
    ),
    "sleeper": street(
        *[race("Ann", "Bo") + "\nturn\nAnn: tune install Fog Lamps"] * 5, "end", car="Junker"
    ),
    "near misses": street(
        *[race("Ann", "Bo") + "\nturn\nAnn: tune install Fog Lamps"] * 4,
        "Bo: tune buy Main Battle Tank\nBo: give car Main Battle Tank to Cy\nend",
        car="Junker",
    ),
    "two losses to one rival": street(
        race("Ann", "Bo", wager="Bo: wager job Clerk"),
        race("Ann", "Bo", wager="Bo: wager car Coupe"),
    ),
    "a job lost and found": street(
        race("Ann", "Bo", wager="Bo: wager job Clerk"),
        race("Bo", "Ann", wager="Ann: wager job Clerk"),
    ),
    "from far back": street(
        "turn\nrace Ann, Bo\ncourse Strip, Strip, Strip, Strip",
        "start 7 1\nleg 7 1\nleg 3 3\nleg 1 7\nleg 1 7",
    ),
    "a leader who can afford it": street(
        _adjust(Cy="respect +30"),
        "turn\nsession",
        *(race(who, "Cy") for who in ("Ann", "Bo", "Ann")),
    ),
    "a car given away": street(race("Ann", "Bo"), "Bo: give car Coupe to Cy"),
    "refits remarked on": street(
        "define mod Horn: value $10",
        race("Ann", "Bo"),
        "turn\nAnn: tune install Fog Lamps",
        "define card Strip: speed, mod Horn",
        race("Ann", "Bo").replace("Fog Lamps", "Horn"),
        "turn\nAnn: tune remove Fog Lamps, install Horn\nnote Loud.",
        "turn\nAnn: tune remove Horn\nnote Quiet.",
    ),
    "talkative": street("turn", *["Ann: say Hello."] * 3),
    "trading wins": street(
        *[race("Ann", "Bo"), race("Bo", "Ann")] * 4, race("Ann", "Cy"), *[race("Bo", "Ann")] * 2
    ),
    "level on top": street(race("Ann", "Bo"), race("Bo", "Ann"), "session\nturn"),
    "the turns are up": street("rule turns 1", race("Ann", "Bo")),
    "bonus overturns": street(_adjust(Ann="cash +50", Bo="respect +3"), "turn\nend"),
    "bonus levels": street(_adjust(Ann="cash +50", Bo="respect +5"), "turn\nend"),
    "bonus breaks": street(_adjust(Ann="cash +500"), "turn\nend"),
    "bonus shared": street(_adjust(Ann="respect +2", Bo="respect +2", Cy="cash -50"), "turn\nend"),
    "only a repair": street(
        _DUEL + "start 8 1\nleg 1 4\nleg 1 4\nsession\nturn\nAnn: repair Coupe",
        "Cy: leave\nsession\nturn\nrace Ann, Bo\ncancel",
    ),
}
STRIDE = {
    "empty": "game stride Nothing Yet",
    "no setting": "game stride Nothing Yet\nracer Ann: speed 4, stamina 3, power 3, tactics 2",
    "alone": stride(date(Ann=_WIN), "session", date(Ann=_WIN), "end", racers=1),
    "shared": stride(date(Ann=_WIN, Bo=_WIN), "session", date(Ann=_WIN, Bo=_WIN), "end"),
    "nobody scores": stride("session", date(Ann=_LOSE, Bo=_LOSE), "Bo: rename Beau\nsession"),
    "reopened": stride(date(Ann=_WIN, Bo=_LOSE), "bond Ann, Bo\nBo: rest"),
    "reopened later": stride(date(Ann=_WIN, Bo=_LOSE), "session\nAnn: rest"),
    "resolved later": stride(date(Ann=_WIN), "session", date(Ann="rest", Bo="rest")),
    "late joiner": stride(
        "session\nturn\nracer Cy: speed 4, stamina 3, power 3, tactics 2",
        "Cy: train speed 6 6\nCy: ready\ncard black\nAnn: rest\nBo: rest\nCy: rest",
    ),
    "two injuries": stride(
        _adjust(Ann="exhaustion +12", Bo="exhaustion +12"),
        date(Ann="train speed 1 1", Bo="train power 1 1"),
    ),
    "beaten by the clock": stride(date(Ann=_LOSE), date(Bo=_LOSE), date(Cy=_WIN), "end", racers=3),
    "first, and too slow": stride(
        date(Ann="race 3 8 8 8", Cy=_LOSE),
        date(Bo="race 3 8 8 8", Cy=_LOSE),
        date(Cy=_WIN, Di=_LOSE),
        "turn",
        racers=4,
    ),
    "two dead heats": stride(date(Ann=_WIN, Bo=_WIN), date(Ann=_WIN, Bo=_WIN)),
    "a contest shared": stride(
        _adjust(Ann="speed +3", Bo="speed +3"),
        date("9D", Ann="attend 1", Bo="attend 1", Cy=_WIN),
        racers=3,
    ),
    "a ghost hunt": stride(date("10D", Ann="attend", Bo="attend", Cy=_WIN), racers=3),
    "a lesson remarked on": stride(date("AH", Ann="attend\nnote Chalk.", Bo="rest")),
    "training together": stride(
        date(Ann="train speed 1 1", Bo="train speed 1 1"),
        "bond Ann, Bo",
        date(Ann="train speed 3 3\nnote In step.", Bo="train speed 3 3"),
    ),
    "half a turn": stride("session", date(Ann="rest")),
    "most wins": stride(
        _adjust(Ann="speed +9", Bo="speed +9"),
        *[date(Ann="race 2 1 1 1", Bo="train power 1 1")] * 2,
        date(Ann="race 8 8 8 8", Bo=_WIN),
        _adjust(Bo="power +2"),
    ),
    "last date open": stride(*["turn"] * 24),
    "last date run": stride(*["turn"] * 23, date(Ann="rest", Bo="rest")),
}

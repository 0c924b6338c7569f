"""The makings of short campaigns."""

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


def run(*rounds, field="Ann, Bo", setup=""):
    """A turn with a race of one-die legs. Each round is the dice of the start or of a leg."""
    legs = [it for it in rounds[1:] if it[0].isdigit()]
    course = "course " + ", ".join(["Strip"] * len(legs))
    lines = [f"leg {it}" if it[0].isdigit() else it for it in rounds[1:]]
    return "\n".join(["turn", f"race {field}", course, setup, f"start {rounds[0]}", *lines])

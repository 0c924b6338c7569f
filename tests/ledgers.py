"""A small campaign to dispute, and ways to get at a ledger file behind the program's back."""

import sqlite3
from contextlib import closing

from ledger.store import chain
from ledger.transfer.verifying import sound_rows

# Each line's number here is its entry's number.
NOTES = """\
game street Disputed Nights
define mod Sticky Tires: handling +1, value $150
define card Hairpin: handling handling, mod Sticky Tires
define vehicle Coupe: speed 4, power 6, handling 6, durability 3, slots 2, price $900, repair $100
define job Courier: $100 + 2d6 x $20
driver Ahmed: skill 3, cash $500, job Courier, car Coupe
driver Juniper: skill 3, cash $400, job Courier, car Coupe
driver Mei: skill 3, cash $300, job Courier, car Coupe
turn
race Ahmed, Juniper
course Hairpin, Hairpin
wager $100 each
start 1 1
leg 33 24
leg 65 28
prize Sticky Tires
Ahmed: learn 4
Mei: work 3 5
turn
Juniper: trade mod Sticky Tires to Mei for $50
Mei: tune install Sticky Tires
Juniper: check cash 550
turn
race Mei, Ahmed
course Hairpin, Hairpin
start 2 3
leg 8r3 4, 4 4
leg =5 =4!
"""

# Entry 15's 6 was a 1: Ahmed won, so the prize was his to trade and the d4 was Juniper's.
REPAIRS = """\
amend race 1 leg 2: 15 28
replace 17: Juniper: learn 4
amend 20 Ahmed: trade mod Sticky Tires to Mei for $50
"""


def first_lines(count):
    return "".join(NOTES.splitlines(keepends=True)[:count])


def tamper(path, script):
    with closing(sqlite3.connect(path)) as database:
        for guard in ("update", "delete", "insert"):
            database.execute(f"DROP TRIGGER IF EXISTS no_{guard}")
        database.executescript(script)


def rewrite(path, change):
    """Replace the entries by `change(rows)`, renumbered and with every hash made good."""
    rows, previous = change(sound_rows(path)[0]), b""
    tamper(path, "DELETE FROM entries")
    with closing(sqlite3.connect(path)) as database, database:
        for number, row in enumerate(rows, 1):
            previous = chain.digest(previous, row._replace(number=number))
            fields = [it.decode() for it in (*row[1:-1], previous)]
            database.execute(f"INSERT INTO entries VALUES (?{', ?' * 8})", (number, *fields))


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(database.iterdump())


def unwrapped(text):
    return " ".join(text.split())

"""Any name that the notation allows can be played, exported and imported again."""

import pytest

from ledger.transfer import exports
from tests.table import Table

NAMES = [
    *("turn", "race", "Race Queen", "work", "note", "force", "others", "end", "leg", "define"),
    *("Built for Speed", "Back to Back", "Lady in Red", "Cat at Home", "Us vs Them", "any mod"),
    *("Rock and Roll", "Just Because I Can", "as", "mod", "Car 54", "7", "61 28", "$100", "?"),
    *("a;b", "Stop; Go", '"Ace"', "O'Leary", "Dr. J.", "Wait...", "<script>"),
    *("{{ 7*7 }}", "{0}", "[/bold]", "=SUM(A1)", "@everyone", "藤原 拓海", "Ζωή", "نور", "🏎️"),
]

STREET = """game street T
define mod {mod}: speed +1, value $200
define mod Spare: power +1, value $10
define card {card}: handling, mod {mod}
define vehicle {car}: speed 4, power 6, handling 6, durability 3, slots 3, price $100, \
repair $10, with {mod}
define job {job}: $100 + 2d6 x $20
driver {driver}: cash $500, job {job}, car {car}
driver Mei: cash $500, job {job}, car {car}
turn
{driver}: work as {job} 3 5
force {driver}: work 1 1 because overtime
Mei: tune remove {mod} from {car}
Mei: trade mod {mod} to {driver} for $5
turn
race {driver} in {car}, Mei
course {card}, {card}
scene {driver}, Mei at Home: Words.
{driver}: wager mod {mod}
start 1 2
leg Mei 8, {driver} 1
leg 1 5
prize {mod}
Mei: learn 4
{driver}: say Hello.
{driver}: sell mod {mod}
Mei: give $1 to {driver}
{driver}: adjust durability -1 on {car} because kerb
turn
{driver}: repair {car}
force {driver}: tune install {mod} on {car} because late
"""

STRIDE = """game stride T
pack horses
racer {racer}: speed 4, stamina 3, power 3, tactics 2
racer Mei: speed 4, stamina 3, power 3, tactics 2
turn
{racer}: train speed 6 6
Mei: train speed 3 4
bond Mei, {racer}
Mei: sees {racer} as a rival
{racer}: check speed 6
"""


def survives_export(table):
    again = Table(exports.notes(table.view))
    return again.view.sheets() == table.view.sheets()


@pytest.mark.parametrize("name", NAMES)
def test_a_driver_of_any_name(name):
    table = Table(STREET.format(driver=name, mod="Kit", card="Bend", car="Coupe", job="Clerk"))
    assert table.sheet(name)["cash"] > 500
    assert survives_export(table)


@pytest.mark.parametrize("name", NAMES)
def test_content_of_any_name(name):
    table = Table(STREET.format(driver="Ahmed", mod=name, card=name, car=name, job=name))
    sheet = table.sheet("Ahmed")
    assert (sheet["jobs"], sheet["vehicles"][0]["mods"]) == ([name], [name, name])
    assert survives_export(table)


@pytest.mark.parametrize("name", NAMES)
def test_a_racer_of_any_name(name):
    table = Table(STRIDE.format(racer=name))
    assert table.sheet("Mei")["bonds"] == [name]
    assert survives_export(table)


def test_a_pack_is_written_out():
    table = Table("game street T\npack starter\ndriver Mei: car Junker")
    assert "\npack " not in exports.notes(table.view)
    assert survives_export(table)

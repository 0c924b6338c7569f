import pytest

from tests.table import Table

# Made-up figures. Skill is 3, 4 and 2; Speed 4, 6 and 4; Mei's Kart wrecks on its first 8.
TOWN = """
game street Test Night
define mod Turbo Kit: speed +1, handling -1, value $200
define mod Sticky Tires: handling +1, value $120
define mod Sway Bar: handling +2, value $180
define mod Roll Cage: durability +2, value $150
define mod Nitrous: power +2, durability -1, value $250
define mod Rust: power -1, value $10
define mod Bald Tires: handling -1, value $5
define vehicle Coupe: spd 4, pwr 6, hdl 6, durability 3, slots 2, price $900, repair $100
define vehicle Roadster: spd 6, pwr 5, hdl 5, durability 3, slots 2, price $800, repair $90
define vehicle Kart: spd 4, pwr 4, hdl 4, durability 1, slots 2, price $100, repair $20
define vehicle Junker: spd 4, pwr 4, hdl 4, durability 3, slots 5, with Rust, with Bald Tires
define vehicle Junker: price $300, repair $50
define job Clerk: $150
define job Courier: $100 + 2d6 x $20
driver Ahmed: skill 3, cash $1000, job Courier, car Coupe
driver Juniper: skill 4, cash $1000, job Clerk, car Roadster
driver Mei: skill 2, cash $1000, car Kart
turn
"""


class Town(Table):
    def car(self, driver, name=None):
        cars = self.sheet(driver)["vehicles"]
        return next(car for car in cars if name in (None, car["name"]))

    def garage(self, driver):
        return [car["name"] for car in self.sheet(driver)["vehicles"]]

    def figures(self, key):
        return [sheet[key] for sheet in self.view.sheets()]

    def totals(self):
        return list(self.race()["totals"].values())

    def first_car_wins(self):
        """Run the rest of the race: 1s for the first car still running, 7s for the others."""
        while race := self.state.open_race:
            each = len(self.state.next_checks())
            self.play(f"{race.next_round} {'1' * each}{'7' * each * (len(race.rolling) - 1)}")

    def win_spares(self, driver, *mods):
        """Each takes a turn, and the next one has begun afterwards."""
        for mod in mods:
            self.play(f"race {driver}; course speed, speed, speed, speed")
            self.first_car_wins()
            self.play(f"prize {mod}; turn")

    def wreck(self, driver):
        """Takes a turn, and the next one has begun afterwards."""
        self.play(f"race {driver}; course speed, speed, speed, speed; start 1 1")
        while len(self.state.race.running) == 2:
            self.play("leg 8 7")
        self.first_car_wins()
        self.play(f"{driver}: learn 1; turn")


@pytest.fixture
def table():
    return Town(TOWN)


@pytest.fixture
def duel(table):
    table.play("race Ahmed, Juniper; course speed, speed")
    return table

import pytest

from tests.table import Table

RACERS = """
racer Ann: speed 4, stamina 3, power 3, tactics 2
racer Bo: speed 4, stamina 3, power 3, tactics 2
racer Cy: speed 2, stamina 3, power 3, tactics 4
"""


class Season(Table):
    """Three racers who are strangers, with their starting stats. Turn 6 is the first date."""

    def __init__(self, setting="horses", turn=6):
        super().__init__(f"game stride Test Season\npack {setting}{RACERS}")
        self.skip_to(turn)

    def skip_to(self, turn):
        self.play("turn\n" * (turn - self.state.turn))

    def figures(self, key):
        return [sheet[key] for sheet in self.view.sheets()]

    def stats(self, name):
        return [self.sheet(name)[it] for it in ("speed", "stamina", "power", "tactics")]

    def adjust(self, change, names="Ann Bo Cy"):
        for name in names.split():
            self.play(f"{name}: adjust {change} because of the story so far")

    def fortnight(self, card="black", ann="rest", bo="rest", cy="rest"):
        return self.play(f"card {card}\nAnn: {ann}\nBo: {bo}\nCy: {cy}")

    def win(self, race, name="Ann"):
        """Skip to the race and win it: four 1s score 12 or more with any starting spread."""
        self.skip_to(6 + [it.name for it in self.state.calendar].index(race))
        self.fortnight(**{name.lower(): "race 1 1 1 1"})

    def injure(self):
        """Ann begins the next turn injured, with Exhaustion 5."""
        self.adjust("exhaustion +4", "Ann")
        self.fortnight(ann="train speed 1 2")
        self.play("turn")

    def warned(self, words):
        return any(words in warning for warning in self.warnings)


@pytest.fixture
def season():
    return Season


@pytest.fixture
def table():
    """Early January: a G3 sprint."""
    return Season()


@pytest.fixture
def tired(table):
    table.adjust("exhaustion +2")
    return table

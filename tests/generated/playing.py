"""What both generators need: seeded chance, and a table that checks each line as it is written."""

from random import Random

from tests.table import Table


class Playing:
    """Players are held by id, as each line replaces the state."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.table = Table()
        self.lines = []

    @property
    def state(self):
        return self.table.state

    def write(self, line):
        self.table.play(line)
        self.lines.append(line)

    def does(self, player, what):
        self.write(f"{self.state.name(player)}: {what}")

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, options):
        return self.random.choice(list(options))

    def die(self, sides=8):
        return self.random.randint(1, sides)

"""Legal Stride by Stride seasons, as lines of notation. The same seed gives the same lines."""

from datetime import date, timedelta
from itertools import combinations

from ledger.games.stride.cards import RANKS, SUITS
from ledger.games.stride.content import DOUBLED, SPREAD, STATS
from ledger.games.stride.features.common import place_of
from ledger.games.stride.state import pair
from tests.generated.playing import Playing

SETTINGS = ("cyber-athletes", "horses", "patrons")
NAMES = (
    *("Snake Stomper", "Sand Shark", "Mei", "O'Leary", "Race Queen", "Ōtomo"),
    *("Unit 7", "Built for Speed", "Kwame", "Late Again", "Zoë", "Big Sal"),
)
PRONOUNS = ("she/her", "he/him", "they/them")
HOUSES = ("House Heron", "Millpond Stables", "Voltaic Legworks")
REGARDS = ("a rival", "a friend", "the one to beat", "a bad influence")
NOTES = ("Fog sits on the back straight.", "The stands are full early.", "A bell goes missing.")
SAYINGS = ("Try to keep up.", "That was the warm-up.", "My legs have filed a complaint.")
SWITCHES = {
    "race-dice": ("all", "pair"),
    "threshold": ("beat", "meet"),
    "bond-bonus": ("flat", "each"),
    "series-bonus": ("tiers", "add"),
}


def campaign(seed, turns=29, drivers=4, switches=False):
    """A season of up to 29 turns and twelve racers. With `switches`, house rules change as it goes.

    Sometimes the last of three or more racers joins late.
    """
    game = _Game(seed)
    late = drivers > 2 and turns > 2 and game.chance(0.3)
    joins = game.random.randrange(1, min(turns, 12)) if late else None
    game.write("game stride Generated Season")
    game.write(f"pack {SETTINGS[seed % 3]}")
    for seat in range(drivers - late):
        game.join(seat)
    for turn in range(turns):
        if turn % 5 == 0:
            game.write(f"session {date(2026, 1, 9) + timedelta(weeks=turn // 5)}")
        if switches and game.chance(0.6):
            name = game.pick(SWITCHES)
            game.write(f"rule {name} {game.pick(SWITCHES[name])}")
        game.write("turn")
        if turn == joins:
            game.join(drivers - 1)
        game.play_turn()
    game.write("end")
    return game.lines


class _Game(Playing):
    def __init__(self, seed):
        super().__init__(seed)
        self.deck = [rank + suit for suit in SUITS for rank in RANKS]
        self.random.shuffle(self.deck)

    def join(self, seat):
        spread = zip(STATS, self.random.sample(SPREAD, 4), strict=True)
        details = [*(f"{stat} {value}" for stat, value in spread), f"pronouns {PRONOUNS[seat % 3]}"]
        if self.chance(0.7):
            details.append(f"house {self.pick(HOUSES)}")
        self.write(f"racer {NAMES[seat]}: {', '.join(details)}")
        player = list(self.state.players)[-1]
        while self.state.players[player].catch_up:
            self.does(player, "ready" if self.chance(0.1) else self.train(STATS))

    def play_turn(self):
        for player, racer in self.state.players.items():
            may_go = racer.away or len(self.state.present()) > 1
            if may_go and self.chance(0.6 if racer.away else 0.02):
                self.does(player, "return" if racer.away else "leave")
        present = self.state.present()
        # Noted now, since a turn that has resolved shows the next turn's injuries.
        fit = [player for player in present if not self.state.players[player].injured]
        if not self.state.preseason:
            if fit and self.chance(0.15):
                for player in self.random.sample(fit, self.die(len(fit))):
                    self.act(player)
            if self.chance(0.97):
                card = self.deck.pop()
                self.write(f"card {'black' if card[-1] in 'SC' and self.chance(0.2) else card}")
        for player in self.random.sample(present, len(present)):
            if player not in fit:
                if self.chance(0.5):
                    self.does(player, self.rest())
            elif player not in self.state.plans and self.chance(0.98):
                self.act(player)
                if not self.state.resolved and self.chance(0.06):
                    self.act(player)
                if self.chance(0.1):
                    self.bond()
        if fit and self.state.resolved and self.chance(0.05):
            self.does(self.pick(fit), self.second_thought())
        if self.chance(0.25):
            self.bond()
        if self.chance(0.2):
            self.write(f"{self.pick(['note', 'note', 'aside'])} {self.pick(NOTES)}")
        if self.chance(0.2):
            self.does(self.pick(present), f"say {self.pick(SAYINGS)}")

    def open_facilities(self):
        return [stat for stat in STATS if stat not in self.state.event.closes]

    def second_thought(self):
        """A line that is legal whatever the sheets were before the turn resolved."""
        if facilities := self.open_facilities():
            return self.train(facilities)
        return "attend" if self.state.event.rest == "closed" else self.rest()

    def act(self, player):
        state = self.state
        racer, card, fixture = state.players[player], state.event, state.fixture
        facilities = self.open_facilities()
        if not fixture:
            action = self.train(STATS)
        elif card.offer and self.chance(0.45):
            action = self.attend(racer)
        elif state.may_enter(player, fixture) and self.chance(self.appetite(fixture)):
            action = self.race(racer)
        elif card.rest == "closed":
            action = "attend"
        elif not facilities or self.chance(racer.exhaustion * 0.04):
            action = self.rest()
        else:
            action = self.train(facilities)
        self.does(player, action)

    def appetite(self, fixture):
        in_series = any(fixture.date in it.dates for it in self.state.series)
        return 0.75 if in_series or fixture.grade == "G1" else 0.4

    def train(self, facilities):
        dice = self.die(6), self.die(6)
        roll = f"={sum(dice)}" if self.chance(0.08) else f"{dice[0]} {dice[1]}"
        return f"train {self.pick(facilities)} {roll}"

    def rest(self):
        return f"rest {self.die(3)}" if self.state.event.rest == "d3" else "rest"

    def race(self, racer):
        dice = {stat: self.die() for stat in STATS}
        if self.chance(0.96):
            return f"race {' '.join(map(str, dice.values()))}"
        doubled, others = (
            DOUBLED[self.state.fixture.distance],
            self.state.rule("race-dice") == "all",
        )
        points = (
            max(racer.stats[stat] - die, 0) * (2 if stat in doubled else others)
            for stat, die in dice.items()
        )
        return f"race ={sum(points)}"

    def attend(self, racer):
        card = self.state.event
        if card.die:
            return f"attend {self.die(card.die)}"
        if card.choices:
            return f"attend {self.pick(self.pick(card.choices))}"
        if card.offer == "blackout":
            least = min(racer.stats.values())
            return f"attend {self.pick(it for it in STATS if racer.stats[it] == least)}"
        return "attend"

    def may_bond(self, first, second):
        state, players = self.state, pair(first, second)
        if players in state.bonds or players in state.proposals:
            return False
        place = place_of(state, first)
        return players in state.met or (place and place == place_of(state, second))

    def bond(self):
        if pairs := [it for it in combinations(self.state.present(), 2) if self.may_bond(*it)]:
            players = self.pick(pairs)
            self.write(f"bond {', '.join(map(self.state.name, players))}")
            for player, other in (players, players[::-1]):
                if self.chance(0.6):
                    self.does(player, f"sees {self.state.name(other)} as {self.pick(REGARDS)}")

"""What a character brings from earlier runs. Runs are numbered from the campaign's first."""

from ledger.model.kinds import Stored


class PastRun(Stored, frozen=True):
    run: int
    races: int
    wins: int
    titles: tuple[str, ...] = ()
    best: str = ""


class PastMeetings(Stored, frozen=True):
    """Over all the earlier races that both ran."""

    other: str
    met: int
    wins: int
    losses: int
    ahead: int
    behind: int

    def mirrored(self, player: str) -> "PastMeetings":
        return PastMeetings(player, self.met, self.losses, self.wins, self.behind, self.ahead)


class PastBond(Stored, frozen=True):
    other: str
    run: int
    regard: str = ""

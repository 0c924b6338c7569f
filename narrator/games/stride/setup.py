"""What `new` asks in Stride."""

from collections.abc import Mapping, Sequence

from ledger.games.common.packs import built_in_headers
from ledger.games.stride.content import STATS
from ledger.games.stride.state import StrideState
from narrator.presenter import Detail, Setting
from narrator.shown import Shown


def settings(earlier: Sequence[StrideState]) -> list[Setting]:
    packs = built_in_headers().items()
    lines = {header.name: f"pack {name}" for name, header in packs if header.game == "stride"}
    return [Setting("Which setting?", lines=lines)]


def introduction(state: StrideState) -> list[Shown]:
    return []


def details(state: StrideState, said: Mapping[str, str]) -> list[Detail]:
    spread = "Speed, Stamina, Power and Tactics, from 2 3 3 4?"
    return [
        Detail(STATS, spread, "3 3 4 2", "spread-answer", needed=True),
        Detail(("house",), "house, stable or sponsor? (blank for none)", kind="house-answer"),
    ]


def rulings() -> list[tuple[str, str]]:
    return [
        (
            "A score must be above the threshold to win.",
            "To let a level one win: rule threshold meet",
        ),
        (
            "All four dice count in a race, two of them double.",
            "For those two alone: rule race-dice pair",
        ),
        ("Bonds add 1 to training at most.", "For 1 from each partner there: rule bond-bonus each"),
    ]

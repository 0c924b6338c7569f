"""What `new` asks in Stride."""

from ledger.games.stride.content import STATS
from narrator.presenter import Detail
from narrator.talk import Desk, Talk, choose

DETAILS = (
    Detail(STATS, "Speed, Stamina, Power and Tactics, from 2 3 3 4?", "3 3 4 2", needed=True),
    Detail(("house",), "house, stable or sponsor? (Enter for none)", free_text=True),
)
RULINGS = (
    ("A score must be above the threshold to win.", "To let a level one win: rule threshold meet"),
    (
        "All four dice count in a race, two of them double.",
        "For those two alone: rule race-dice pair",
    ),
    ("Bonds add 1 to training at most.", "For 1 from each partner there: rule bond-bonus each"),
)


def ask_game(desk: Desk) -> Talk[None]:
    from ledger.games.common.packs import built_in_headers

    headers = built_in_headers()
    settings = [name for name, header in headers.items() if header.game == "stride"]
    chosen = yield from choose("Which setting?", [headers[it].name for it in settings])
    yield from desk.enter(f"pack {settings[chosen]}")

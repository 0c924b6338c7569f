"""What `new` asks in Stride."""

import re

from ledger.games.stride.content import SPREAD, STATS
from narrator.messages import Message
from narrator.talk import Desk, Talk, ask, choose

_SPREAD = sorted(map(str, SPREAD))
RULINGS = (
    ("A score must be above the threshold to win.", "To let a level one win: rule threshold meet"),
    (
        "All four dice count in a race, two of them double.",
        "For those two alone: rule race-dice pair",
    ),
    ("Bonds add 1 to training at most.", "For 1 from each partner there: rule bond-bonus each"),
)


def ask_game(desk: Desk) -> Talk[None]:
    from ledger.games.packs import built_in_headers

    headers = built_in_headers()
    settings = [name for name, header in headers.items() if header.game == "stride"]
    chosen = yield from choose("Which setting?", [headers[it].name for it in settings])
    yield from desk.enter(f"pack {settings[chosen]}")


def ask_details() -> Talk[str]:
    question = "Speed, Stamina, Power and Tactics? They are 2 3 3 4 in any order."
    while sorted(spread := re.findall(r"\d", (yield from ask(question, "3 3 4 2")))) != _SPREAD:
        yield Message("That takes one 2, two 3s and one 4.")
    details = [f"{stat} {value}" for stat, value in zip(STATS, spread, strict=True)]
    house = (yield from ask("House, stable or sponsor? (Enter for none)")).replace(",", "")
    if house:
        details.append(f"house {house}")
    return ", ".join(details)

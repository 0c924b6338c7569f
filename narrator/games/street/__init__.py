"""Street by Street, as the narrator presents it."""

from typing import TYPE_CHECKING

from ledger.games.street.content import KIND_NAMES, MOD_EFFECTS
from narrator.presenter import Terms

TERMS = Terms(
    unit="[R]",
    points_key="respect",
    no_winner="every car drops out",
    labels={
        "respect": "[R]",
        "skill": "Skill",
        "durability": "Durability",
        "max_durability": "maximum Durability",
    },
    keywords=(*MOD_EFFECTS, *KIND_NAMES.values(), "buy", "install", "remove", "swap", "because"),
)

if TYPE_CHECKING:  # So that mypy holds each module to its protocol.
    from ledger.games.street.state import StreetState as State
    from ledger.games.street.timeline import StreetRace as Race
    from narrator import presenter as p
    from narrator.games.street import (
        advice,
        answers,
        audits,
        charts,
        controls,
        odds,
        packs,
        prompt,
        scene,
        setup,
        views,
    )

    _TALK: tuple[p.Answers, p.Prompt[State], p.Setup[State]] = answers, prompt, setup
    _PHONES: tuple[p.Controls[State], p.Scene[State]] = controls, scene
    _SHEETS: tuple[p.Views[State], p.Packs[State]] = views, packs
    _RACES: tuple[p.Charts[Race], p.Audits[State, Race]] = charts, audits
    _CHANCES: tuple[p.Odds[State], p.Advice[State]] = odds, advice

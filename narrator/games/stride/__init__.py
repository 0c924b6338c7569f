"""Stride by Stride, as the narrator presents it."""

from typing import TYPE_CHECKING

from ledger.games.stride.content import STATS
from narrator.presenter import Terms

TERMS = Terms(
    unit="VP",
    points_key="vp",
    no_winner="no score is high enough",
    labels={"vp": "VP", "exhaustion": "Exhaustion"} | {stat: stat.title() for stat in STATS},
    keywords=(*STATS, "because"),
)

if TYPE_CHECKING:  # So that mypy holds each module to its protocol.
    from ledger.games.stride.state import StrideState as State
    from ledger.games.stride.timeline import StrideRace as Race
    from narrator import presenter as p
    from narrator.games.stride import (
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

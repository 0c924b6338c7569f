"""Stride's odds, in a line, a table and JSON."""

from ledger import LedgerError
from ledger.games.stride import odds
from ledger.games.stride.state import StrideState
from ledger.notation.names import by_id
from ledger.words import percent
from narrator.cli.stride.answers import fixture_words
from narrator.document import Block, Grid, Heading, paragraph


def answer(
    state: StrideState, names: list[str], course: str
) -> tuple[list[Block], dict[str, object]]:
    if course:
        raise LedgerError("A Stride race has no course.", "Name just the racers: odds NAME NAME")
    racers = by_id("racer", state.players)
    found = odds.of_race(
        state, [racers.find(it) for name in names for it in name.split(",") if it.strip()]
    )
    training = {
        it: (odds.of_training(state, it), odds.of_training(state, it, 1)) for it in state.present()
    }
    rows = [
        [
            state.name(it),
            percent(found.win[it], 1) if it in found.win else "-",
            *map(percent, alone),
            percent(bonded.gain),
            percent(bonded.injury),
        ]
        for it, (alone, bonded) in training.items()
    ]
    blocks: list[Block] = [Heading(f"Odds for {state.date}" if state.turn else "Odds")]
    if state.fixture:
        blocks.append(
            paragraph(
                f"{fixture_words(state, state.fixture)} Nobody wins: {percent(found.nobody, 1)}."
            )
        )
    blocks.append(
        Grid(
            [
                "Racer",
                "Wins the race",
                "Training gains",
                "Gains 2",
                "Injury",
                "Gains, bonded",
                "Injury, bonded",
            ],
            rows,
        )
    )
    return blocks, {
        "win": {state.name(player): chance for player, chance in found.win.items()},
        "nobody": found.nobody,
        "training": {
            state.name(it): alone._asdict() | {"bonded": bonded._asdict()}
            for it, (alone, bonded) in training.items()
        },
    }


def one_line(state: StrideState) -> str:
    found = odds.of_race(state)
    chances = [f"{state.name(player)} {percent(chance)}" for player, chance in found.win.items()]
    return (
        "Odds if all who can race do: "
        f"{', '.join([*chances, f'no winner {percent(found.nobody)}'])}."
    )

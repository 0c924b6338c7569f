"""Stride's odds, in a line, a table and JSON."""

from collections.abc import Iterator

from ledger import LedgerError, Refusal
from ledger.games.stride import odds
from ledger.games.stride.state import StrideState
from ledger.language.names import Names
from ledger.model.words import percent
from narrator.document import Block, Grid, Heading, Report, paragraph
from narrator.games.stride.answers import fixture_words


def answer(state: StrideState, names: list[str], course: str) -> Report:
    if course:
        raise LedgerError("A Stride race has no course.", "Name just the racers: odds NAME NAME")
    found = odds.of_race(state, _entering(state, names))
    training = {
        it: (odds.of_training(state, it), odds.of_training(state, it, 1)) for it in state.present()
    }
    rows = [
        [state.name(it), *(f"{percent(a)} ({percent(b)})" for a, b in zip(*both, strict=True))]
        for it, both in training.items()
    ]
    blocks: list[Block] = [
        Heading(f"Odds for {state.date}" if state.turn else "Odds"),
        *_race(state, found),
        Grid(["In training", "Gains", "Gains 2", "Injury"], rows),
        paragraph("In brackets: beside one bonded partner."),
    ]
    return Report(
        blocks,
        {
            "win": {state.name(player): chance for player, chance in found.win.items()},
            "nobody": found.nobody,
            "training": {
                state.name(it): alone._asdict() | {"bonded": bonded._asdict()}
                for it, (alone, bonded) in training.items()
            },
        },
    )


def _entering(state: StrideState, names: list[str]) -> list[str]:
    racers = Names("racer", state.callings())

    def find(groups: list[str]) -> list[str]:
        return [
            racers.find(it.strip()) for group in groups for it in group.split(",") if it.strip()
        ]

    try:
        return find(names)
    except Refusal as refusal:
        # The shell may have split one name into several.
        try:
            return find([" ".join(names)])
        except Refusal:
            raise refusal from None


def _race(state: StrideState, found: odds.Odds) -> Iterator[Block]:
    if not state.fixture:
        return
    run = " This turn is over: `turn` opens the next." if state.resolved else ""
    yield paragraph(fixture_words(state, state.fixture) + run)
    rows = [[state.name(it), percent(chance, 1)] for it, chance in found.win.items()]
    yield Grid(["In the race", "Wins"], [*rows, ["Nobody", percent(found.nobody, 1)]])
    if ties := _ties(found, 1):
        yield paragraph(ties)


def one_line(state: StrideState) -> str:
    found = odds.of_race(state)
    chances = [f"{state.name(player)} {percent(chance)}" for player, chance in found.win.items()]
    return f"If all race: {', '.join(chances)}."


def _ties(found: odds.Odds, digits: int = 0) -> str:
    over = sum(found.win.values()) + found.nobody - 1 >= 0.005 / 10**digits
    return "A tie is a win for each, which takes these past 100%." if over else ""

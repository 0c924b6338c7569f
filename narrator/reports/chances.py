"""Chances and luck, as documents and as JSON."""

from collections.abc import Iterator

from ledger.analysis.luck import ROLLS_PER_FACE, Histogram, Luck
from ledger.history.view import GameView
from ledger.model.chances import Flip, Pivot, Review
from ledger.model.words import counted, listed, percent
from narrator.document import Block, Bullets, Grid, Heading, paragraph

_BAR = 24
_MOST_FLIPS = 3


def review(view: GameView, found: Review) -> Iterator[Block]:
    name, players = view.state.name, list(found.moments[0].win)
    yield Heading("The chance of winning", 3)
    for first in range(0, len(players), 5):
        some = players[first : first + 5]
        yield Grid(
            ["After", *map(name, some)],
            [
                [it.label, *(percent(it.win[who], margin=it.margin) for who in some)]
                for it in found.moments
            ],
        )
    lines = []
    if pivot := found.pivot:
        before, after = (percent(it, margin=pivot.margin) for it in (pivot.before, pivot.after))
        lines.append(
            f"The die that moved it most: {_die(view, pivot)}, which took {name(pivot.die.player)} "
            f"from {before} to {after}."
        )
    nearest = sorted(found.flips, key=lambda it: abs(it.face - it.die.face))
    settled, tied = ([it for it in nearest if bool(it.level) == kind] for kind in (False, True))
    # Two dice alike would make the same sentence, so the second counts among the others.
    sentences = dict.fromkeys(
        f"Had {_die(view, flip)} shown {flip.face}, "
        f"{listed(map(name, flip.winners)) or 'nobody'} would have won."
        for flip in settled
    )
    told = list(sentences)[:_MOST_FLIPS]
    lines += told
    if more := len(settled) - len(told):
        lines.append(
            f"One different face on {counted(more, 'other die', 'other dice')} would have "
            "changed the winner too."
        )
    if tied:
        # A tiebreak without the real winner in it says more than one with.
        final = found.moments[-1].win
        flip = min(tied, key=lambda it: any(final[who] for who in it.level))
        lines.append(
            f"Had {_die(view, flip)} shown {flip.face}, {listed(map(name, flip.level))} would "
            "have been level, with a tiebreak to roll."
        )
    if lines:
        yield Bullets(lines)


def _die(view: GameView, it: Pivot | Flip) -> str:
    where = "at the start" if it.label == "start" else f"in {it.label}"
    die = f"{it.die.face} against {it.die.stat.title()}"
    return f"{view.state.name(it.die.player)}'s {die} {where} (entry {it.entry})"


def review_data(view: GameView, found: Review) -> dict[str, object]:
    name, pivot = view.state.name, found.pivot
    return {
        "chances": [
            {
                "after": it.label,
                "entry": it.entry,
                "win": {name(who): p for who, p in it.win.items()},
            }
            for it in found.moments
        ],
        "pivotal_die": pivot
        and {
            "entry": pivot.entry,
            "player": name(pivot.die.player),
            "face": pivot.die.face,
            "before": pivot.before,
            "after": pivot.after,
        },
        "one_face_away": [
            _change(view, it) | {"winners": list(map(name, it.winners))}
            for it in found.flips
            if not it.level
        ],
        "one_face_from_a_tiebreak": [
            _change(view, it) | {"level": list(map(name, it.level))}
            for it in found.flips
            if it.level
        ],
    }


def _change(view: GameView, it: Flip) -> dict[str, object]:
    player = view.state.name(it.die.player)
    return {"entry": it.entry, "player": player, "face": it.die.face, "instead": it.face}


def luck(view: GameView, players: list[Luck], unit: str) -> Iterator[Block]:
    for it in players:
        yield Heading(view.state.name(it.player))
        if it.dice:
            yield _bars(it.dice[0])
        lines = [_verdict(histogram) for histogram in it.dice] or [
            "No dice on record: too few rolls to mean anything."
        ]
        lines.append(
            f"Checks scored {it.points}, where fair dice average {it.expected_points:.1f}."
        )
        lines.append(f"{counted(it.wins, 'win')}, where the odds gave {it.expected_wins:.1f}.")
        if it.totals_left_out:
            lines.append(f"{counted(it.totals_left_out, 'total')} without dice, left out.")
        yield Bullets(lines)
    yield Heading("Standings with luck taken out")
    rows = [
        [
            view.state.name(it.player),
            f"{it.standing_without_luck:.1f}",
            it.standing,
            f"{it.standing - it.standing_without_luck:+.1f}",
        ]
        for it in players
    ]
    yield Grid(["Name", f"{unit} without luck", f"Real {unit}", "Luck"], rows)
    yield paragraph(
        "Each race's pay is shared out by the odds before it, whoever won. All else stays as it "
        "was."
    )


def _bars(histogram: Histogram) -> Grid:
    fair, scale = sum(histogram.counts) / histogram.sides, min(_BAR / max(histogram.counts), 1)
    rows = [
        [face, count, f"{fair:.1f}", "#" * round(count * scale)]
        for face, count in enumerate(histogram.counts, 1)
    ]
    return Grid([f"d{histogram.sides}", "Rolled", "Fair", ""], rows)


def _verdict(histogram: Histogram) -> str:
    rolls = f"d{histogram.sides}, {counted(sum(histogram.counts), 'roll')}"
    enough = ROLLS_PER_FACE * histogram.sides
    return {
        "too few": f"{rolls}: too few rolls to mean anything (it takes {enough}).",
        "ordinary": f"{rolls}: nothing that fair dice would not do at a table of this size.",
        "unusual": (
            f"{rolls}: lopsided. Fair dice do this at about one table in a hundred, or fewer, so "
            "try another die."
        ),
    }[histogram.verdict]


def luck_data(view: GameView, players: list[Luck]) -> list[dict[str, object]]:
    return [
        {"name": view.state.name(it.player)}
        | {key: value for key, value in it._asdict().items() if key != "player"}
        | {"dice": [histogram._asdict() for histogram in it.dice]}
        for it in players
    ]

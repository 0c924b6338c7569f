"""Tokens, which go down before the card and the dice."""

from ledger.games.stride.events import TokenTurnedAway
from ledger.history.history import History
from tests.narrator.story.scripts import stride
from tests.table import Table


def test_bare_dice_go_to_the_token_even_after_a_restart():
    table = Table(stride("turn", "Ann: go power", "Ann: go speed", "Bo: go race", "card black"))
    assert History(table.scribe.history.entries).state.tokens == table.state.tokens
    table.play("ann 5 5\n1 1 1 1")
    assert (table.sheet("Ann")["speed"], table.sheet("Bo")["vp"]) == (6, 1)


def test_a_racer_whose_place_closes_must_move():
    table = Table(stride("turn", "Ann: go speed", "Bo: go rest"))
    ann, _ = table.state.players
    assert TokenTurnedAway(ann) in table.play("card 6H")
    assert table.view.game.waited_on(table.state) == [ann]
    table.refuses("Ann: go speed", "closed")


def test_snacks_and_training_both_count_in_either_order():
    for lines in (
        ["ann tries the snacks, 4", "ann trains speed 5 5"],
        ["ann speed 5 5", "ann eats 4"],
    ):
        table = Table(stride("turn", "card 3H", *lines, "Bo: rest"))
        assert (table.sheet("Ann")["speed"], table.sheet("Ann")["stamina"]) == (6, 5)

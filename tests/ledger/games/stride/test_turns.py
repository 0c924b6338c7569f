"""The calendar, how a turn resolves, training, injuries and bonds."""

import pytest


def test_the_preseason_is_five_turns_of_training_with_no_card_or_exhaustion(season):
    table = season(turn=0)
    for _ in range(5):
        table.play("turn")
        for line in ("card 6H", "Ann: rest", "Ann: race 1 1 1 1", "Ann: attend"):
            table.refuses(line, "preseason")
        table.play("Ann: train speed 6 6; Bo: train speed 1 1; Cy: train power 3 4")
    table.play("turn")
    assert table.state.date == "Early January"
    assert table.figures("speed") == [14, 4, 2]
    assert table.figures("exhaustion") == [0, 0, 0]


def test_the_season_stops_at_late_december(season):
    table = season(turn=29)
    assert table.state.date == "Late December"
    table.refuses("turn", "last-turn")


@pytest.mark.parametrize("turn", [1, 6, 29])
def test_end_is_allowed_on_any_turn_and_resolves_it(season, turn):
    table = season(turn=turn)
    table.play("Ann: train speed 3 4; end")
    assert table.state.ended
    assert table.sheet("Ann")["speed"] == 5


def test_a_late_joiner_rolls_five_trainings_before_their_turn(table):
    table.play("racer Di: speed 4, stamina 3, power 3, tactics 2")
    table.play("Di: train speed 3 4\n" * 5)
    assert (table.sheet("Di")["speed"], table.sheet("Di")["exhaustion"]) == (9, 0)
    table.play("Di: train speed 3 4; turn")
    assert (table.sheet("Di")["speed"], table.sheet("Di")["exhaustion"]) == (10, 1)


def test_a_late_joiner_may_pass_up_the_preseason(table):
    table.play("racer Di: speed 4, stamina 3, power 3, tactics 2")
    table.play("Di: ready; Di: train speed 3 4; turn")
    assert (table.sheet("Di")["speed"], table.sheet("Di")["exhaustion"]) == (5, 1)
    table.refuses("Di: ready", "no-change")


@pytest.mark.parametrize("last", range(4))
def test_a_turn_resolves_when_the_card_and_every_line_are_in(table, last):
    lines = ["card black", "Ann: train speed 3 4", "Bo: rest", "Cy: rest"]
    final = lines.pop(last)
    table.play("\n".join(lines))
    assert table.sheet("Ann")["speed"] == 4
    table.play(final)
    assert table.sheet("Ann")["speed"] == 5


def test_a_second_line_replaces_the_first(table):
    table.play("Ann: train speed 6 6")
    table.fortnight(ann="train power 3 4")
    assert (table.stats("Ann"), table.sheet("Ann")["exhaustion"]) == ([4, 3, 4, 2], 1)


def test_a_line_after_the_turn_resolved_resolves_it_again(table):
    table.adjust("exhaustion +4", "Bo")
    table.fortnight("black", "race =8", "train speed 1 1")
    assert table.figures("injured") == [False, True, False]
    table.play("Bo: race =9")
    assert table.figures("injured") == [False, False, False]
    assert (table.figures("vp"), table.figures("exhaustion")) == ([0, 1, 0], [1, 5, 0])
    assert len(table.view.races) == 1


@pytest.mark.parametrize("line", ["turn", "end"])
def test_moving_on_warns_of_what_was_missing(tired, line):
    tired.play("Ann: race 1 1 1 1; Bo: rest")
    tired.play(line)
    assert tired.warned("no card")
    assert tired.warned("no line from Cy")
    assert (tired.figures("vp"), tired.figures("exhaustion")) == ([1, 0, 0], [3, 0, 2])


def test_nothing_waits_for_or_touches_a_racer_who_has_left(table):
    table.injure()
    table.play("Ann: leave; Bo: leave; card JD; Cy: attend")
    assert table.figures("exhaustion") == [5, 0, 1]
    table.play("turn; Ann: return")
    table.refuses("Ann: train speed 3 4", "injured")


@pytest.mark.parametrize("verb", ["rest", "relax"])
def test_rest_clears_all_exhaustion(tired, verb):
    tired.fortnight(ann=verb)
    assert tired.sheet("Ann")["exhaustion"] == 0


@pytest.mark.parametrize(("total", "gain"), [(2, 0), (6, 0), (7, 1), (9, 1), (10, 2), (12, 2)])
def test_what_training_gains(table, total, gain):
    table.fortnight(ann=f"train stamina ={total}")
    assert (table.stats("Ann"), table.sheet("Ann")["exhaustion"]) == ([4, 3 + gain, 3, 2], 1)


@pytest.mark.parametrize(
    ("exhaustion", "total", "injured", "speed"),
    [(4, 4, False, 4), (4, 3, True, 4), (8, 7, True, 5)],
)
def test_a_total_below_the_earlier_exhaustion_injures(table, exhaustion, total, injured, speed):
    table.adjust(f"exhaustion +{exhaustion}", "Ann")
    table.fortnight(ann=f"train speed ={total}")
    assert (table.sheet("Ann")["injured"], table.sheet("Ann")["speed"]) == (injured, speed)


def test_an_injured_racer_rests_for_one_turn(table):
    table.injure()
    table.play("card KH")
    for line in ("train speed 3 4", "race 1 1 1 1", "attend"):
        table.refuses(f"Ann: {line}", "injured")
    table.play("Bo: rest; Cy: rest")
    table.refuses("Ann: train speed 3 4", "injured")
    table.play("Ann: rest; turn")
    table.fortnight(ann="train speed 3 4")
    assert table.sheet("Ann")["speed"] == 5


@pytest.fixture
def friends(table):
    """Ann is bonded with both of the others, and nobody is tired."""
    table.fortnight("4H", "attend", "attend", "attend")
    table.play("bond Ann, Bo; bond Ann, Cy; turn")
    return table


@pytest.mark.parametrize(
    ("rule", "total", "power"),
    [("", 5, [3, 3, 3]), ("", 6, [4, 4, 4]), ("rule bond-bonus each", 5, [4, 3, 3])],
)
def test_the_bond_bonus(friends, rule, total, power):
    friends.play(rule)
    friends.fortnight("black", *[f"train power ={total}"] * 3)
    assert friends.figures("power") == power


def test_a_bond_helps_only_its_pair_at_one_facility(friends):
    friends.fortnight("black", "train stamina =6", "train power =6", "train power =6")
    assert friends.figures("power") == friends.figures("stamina") == [3, 3, 3]


def test_a_bond_can_save_a_racer_from_injury(friends):
    friends.adjust("exhaustion +4")
    friends.fortnight("black", "train power =3", "train power =3", "train speed =3")
    assert friends.figures("injured") == [False, False, True]


@pytest.mark.parametrize(
    ("turn", "line"), [(1, "train speed 1 1"), (6, "train speed 1 1"), (6, "race 8888")]
)
def test_two_who_have_met_may_bond_and_it_counts_in_the_open_turn(season, turn, line):
    table = season(turn=turn)
    table.play(f"Ann: {line}; Bo: {line}; turn")
    table.play("Ann: train power =6; Bo: train power =6; bond Ann, Bo; turn")
    assert table.figures("power") == [4, 4, 3]


@pytest.mark.parametrize(
    ("card", "ann", "bo"),
    [
        ("black", "rest", "rest"),
        ("black", "train speed 1 1", "train power 1 1"),
        ("KH", "attend", "attend"),
    ],
)
def test_strangers_cannot_bond(table, card, ann, bo):
    table.fortnight(card, ann, bo)
    table.refuses("bond Ann, Bo", "strangers")


def test_a_bond_at_a_first_meeting_waits_for_the_turn_to_resolve(table):
    table.play("card black; Ann: train power =6; Bo: train power =6; bond Ann, Bo")
    assert table.sheet("Ann")["bonds"] == []
    table.play("Cy: rest")
    assert (table.sheet("Ann")["bonds"], table.figures("power")) == (["Bo"], [3, 3, 3])


def test_such_a_bond_is_off_if_one_goes_elsewhere(table):
    table.play("Ann: train power =6; Bo: train power =6; bond Ann, Bo; Bo: rest")
    table.play("turn")
    assert table.warned("bond is off")
    assert table.sheet("Ann")["bonds"] == []


def test_a_repeated_bond_changes_nothing(friends):
    friends.play("rule bond-bonus each; bond Bo, Ann")
    friends.fortnight("black", "train power =5", "train power =5")
    assert (friends.sheet("Bo")["bonds"], friends.figures("power")) == (["Ann"], [3, 3, 3])


def test_a_bond_that_fell_through_leaves_them_strangers(table):
    table.play("Ann: train power =6; Bo: train power =6; bond Ann, Bo")
    table.fortnight(ann="train power =6")
    table.refuses("bond Ann, Bo", "strangers")
    table.refuses("Ann: sees Bo as a rival", "no-bond")

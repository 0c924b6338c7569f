CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


def test_completion_history_and_pasting(street, recorded):
    table = street()
    # Completion runs beside the typing, so wait to see each word before going on.
    for keys, rest in (("Jun\t", b"iper"), (" wo\t", b"rk")):
        table.press(keys, until=rest)
    table.type(" 3")
    assert recorded()[-1] == "Juniper work 3"
    table.type("undo", UP * 2)
    assert recorded()[-1] == "Juniper work 3"

    table.type("\x1b[200~turn\nrace Ahmed, Juniper\x1b[201~")
    for keys, rest in (("Mount\t", b"Pass"), (", Hairp\t", b"in")):
        table.press(keys, until=rest)
    table.type("")
    assert recorded()[-1].endswith("Mountain Pass, Hairpin")


def test_another_terminals_entries_are_shown_before_a_line_goes_in(street, rivercity, recorded):
    table = street("race Ahmed, Juniper", "course Chicane, Hairpin", "start 1 2")
    rivercity("add", "leg 61 28")
    shown = table.type("61 28")
    assert "from another terminal: #9 leg 61 28" in shown
    assert "not recorded" in shown
    assert "Leg 2, Hairpin" in shown
    assert recorded().count("leg 61 28") == 1


def test_ctrl_c_drops_a_line_or_a_question_and_ctrl_d_leaves(street, recorded):
    table = street("race Ahmed, Juniper")
    before = recorded()
    assert "Dropped" in table.press(f"chi, hai{CTRL_C}")
    assert "is a new card" in table.type("Big Hill, Hairpin")
    assert "Dropped" in table.press(CTRL_C)
    assert "Everything is saved" in table.press(CTRL_D)
    assert table.status() == 0
    assert recorded() == before


def test_without_a_terminal_nothing_prompts(ledger, rivercity):
    assert "needs a terminal" in rivercity("play", status=1).stderr
    assert "cannot ask" in rivercity("new", status=1).stderr

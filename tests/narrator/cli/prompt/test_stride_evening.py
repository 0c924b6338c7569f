SEASON = """game stride Spring
pack horses
racer Snake Stomper: speed 4, stamina 3, power 3, tactics 2
racer Sand Shark: speed 3, stamina 3, power 4, tactics 2
"""


def test_an_evening(start, terminal, rivercity):
    start(SEASON)
    table = terminal("play")
    assert "Snake Stomper and Sand Shark to train" in table.type("turn")
    assert "Pre-season 1 resolves" in table.type("speed 3 4", "power 7")
    table.type(*["turn; others train stamina 2"] * 4)
    assert "Early January: the card" in table.type("turn")
    assert "Track Maintenance" in table.type("6H")
    assert "Won by Sand Shark" in table.type("rest", "race 1 1 1 1")
    assert "bonded" in table.type("bond snake, sand")

    late = "racer Mei: speed 2, stamina 3, power 3, tactics 4"
    assert "Mei may roll 5 more" in table.type("turn", late)
    assert "Late January: the card" in table.type("speed 7", "ready")
    assert "What did it roll?" in table.type("JH", "sand rests")
    assert "Sand Shark rests (2)" in table.type("2")

    table.kill()
    again = terminal("play")
    assert "Late January: Snake Stomper and Mei to" in again.opening
    assert "Late January resolves" in again.type("others train power 7")
    assert [sheet["vp"] for sheet in rivercity.json("sheet")] == [0, 1, 0]

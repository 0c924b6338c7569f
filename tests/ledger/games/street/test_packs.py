from collections import Counter

import pytest
from msgspec.structs import asdict

from ledger.games.street.content import MOD_EFFECTS, RULEBOOK_CARDS, STATS
from ledger.language.names import by_id
from tests.benchmarks import balance
from tests.table import Table

HEADER = 'game = "street"\nname = "Ours"\n'
CAR = "speed = 4\npower = 4\nhandling = 4\n"


@pytest.fixture
def starter():
    return Table("game street Night\npack starter")


def by_name(shelf):
    return {it.name: it for it in shelf.values()}


def without_ids(state):
    return [
        asdict(it) | {"id": None, "mods": state.mod_names(getattr(it, "mods", ()))}
        for it in state.catalog.everything()
    ]


def test_the_starter_set_says_whose_it_is(starter):
    assert starter.state.packs == ["rivercity's own starter set (not the published cards)"]


def test_the_starter_set_is_a_whole_game(starter):
    catalog = starter.state.catalog
    assert (len(catalog.models), len(catalog.jobs)) == (8, 6)
    assert sum(card.copies for card in catalog.cards.values()) == 48
    assert all(card.mods for card in catalog.cards.values())


def test_the_deck_favours_no_stat(starter):
    cards = starter.state.catalog.cards.values()
    assert Counter(it for card in cards for it in card.checks * card.copies) == dict.fromkeys(
        STATS, 32
    )


def test_the_starter_set_agrees_with_the_rulebook(starter):
    catalog = starter.state.catalog
    cars, cards = by_name(catalog.models), by_name(catalog.cards)

    def net(mod):
        return sum(getattr(catalog.mods[mod], it) for it in MOD_EFFECTS)

    assert [cars[it].slots for it in ("Supercar", "Junker", "Main Battle Tank")] == [0, 5, 5]
    assert all(0 <= car.slots <= 5 for car in cars.values())
    for name in ("Junker", "Minivan"):
        assert max(map(net, cars[name].mods)) < 0
    assert all(net(mod) > 0 for card in cards.values() for mod in card.mods)
    assert all(cards[it.name].checks == it.checks for it in RULEBOOK_CARDS)


@pytest.mark.parametrize("shelf", ["mods", "cards", "models", "jobs"])
def test_three_letters_tell_starter_names_apart(starter, shelf):
    things = getattr(starter.state.catalog, shelf)
    assert [by_id(shelf, things).find(it.name[:3]) for it in things.values()] == list(things)


def test_a_course_is_dealt_from_the_deck_without_replacement(starter):
    starter.play("driver Ann: car Junker\ndriver Bo: car Coupe\nturn\nrace Ann, Bo\ncourse ? ?")
    assert [leg.dealt for leg in starter.state.race.course] == [True, True]
    starter.play("course" + " ?" * 48)
    deck = {card.id: card.copies for card in starter.state.catalog.cards.values()}
    assert Counter(leg.card for leg in starter.state.race.course) == deck


def test_simulated_games_reach_the_end_and_repeat_with_their_seed():
    seats = balance.simulate(seed=1)
    assert seats == balance.simulate(seed=1)
    assert any("Legend" in driver.titles for _, driver in seats)


@pytest.mark.parametrize(
    "notes",
    [
        "pack starter",
        'define mod Ōtomo "GT" \\ [x]: speed +1\ndefine mod Fluff: value $0\n'
        "define card S.Bend: handling, mod Fluff, mod Fluff\ndefine job Idler\n"
        "define job Unpaid: $0\ndefine job Busker: 2d6\n"
        "define vehicle Kei: speed 0, power 2, handling 6, durability 1, with Fluff",
    ],
)
def test_a_saved_pack_loads_to_the_same_content(tmp_path, notes):
    old, path = Table(f"game street Old\n{notes}"), tmp_path / "saved.toml"
    path.write_text(old.view.game.save_pack(old.state), encoding="utf-8")
    assert without_ids(Table(f"game street New\npack {path}").state) == without_ids(old.state)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('game = "street"', "missing required key `name`"),
        ('game = "stride"\nname = "X"', "at game: this pack is for stride"),
        (HEADER + "[cars.Kei]", "unknown key `cars`"),
        (HEADER + "[mods.Wing]\nsped = 1", 'at mods."Wing": unknown key `sped`'),
        (HEADER + '[mods.Wing]\nspeed = "fast"', 'at mods."Wing".speed'),
        (HEADER + "[mods.Wing]\nvalue = -1", 'at mods."Wing".value'),
        (HEADER + "[mods.Wing]\n[mods.WING]", 'at mods."WING": the name is used twice'),
        (HEADER + '[mods."A, B"]', 'at mods."A, B"'),
        (HEADER + '[cards.Bend]\nchecks = ["luck"]', 'at cards."Bend".checks[0]'),
        (HEADER + '[cards.Bend]\nchecks = ["speed"]\nmods = ["Wing"]', 'at cards."Bend".mods'),
        (HEADER + f"[vehicles.Kei]\n{CAR}", "missing required key `durability`"),
        (HEADER + f"[vehicles.Kei]\n{CAR}durability = 0", 'at vehicles."Kei".durability'),
        (HEADER + '[jobs.Cook]\nwage = "loads"', 'at jobs."Cook".wage'),
        (HEADER + "[mods", "not valid TOML"),
    ],
)
def test_a_fault_is_named_by_its_key(tmp_path, text, words):
    path = tmp_path / "ours.toml"
    path.write_text(text, encoding="utf-8")
    assert words in Table("game street Night").refuses(f"pack {path}", "bad-pack").message

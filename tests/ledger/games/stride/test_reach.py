import pytest

from ledger.games.stride import reach, season
from narrator.document import markdown
from narrator.presenter import Presenter
from narrator.reports import views
from tests.narrator.story.campaigns import teller, text


def reaches(table):
    return [reach.vp(table.state, it) for it in table.state.players]


def contenders(table):
    return [table.state.name(it) for it in reach.contenders(table.state)]


@pytest.mark.parametrize("setting", ["cyber-athletes", "horses", "patrons"])
@pytest.mark.parametrize("rule", ["tiers", "add"])
def test_reach_is_what_winning_everything_pays(season, setting, rule):
    table = season(setting, turn=1)
    table.play(f"rule series-bonus {rule}")
    promised = {reaches(table)[0]}
    for race in table.state.calendar:
        table.win(race.name)
        promised.add(reaches(table)[0])
    assert promised == {table.sheet("Ann")["vp"]}


def test_a_line_closes_the_race_unless_its_score_could_win(table):
    full = reaches(table)[0]
    table.play("Ann: race 1 1 1 2\nBo: rest")
    assert reaches(table) == [full, full - 1, full]
    table.play("Cy: race 8 8 8 8\nBo: race 1 1 1 1")
    assert reaches(table) == [full - 1, full, full - 1]


def test_an_injury_closes_one_race(table):
    table.injure()
    ann, bo, _ = (reach.open_races(table.state, it) for it in table.state.players)
    assert ann == bo[1:]


def test_a_final_closes_with_its_last_qualifier(table):
    table = type(table)("cyber-athletes")
    table.win("New Rose Plate")
    ann, *others = table.state.players
    assert season.finals(table.state)[0].hopeful == others
    table.win("Last Chance Run")
    assert season.finals(table.state) == [season.Final("Neon Dawn Invitational", [ann], [])]
    assert "Invitational: Ann qualified." in markdown(
        Presenter(table.view).views.calendar(table.view).blocks
    )


def test_nobody_is_out_whom_the_holiday_could_save(table):
    table.skip_to(29)
    table.adjust(f"vp +{reaches(table)[1] + 2}", "Ann")
    assert contenders(table) == ["Ann", "Bo", "Cy"]
    table.play("card 4D\nCy: rest")
    assert contenders(table) == ["Ann", "Bo"]
    table.play("Bo: race 8 8 8 8")
    assert contenders(table) == ["Ann"]


@pytest.mark.parametrize(
    ("ahead", "told"), [("Ann", "the title is Ann's"), ("Ann Bo", "Ann and Bo can still be")]
)
def test_a_recap_says_how_the_title_stands(table, ahead, told):
    table.skip_to(27)
    table.adjust("vp +40", ahead)
    table.fortnight(ann="race 1 1 1 1")
    assert told in text(teller(table.view, "plain").session())


def test_houses_get_a_table_once_one_is_shared(table):
    spread = "speed 4, stamina 3, power 3, tactics 2"
    table.play(f"racer Di: {spread}, house Oak\nracer Ed: {spread}, house Elm")
    assert season.houses(table.state) == []
    table.play(f"racer Flo: {spread}, house elm")
    table.adjust("vp +2", "Di Ed Flo")
    shown = markdown(views.standings(Presenter(table.view)).blocks)
    assert "| Elm | 4 | 0 | Ed, Flo |\n| Oak | 2 | 0 | Di |" in shown

from ledger import Campaign
from narrator.cli.prompt.evening import Evening


def evening_with(tmp_path, *answers):
    campaign = Campaign.create(tmp_path / "game.rivercity")
    campaign.record("game street T; define job Busker: 1d8 x $10; driver Mei: job Busker; turn")
    waiting = list(answers)
    return Evening(campaign, lambda question, default="": waiting.pop(0) or default)


def test_forgotten_wage_dice_are_asked_for(tmp_path):
    evening = evening_with(tmp_path, "7")
    evening.take("mei works")
    assert evening.campaign.view().sheets()[0]["cash"] == 70


def test_a_stray_answer_is_neither_yes_nor_no(tmp_path):
    evening = evening_with(tmp_path, "turn", "y")
    evening.take("end")
    assert evening.state.ended

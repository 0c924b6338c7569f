"""Heavy table talk, and a mended typo, are recorded only with a yes."""

import pytest

from ledger import Campaign, Refusal

OPENING = [
    "game street T",
    "pack starter",
    "driver Dana: cash $1000, job Clerk, car Coupe",
    "driver Marcus: cash $1000, job Clerk, car Junker",
]


def started(tmp_path, *more, name="t"):
    campaign = Campaign.create(tmp_path / f"{name}.rivercity")
    campaign.record_all([*OPENING, *more])
    return campaign


@pytest.mark.parametrize(
    ("before", "talk", "strict"),
    [
        ("turn", "tom joins", "driver Tom"),
        ("turn", "dana left", "Dana: leave"),
        ("turn", "game over", "end"),
        ("turn", "dana gives marcus her coupe", "Dana: give car Coupe to Marcus"),
        ("turn", "dana wroks", "dana works"),
        ("turn; race Dana, Marcus", "marcus bets his junker", "Marcus: wager car Junker"),
        ("turn; race Dana, Marcus", "marcus stakes job", "Marcus: wager job Clerk"),
    ],
)
def test_it_is_refused_with_its_reading_until_someone_says_yes(tmp_path, before, talk, strict):
    campaign = started(tmp_path, before)
    seal = campaign.seal
    with pytest.raises(Refusal) as caught:
        campaign.record(talk)
    assert caught.value.code == "doubtful"
    assert Campaign.open(campaign.path).seal == campaign.seal == seal

    states = []
    for line, yes in ((caught.value.suggestion, False), (strict, False), (talk, True)):
        campaign = started(tmp_path, before, name=str(len(states)))
        campaign.record(line, yes=yes)
        states.append(campaign.history.state)
    assert states[0] == states[1] == states[2]


@pytest.mark.parametrize(
    ("before", "talk"),
    [
        ("", "tom joins"),
        ("turn", "marcus pays dana 50"),
        ("turn", "marcus buys a minivan"),
        ("turn; race Dana, Marcus", "both bet 25"),
    ],
)
def test_light_talk_goes_in_and_says_how_it_was_read(tmp_path, before, talk):
    (recorded,) = started(tmp_path, before).record(talk)
    assert recorded.text == talk
    assert recorded.reading not in ("", talk)

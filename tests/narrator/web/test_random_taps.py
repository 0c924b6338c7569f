"""Players who tap whatever their phones offer. The game must go on, and stay sound."""

from random import Random

import pytest

from ledger import Campaign
from ledger.transfer.verifying import verify
from narrator.conversation.conversation import Conversation
from narrator.conversation.watch import Watch
from narrator.web import screens
from narrator.web.keys import Keyring
from narrator.web.live import Live
from narrator.web.seats import Phone, Tap
from tests.narrator.web.served import STRIDE

STARTER = ["game street Monkeys", "pack starter"]
STARTER += [f"driver {it}: cash $900, job Baker, car Junker" for it in ("Ann", "Bo", "Cy")]
OPENINGS = {
    "street": STARTER,
    "hands": [*STARTER, "rule hands on"],
    "stride": [*STRIDE, "racer Late: speed 4, stamina 3, power 3, tactics 2"],
}


def value(random, field):
    if field.options:
        return random.choice([*field.options, *([""] if field.kind == "choice" else [])])
    return random.choice(["", "50", "Old Dam", "speed"])


def played(path, opening, seed, taps):
    random, campaign = Random(seed), Campaign.create(path, Random(seed))
    campaign.record_all(opening)
    live = Live(Conversation(campaign), Watch(campaign), Keyring(campaign), lambda: "link")
    phones = [Phone(f"phone-{it}", it) for it in campaign.history.state.players]
    for number in range(taps):
        phone = random.choice(phones)
        forms = [it for it, _ in live._phones.offers(phone, live._now().news)]
        pressing = [it for it in forms if it.pressing] if random.random() < 0.85 else forms
        if pressing:
            form = random.choice(pressing)
            values = [*(value(random, it) for it in form.fields), ""]
            tap = Tap(form.stamp, random.choice(form.buttons).label, values, str(number))
            screens.told(live.tap(phone, tap), phone)
            assert "`" not in live.snapshot(phone)
    assert "Standings" in live.snapshot(None)
    return campaign


@pytest.mark.parametrize("name", OPENINGS)
def test_the_game_goes_on_and_stays_sound(tmp_path, monkeypatch, name):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    campaign = played(tmp_path / "monkeys.rivercity", OPENINGS[name], 1, 500)
    assert campaign.history.state.races_run > 1
    assert verify(campaign.path).problems == []

"""Straight answers, about the two demos."""

import pytest

from ledger.history.scribe import Scribe
from ledger.language import requests
from narrator.presenter import Presenter
from narrator.reports import questions
from tests.narrator.story.campaigns import demo

STREET = {
    "what did vince roll in the last leg of race 5": "In race 5 (turn 5), Vince rolled 1 against "
    "Power 5 and 1 against Power 5 in leg 4 (Reservoir Hill), and scored 8.",
    "what did noor roll in the corkscrew in race 1": "In race 1 (turn 1), Noor has no such roll.",
    "what did teo roll in the tiebreak": "In race 8 (turn 9), Teo rolled 1 against Skill 3",
    "what did teo roll in turn 3": "In turn 3, Teo rolled 5 and 4",
    "what did teo roll in race 1": "Teo did not run in race 1 (turn 1).",
    "what did noor roll for handling on the last leg of race 10": "8 rerolled to 2",
    "who won the first race for the junker": "Vince won race 5 (turn 5), and took the Junker",
    "who won the race for $600": "Vince won race 5",
    "who won the first race between noor and bernadette": "Noor won race 9",
    "who won in turn 4": "Bernadette won race 4",
    "who won teo's last race": "Teo won race 13 (turn 17), and took $60",
    "why did race 7 pay 8": "8 [R]: 3 for the legs + 2 for the field + 3 for the scene.",
    "who has the turbo": "Bernadette has the Big Turbo, fitted to the Minivan, won from Vince",
    "does teo have the junker": "Teo does not have the Junker. Noor has the Junker",
    "how much cash did noor have before race 5": "Going into race 5, Noor had $380.",
    "what was vince's speed at the end of turn 1": "At the end of turn 1, Vince had Speed 6.",
    "what changed noor's skill": "from 3 to 4 in turn 5, with “Noor rolls 4 on the d4, against "
    "Skill 3”; then from 4 to 3",
    "when did teo last wreck": "Teo last wrecked in race 11 (turn 14).",
    "when was noor's first win": "Noor first won in race 9 (turn 11).",
    "has bernadette ever wrecked": "Bernadette has never wrecked.",
    "what did noor bet in race 5": "In race 5 (turn 5), Noor staked the Junker.",
    "what was at stake in race 5": "Noor staked the Junker; Vince staked $600.",
    "noor vs vince record": "Noor and Vince have met in 6 races: Noor won 2 and Vince won 3.",
}
STRIDE = {
    "what did overdue roll for power in the gamble stakes": "rolled 5 against Power 2",
    "why did the gamble stakes pay 12": "12 VP: 7 for the race + 5 for the Summer Series.",
    "what changed overdue's tactics": "in turn 6, with “Overdue Notice trains Tactics (6 5)”",
    "when did probably fine first get injured": "first got injured in turn 14.",
    "who won in early january": "won race 1, the Howells Sprint (turn 6)",
    "what did second roll in turn 3": "In turn 3, Second Breakfast rolled 5 and 4",
}


def asked(game, question):
    view = demo(game)
    ask = requests.question(Scribe(view.history).interpreter(), question)
    return ask and questions.answered(Presenter(view), ask).data


@pytest.mark.parametrize("mark", ["", "?", " ?", "?!"])
@pytest.mark.parametrize("question", [*STREET, *STRIDE])
def test_an_answer(question, mark):
    game = "street" if question in STREET else "stride"
    assert (STREET | STRIDE)[question] in asked(game, question + mark)["answer"]


@pytest.mark.parametrize("question", list(STREET))
def test_a_word_left_over_gets_no_answer(question):
    assert asked("street", f"{question} blindfolded") is None


def test_a_stride_answer_cites_the_racers_own_line():
    (entry,) = asked("stride", "when did probably fine first get injured")["entries"]
    assert dict(demo("stride").lines())[entry].startswith("Probably Fine: train")


def test_at_the_shell(rivercity, ledger):
    found = rivercity.json("ask", "who won race 1")
    assert found["answer"].startswith("Juniper won race 1")
    assert found["entries"] == [15]
    assert "`audit 1` shows more" in " ".join(
        rivercity("ask", "who", "won", "race", "1").stdout.split()
    )
    refused = rivercity("ask", "who won the lottery", status=1).stderr
    assert "I can't answer that." in refused
    assert refused.count("“") == 2


def test_a_stride_result_cites_the_racers_own_line():
    (entry,) = asked("stride", "when did second breakfast first win")["entries"]
    assert dict(demo("stride").lines())[entry].startswith("Second Breakfast: race")

import pytest

from narrator.document import Bullets, Grid, Heading, Paragraph, Sentence, bold, paragraph
from narrator.formats import chat, discord
from tests.narrator.story.scripts import race, street


def units(text):
    return sum(1 + (ord(letter) > 0xFFFF) for letter in text)


def test_discord_splits_a_campaign_between_paragraphs(rivercity, ledgers):
    command = ("recap", "--all", "-l", ledgers("street"), "--format")
    messages = rivercity.json(*command, "discord")
    markdown = rivercity(*command, "markdown").stdout.replace("\\$", "$")
    assert len(messages) > 3
    assert max(map(units, messages)) <= 2000
    assert [it for text in messages for it in text.splitlines() if it] == [
        it for it in markdown.splitlines() if it
    ]
    assert not any(text.splitlines()[-1].startswith("#") for text in messages)


@pytest.mark.parametrize("word", ["🏁", "*", "@", "🏁🏁 ", "word "])
@pytest.mark.parametrize(
    "block", [paragraph, Heading, lambda it: Bullets([it]), lambda it: Grid(["A"], [[it]])]
)
def test_discord_cuts_what_is_too_long_for_one_message_and_loses_nothing(block, word):
    messages = discord.messages([Heading("Title"), block(word * 3000)])
    assert max(map(units, messages)) <= 2000
    assert sum(text.count(word.strip()) for text in messages) == 3000


def test_discord_cuts_a_long_paragraph_between_sentences():
    messages = discord.messages([Paragraph([Sentence("One more corner went by.")] * 200)])
    assert all(text.startswith("One") and text.endswith("by.") for text in messages)


def test_discord_closes_emphasis_at_a_cut():
    messages = discord.messages([paragraph(bold("very " * 900 + "fast"))])
    assert [text.count("**") for text in messages] == [2, 2, 2]


@pytest.mark.parametrize("name", ["street", "horses"])
@pytest.mark.parametrize("command", ["recap", "recap --all", "recap --race 1 --cite", "ceremony"])
def test_chat_is_one_screen_without_tables(rivercity, ledgers, name, command):
    text = rivercity(*command.split(), "--format", "chat", "-l", ledgers(name)).stdout
    assert len(text) <= chat.LIMIT
    assert len(text.splitlines()) <= 20
    assert "|" not in text
    assert text.splitlines()[-1].startswith("Seal: ")


def test_chat_tells_a_race_s_result_and_what_it_cost(rivercity, ledgers):
    text = rivercity("recap", "--race", 5, "-l", ledgers("street"), "--format", "chat").stdout
    assert "13–12" in text
    assert "cost Noor the Junker" in text


def test_chat_stays_one_screen_with_twelve_long_names(rivercity, ledgers):
    text = rivercity("recap", "--format", "chat", "-l", ledgers("long")).stdout
    assert len(text) <= chat.LIMIT
    assert text.splitlines()[-1].startswith("Seal: ")


def test_chat_has_the_lead_the_wreck_and_the_standings(rivercity, ledgers):
    text = rivercity("recap", "--session", 3, "-l", ledgers("street"), "--format", "chat").stdout
    assert [text.count(it) for it in ("18–15", "Wrecked.", "Vince: 16 [R]")] == [1, 1, 1]


def test_the_brief_has_the_cast_the_facts_and_the_words_but_no_aside(rivercity, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text(street(race("Ann", "Bo"), "Bo: say Next time.", "aside The pizza is late."))
    ledger = ("-l", tmp_path / "game.rivercity")
    rivercity("import", notes, *ledger)
    text = rivercity("recap", "--format", "brief", *ledger).stdout
    for it in ("Invent no event", "- Cy (they/them)", "Ann beat Bo 12–6", "“Next time.” —Bo"):
        assert it in text
    assert "- Ann: 3 [R], $900" in text
    assert "pizza" not in text

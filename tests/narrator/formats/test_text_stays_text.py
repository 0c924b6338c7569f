import pytest

from narrator.document import bold, for_chat, markdown, paragraph
from narrator.formats import discord


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("*a* _b_ ~c~ `d`", "∗a∗ ˍbˍ ∼c∼ ˋdˋ"),
        ("@all <!here> ||x||", "@\u200ball <\u200b!here> |\u200b|x|\u200b|"),
        ("100. Go", "\u200b100. Go"),
        ("100) Go", "\u200b100) Go"),
        ("> Go", "\u200b> Go"),
        ("Ann won $5 and $10 in race 2.", "Ann won $5 and $10 in race 2."),
    ],
)
def test_a_chat_finds_no_markup(text, safe):
    assert for_chat(text) == safe


@pytest.mark.parametrize(
    ("text", "in_markdown", "in_discord"),
    [
        ("$5 or $10", r"\$5 or \$10", "$5 or $10"),
        ("$5", "$5", "$5"),
        ("100. Go", r"100\. Go", r"100\. Go"),
        ("2026) Go", r"2026\) Go", r"2026\) Go"),
    ],
)
def test_amounts_and_numbers_stay_text(text, in_markdown, in_discord):
    assert markdown([paragraph(text)]) == in_markdown + "\n"
    assert discord.messages([paragraph(text)]) == [in_discord]


@pytest.mark.parametrize("word", ["a", "🚗", "@"])
def test_a_long_note_is_cut_whole_with_its_emphasis_closed(word):
    messages = discord.messages([paragraph(bold(f"{word} " * 3000 + word))])
    assert "".join(messages).count(word) == 3001
    assert all(discord.size(it) <= 2000 and it.count("**") % 2 == 0 for it in messages)

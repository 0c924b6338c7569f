"""Stage two: choosing what to tell."""

from narrator.story.facts import ALWAYS, Fact, Passage


def selected(passage: Passage) -> list[list[Fact]]:
    """The passage's paragraphs, in order, without the facts that there is no room for."""
    optional = [fact for facts in passage.paragraphs for fact in facts if 0 < fact.weight < ALWAYS]
    kept = {id(fact) for fact in sorted(optional, key=lambda fact: -fact.weight)[: passage.room]}
    paragraphs = [
        [it for it in facts if it.weight >= ALWAYS or id(it) in kept]
        for facts in passage.paragraphs
    ]
    return [facts for facts in paragraphs if facts]

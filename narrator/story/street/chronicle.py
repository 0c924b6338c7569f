"""A Street campaign as chapters of facts."""

from ledger.view import View
from narrator.story.facts import Chapter, Fact, Passage, cast
from narrator.story.grammar import Person
from narrator.story.street.races import RaceFacts


class Title(Fact, kw_only=True):
    holders: list[Person]
    ended: bool


class Chronicle:
    default_voice = "plain"

    def __init__(self, view: View) -> None:
        self.view = view
        sessions = range(1, view.state.session + 1)
        self.chapters = [Chapter(number=it, title="", date="", passages=[]) for it in sessions]
        for race in (it for it in view.races if it.finished):
            facts = RaceFacts(race)  # type: ignore[arg-type]
            before = [facts.lineup(), *facts.scenes(), *facts.stakes()]
            paragraphs = [before, list(facts.running()), [facts.result(), *facts.costs()]]
            chapter = self.chapters[race.session - 1]
            chapter.played = True
            chapter.passages.append(
                Passage(
                    paragraphs=paragraphs, label=f"Race {race.number}", room=5, race=race.number
                )
            )

    def ceremony(self) -> list[Passage]:
        state, holders = self.view.state, dict[str, list[Person]]()
        for row in self.view.standings():
            for title in row.titles if state.ended else row.on_course:
                holders.setdefault(title, []).append(cast(state, row.player))
        order = sorted(holders, key=lambda title: (title == "Legend", title == "Moneybags"))
        return [
            Passage(paragraphs=[]),
            *(
                Passage(
                    paragraphs=[[Title(entries=(), holders=holders[it], ended=state.ended)]],
                    label=it,
                )
                for it in order
            ),
        ]

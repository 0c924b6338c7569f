"""A story cut down to one phone screen of plain text."""

from ledger.model.words import listed
from narrator.document import Paragraph, Sentence, for_chat
from narrator.formats import citing, results
from narrator.formats.telling import Telling

LIMIT = 900
_FEWEST_RANKS = 4


def message(telling: Telling, cite: bool = False) -> str:
    """What does not fit is left out whole: the least wanted paragraph, then the lowest ranks."""
    story, title = telling.story, telling.view.state.title
    head, body = f"{title}, {telling.slug.replace('-', ' ')}: {story.headline}", story.brief
    if telling.kind == "campaign":
        head = f"{title}: {story.headline}"
    elif telling.kind == "ceremony":
        head, body = f"{title}: {telling.subject}", _ceremony(telling)

    def texts(part: Paragraph) -> list[str]:
        return [for_chat((citing.marked(it) if cite else it).text) for it in part.sentences]

    paragraphs = [("\n" if it.style == "list" else " ", texts(it)) for it in body]
    rows = ranks = [] if telling.kind == "race" else _ranks(telling)
    while True:
        more = [f"and {len(ranks) - len(rows)} more"] * (len(rows) < len(ranks))
        parts = [joint.join(sentences) for joint, sentences in paragraphs]
        whole = [for_chat(head), *parts, "\n".join([*rows, *more]), telling.teller.footer.text]
        text = "\n\n".join(filter(None, whole)) + "\n"
        if len(text) <= LIMIT:
            return text
        if paragraphs[1:]:
            paragraphs.pop()
        elif len(rows) > _FEWEST_RANKS:
            rows = rows[:-1]
        elif paragraphs and paragraphs[0][1]:
            paragraphs[0][1].pop()
        else:
            return text


def _ranks(telling: Telling) -> list[str]:
    unit = telling.presenter.terms.unit
    return [for_chat(f"{it.name}: {it.points} {unit}") for it in telling.then.standings()]


def _ceremony(telling: Telling) -> list[Paragraph]:
    holders = results.holders(telling.view).items()
    lines = [Sentence(f"{title}: {listed(names)}") for title, names in holders]
    return [Paragraph(lines, "list")]

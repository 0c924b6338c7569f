"""A story cut down to one phone screen of plain text."""

from ledger.model.words import listed
from narrator.document import Paragraph, for_chat, paragraph
from narrator.formats import citing, results
from narrator.formats.telling import Telling

LIMIT = 900
_TITLE = 140
_STANDINGS = 360


def message(telling: Telling, cite: bool = False) -> str:
    story, title = telling.story, telling.view.state.title
    head, body = f"{title}, {telling.slug.replace('-', ' ')}: {story.headline}", story.brief
    if telling.kind == "race":
        whole = "".join(it.text for it in story.paragraphs)
        body = story.paragraphs if len(whole) < LIMIT - 2 * _TITLE and not cite else body
    elif telling.kind == "campaign":
        head = f"{title}: {story.headline}"
    elif telling.kind == "ceremony":
        head, body = f"{title}: {telling.subject}", _ceremony(telling)
    texts = [
        [for_chat((citing.marked(it) if cite else it).text) for it in part.sentences]
        for part in body
    ]
    table = (
        [_clipped(" ".join(texts.pop()), _STANDINGS)] if texts and telling.kind != "race" else []
    )
    top, foot = _clipped(for_chat(head), _TITLE), [*table, telling.teller.footer.text]
    room = LIMIT - len("\n\n".join([top, "", *foot, ""]))
    # The lead comes first, so what does not fit is dropped from the end.
    while (
        len(text := "\n\n".join(" ".join(it) for it in texts if it)) > room
        and sum(map(len, texts)) > 1
    ):
        next(it for it in reversed(texts) if it).pop()
    return "\n\n".join(filter(None, [top, _clipped(text, room), *foot])) + "\n"


def _ceremony(telling: Telling) -> list[Paragraph]:
    view, unit = telling.view, telling.presenter.terms.unit
    titles = ". ".join(
        f"{title}: {listed(names)}" for title, names in results.holders(view).items()
    )
    rows = ", ".join(f"{it.name} {it.points} {unit}" for it in view.standings())
    table = f"{results.standings_name(view)}: {rows or 'nobody has joined yet'}."
    return [paragraph(titles and f"{titles}."), *telling.story.paragraphs, paragraph(table)]


def _clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1].rstrip() + "…"

"""The example campaign, imported and shown off."""

from pathlib import Path

from ledger import Campaign
from ledger.model import files
from ledger.store.naming import SUFFIX
from ledger.transfer import overwriting
from narrator import games
from narrator.conversation.options import Options
from narrator.conversation.telling import published
from narrator.formats import telling
from narrator.messages import Message
from narrator.remedies import quoted
from narrator.reports import views
from narrator.story.teller import Teller
from narrator.talk import Talk


def run(game: str, path: Path | None) -> Talk[None]:
    path = path or Path(f"rivercity-demo-{game}{SUFFIX}")
    page = path.with_suffix(".html")
    overwriting.require_replaceable(page)
    notes = files.shipped("ledger.campaigns") / f"demo-{game}.txt"
    presenter = games.presenter(_campaign(path, notes).view())
    teller = Teller(presenter.chronicle())
    race = _most_eventful(teller)
    # The ceremony ends on the seal, so the race's own is left off.
    yield from telling.of_race(presenter, teller, race).blocks[:-1] if race else []
    yield from (*views.standings(presenter).blocks, *telling.of_ceremony(presenter, teller).blocks)
    yield Message("")
    yield from published(
        telling.of_campaign(presenter, teller), Options(format="html", output=page)
    )
    yield Message(f"The ledger is {path}. Open {page} in a browser for the whole story, or try:")
    for command in ("recap", f"recap --race {race or 1} -o race.png", "audit", "sheet", "luck"):
        yield Message(f"rivercity {command} -l {quoted(str(path))}", "  ")


def _campaign(path: Path, notes: Path) -> Campaign:
    """An earlier demo is shown as it was left. Any other file of that name is refused."""
    if path.exists():
        earlier = Campaign.open(path)
        opening = [entry.text for entry in earlier.history.in_force[:1]]
        if opening and opening[0] in files.read_text(notes).splitlines():
            return earlier
    campaign = Campaign.create(path)
    campaign.import_notes(notes)
    return campaign


def _most_eventful(teller: Teller) -> int | None:
    tales = [teller.chronicle.tale(it) for it in teller.view.races if it.finished]
    best = max(tales, key=lambda it: (bool(it.news), it.drama), default=None)
    return best.race.number if best else None

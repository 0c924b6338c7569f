"""The example campaign, imported and shown off."""

from pathlib import Path

from ledger import Campaign, files
from ledger.words import quoted
from narrator.cli import locate, output, overwriting, publishing, views
from narrator.formats import telling
from narrator.story.teller import Teller


def run(game: str, path: Path | None) -> None:
    path = path or Path(f"rivercity-demo-{game}{locate.SUFFIX}")
    page = path.with_suffix(".html")
    overwriting.require_replaceable(page)
    view = _campaign(path, files.shipped("ledger.campaigns") / f"demo-{game}.txt").view()
    teller = Teller(view)
    race = _most_eventful(teller)
    # The ceremony ends on the seal, so the race's own is left off.
    opening = teller.race(race)[:-1] if race else []
    output.show([*opening, *views.standings(view), *telling.of_ceremony(teller).blocks])
    output.say("")
    publishing.story(telling.of_campaign(teller), "html", page)
    output.say(f"The ledger is {path}. Open {page} in a browser for the whole story, or try:")
    for command in ("recap", f"recap --race {race or 1} -o race.png", "audit", "sheet", "luck"):
        output.say(f"rivercity {command} -l {quoted(str(path))}", indent="  ")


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
    races = [it for _, told in teller.chapters for it in told if it.passage.race]
    longest = max(races, key=lambda it: len(telling.sentences(it.prose)), default=None)
    return longest.passage.race if longest else None

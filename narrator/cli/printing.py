"""A pack as one page of cards that needs no other file."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger import files
from ledger.contents import Contents
from ledger.words import dollars
from narrator import games


def page(contents: Contents) -> str:
    environment = Environment(
        loader=FileSystemLoader(files.shipped("narrator.templates") / "cards"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["dollars"] = dollars
    return environment.get_template(f"{contents.game.name}.html.jinja").render(
        games.part("cli", contents.game, "packs").data(contents.state),
        label=contents.label,
        about=contents.about,
    )

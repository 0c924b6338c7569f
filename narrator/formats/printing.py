"""A pack as one page of cards that needs no other file."""

from collections.abc import Mapping

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger.model import files
from ledger.model.words import dollars
from ledger.transfer.contents import Contents


def page(contents: Contents, data: Mapping[str, object]) -> str:
    environment = Environment(
        loader=FileSystemLoader(files.shipped("narrator.templates") / "cards"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["dollars"] = dollars
    return environment.get_template(f"{contents.game.name}.html.jinja").render(
        data,
        label=contents.label,
        about=contents.about,
    )

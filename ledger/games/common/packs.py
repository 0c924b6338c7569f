"""Finding a TOML pack and checking its shape, with errors that name the key."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from ledger.language.names import Names, new_name
from ledger.language.text import CONTROL, fold, is_blank
from ledger.model import files, limits
from ledger.model.errors import LedgerError, Refusal, Remedy

T = TypeVar("T")
Amount = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Signed = Annotated[int, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]
# The TOML reader slows with the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"^(?:[^.\n]*+\.){64}", re.MULTILINE)


class Shape(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Header(Struct, kw_only=True):
    game: str
    name: str
    about: str = ""


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(files.shipped("ledger.campaigns").glob("*.toml"))}


class Pack:
    def __init__(self, name: str, folder: Path | None) -> None:
        """`name` is a built-in pack or a .toml file, which is looked for from `folder`."""
        if name.lower().endswith(".toml"):
            if folder is None:
                raise Refusal("not-yours", "Files are named only at the laptop.")
            self.path = folder / (Path(name).expanduser() if name.startswith("~/") else name)
        else:
            hint = "A pack of your own is named with its .toml."
            self.path = Names("pack", built_in().items(), hint).find(name.replace(" ", "-"))
        try:
            text = files.read_text(self.path, limits.PACK_BYTES)
            if _DEEP_KEY.search(text):
                raise LedgerError(f"{self.path} has a line with 64 full stops or more.")
            self.data = tomllib.loads(text)
        except LedgerError as error:
            raise Refusal("bad-pack", error.message, error.hint or "Check the file.") from None
        except (ValueError, RecursionError) as error:
            raise Refusal(
                "bad-pack", f"{self.path} is not valid TOML: {error}.", "Mend the file."
            ) from None
        self.header = self.convert("", self.data, Header)
        # `Street` and `Street by Street` name the game as well as `street` does.
        self.header.game = re.sub(r"^(\w+) by \1$", r"\1", fold(self.header.game))
        if CONTROL.search(self.header.name + self.header.about) or is_blank(self.header.name):
            raise self.refusal("name", "it and `about` must each be one line of text")

    def body(self, game: str, shape: type[T]) -> T:
        if self.header.game != game:
            raise self.refusal(
                "game", f"this pack is for {self.header.game}, and the campaign is {game}"
            )
        rest = {
            key: value for key, value in self.data.items() if key not in Header.__struct_fields__
        }
        if sum(len(it) for it in rest.values() if isinstance(it, dict | list)) > limits.DEFINITIONS:
            raise self.refusal("", f"a pack can have at most {limits.DEFINITIONS:,} definitions")
        return self.convert("", rest, shape)

    def named(
        self, section: str, tables: Mapping[str, object], shape: type[T]
    ) -> Iterator[tuple[str, str, T]]:
        """Each table of a section, as (key, name, value)."""
        seen = set()
        for name, table in tables.items():
            key = f"{section}.{toml_text(name)}"
            with self.at(key):
                name = new_name(name, section.removesuffix("s"))
            if fold(name) in seen:
                raise self.refusal(key, "the name is used twice")
            seen.add(fold(name))
            yield key, name, self.convert(key, table, shape)

    def convert(self, key: str, value: object, shape: type[T]) -> T:
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            problem, _, where = str(error).partition(" - at `$")
            problem = re.sub("^Object (contains )?", "", problem).replace("field", "key")
            raise self.refusal(
                (key + where.rstrip("`")).lstrip("."), problem[0].lower() + problem[1:]
            ) from None

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise self.refusal(key, refusal.message.rstrip(".")) from None

    def refusal(self, key: str, problem: str) -> Refusal:
        where = f", at {key}" if key else ""
        message = f"{self.path}{where}: {problem}."
        return Refusal("bad-pack", message, Remedy("Mend the file.", "check-pack"))


def built_in_headers() -> dict[str, Header]:
    return {name: Pack(name, Path()).header for name in built_in()}


def toml_text(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def toml_table(heading: str, values: Mapping[str, object]) -> str:
    lines = [
        f"{key} = {toml_text(value)}"
        for key, value in values.items()
        if value not in (None, [], "")
    ]
    return "\n".join([heading, *lines] if heading else lines) + "\n"

"""Each setting's colours, for its pages and its cards alike."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from typing import NamedTuple

_ON_DARK = (
    *("#35e0ff", "#ff5fae", "#ffd447", "#7dff8f", "#b79bff", "#ff9248"),
    *("#5f9dff", "#ff6b6b", "#d2f56a", "#4fe3c1", "#f3b4ff", "#e8d3b0"),
)
ON_PAPER = (
    *("#1d5fa8", "#b3261e", "#1f7a4a", "#a86a00", "#7040a8", "#007c89"),
    *("#b83280", "#5f6f12", "#7a4326", "#2b3480", "#cf5b10", "#3c4650"),
)


class Look(NamedTuple):
    name: str
    ground: str
    panel: str
    ink: str
    soft: str
    rule: str
    accent: str
    second: str
    # The banner: its sky from top to bottom, and the words on it.
    sky: tuple[str, str]
    banner_ink: str
    banner_soft: str
    players: tuple[str, ...]
    serif: bool = False
    slanted: bool = False
    glows: bool = False


LOOKS = {
    look.name: look
    for look in (
        Look(
            name="street",
            ground="#0d0820",
            panel="#181036",
            ink="#ece7ff",
            soft="#a99fd0",
            rule="#352a63",
            accent="#ff5fae",
            second="#35e0ff",
            sky=("#090418", "#5a1668"),
            banner_ink="#ffffff",
            banner_soft="#35e0ff",
            players=_ON_DARK,
            slanted=True,
            glows=True,
        ),
        Look(
            name="cyber",
            ground="#050c10",
            panel="#0b1a21",
            ink="#dcf3f2",
            soft="#86adb0",
            rule="#1a3b45",
            accent="#c8ff3d",
            second="#2fe6d2",
            sky=("#02070a", "#07333b"),
            banner_ink="#f2ffd6",
            banner_soft="#2fe6d2",
            players=_ON_DARK,
            glows=True,
        ),
        Look(
            name="horses",
            ground="#faf6ea",
            panel="#fffdf7",
            ink="#20291f",
            soft="#5f6a58",
            rule="#dcd5bb",
            accent="#17603a",
            second="#a33058",
            sky=("#9fd3ee", "#fdf3d8"),
            banner_ink="#123d28",
            banner_soft="#8d2449",
            players=ON_PAPER,
            serif=True,
        ),
        Look(
            name="patrons",
            ground="#f3e8cf",
            panel="#fbf4e1",
            ink="#2c1f14",
            soft="#6f5a40",
            rule="#d3bd8e",
            accent="#8c1c24",
            second="#22407c",
            sky=("#141f45", "#5d3558"),
            banner_ink="#fbeec4",
            banner_soft="#e3b94e",
            players=ON_PAPER,
            serif=True,
        ),
        Look(
            name="plain",
            ground="#f6f6f3",
            panel="#ffffff",
            ink="#1d2127",
            soft="#5c6470",
            rule="#d9dbde",
            accent="#b3261e",
            second="#1d5fa8",
            sky=("#1d2127", "#2f3742"),
            banner_ink="#ffffff",
            banner_soft="#ffc9a8",
            players=ON_PAPER,
        ),
    )
}


@cache
def on_any_ground(colour: str) -> str:
    """The same hue, at the one brightness that stands out from black and from white alike."""
    hue, _, saturation = rgb_to_hls(*(it / 255 for it in bytes.fromhex(colour[1:])))
    shades = (hls_to_rgb(hue, step / 100, saturation) for step in range(101))
    rgb = next(
        r for r in shades if 0.21 * r[0] ** 2.2 + 0.72 * r[1] ** 2.2 + 0.07 * r[2] ** 2.2 > 0.2
    )
    return f"#{bytes(round(it * 255) for it in rgb).hex()}"


def mixed(colour: str, other: str, share: float) -> str:
    """With this `share` of the other in it. Old phones cannot mix colours themselves."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return f"#{bytes(round(own + (it - own) * share) for own, it in pairs).hex()}"

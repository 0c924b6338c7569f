"""What a ledger's file is called."""

import re
from pathlib import Path

from ledger.language.text import fold

SUFFIX = ".rivercity"


def path_for(title: str) -> Path:
    """Where a campaign of this title is kept, unless the table says otherwise."""
    slug = "-".join(re.findall(r"\w+", fold(title)))[:50] or "campaign"
    return Path(slug + SUFFIX)

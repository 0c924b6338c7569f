"""Which of Stride's refusals may only echo an earlier failed line."""

from ledger.games.table.echoes import Echoes

ECHOES = Echoes(
    out_of_turn={"no-turn", "preseason", "second-card"},
    knock_on={
        "check-failed",
        "impossible-total",
        "injured",
        "no-bond",
        "no-setting",
        "not-qualified",
        "strangers",
        "which-stat",
    },
    spreading={"check-failed"},
    leading_verbs={"card"},
    following={"nothing-to-attend"},
    no_pack={"no-setting"},
)

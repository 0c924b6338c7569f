"""Small campaigns whose names are hard on a format."""

NAMES = ["<script>", "@everyone", "{{ 7*7 }}", "[/bold]", "=SUM(A1)"]
LONG_NAMES = [f"{'W' * 38}{letter}" for letter in "ABCDEFGHIJ"] + ["Ōtomo Ωμέγα", "Zoë Жукова"]


def street(title, names):
    return "\n".join(
        [
            f"game street {title}",
            "define mod <b>Tires: handling +1, value $150",
            "define card <i>Hairpin: handling handling, mod <b>Tires",
            "define vehicle <u>Coupe: speed 4, power 6, handling 6, durability 3, price $900",
            *(f"driver {name}: skill 3, cash $500, car <u>Coupe" for name in names),
            f"session {title}",
            "turn",
            f"race {', '.join(names)}",
            "course " + ", ".join(["<i>Hairpin"] * len(names)),
            "start 1" + " 2" * (len(names) - 1),
            *["leg 11" + " 33" * (len(names) - 1)] * len(names),
            "prize <b>Tires",
            "note </style><script>alert(1)</script> @here <@123>",
            "end",
        ]
    )


def stride(title, names):
    return "\n".join(
        [
            f"game stride {title}",
            "pack horses",
            *(f"racer {name}: speed 4, stamina 3, power 3, tactics 2" for name in names),
            *(
                line
                for _ in range(5)
                for line in ["turn", *(f"{it}: train speed 3 3" for it in names)]
            ),
            "turn",
            "card 8H",
            *(f"{name}: race 1 1 1 {seat % 8 + 1}" for seat, name in enumerate(names)),
            "note </style><script>alert(1)</script> @here <@123>",
        ]
    )


AWKWARD = {it.__name__: it("</title><script> @everyone", NAMES) for it in (street, stride)}
LONG = stride("M" * 60, LONG_NAMES)

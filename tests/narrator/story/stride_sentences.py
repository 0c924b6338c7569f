"""For each pattern: some notes, the words that they give, and a change that must give none."""

from tests.narrator.story.scripts import date, stride

WIN, LOSE = "race 1 1 1 1", "race 8 8 8 8"
# Dates of the Cyber Athletes' calendar.
FIRST_QUALIFIER, QUALIFIER = 4, 12
STABLES = (
    "\n".join(
        f"racer {it}: speed 4, stamina 3, power 3, tactics 2, house Oak"
        for it in ("Cy", "Di", "Ed")
    )
    + "\nracer Flo: speed 4, stamina 3, power 3, tactics 2, house Elm"
)


def idle(dates):
    return [date(Ann="rest", Bo="rest")] * dates


def cyber(*parts):
    return stride(*parts).replace("pack horses", "pack cyber-athletes")


CASES = {
    "field": (
        stride(date(Ann=WIN, Bo="rest")),
        "The Howells Sprint, in early January, pays 1 VP, and needs a score of 7. Speed and "
        "Power count double.",
        (WIN, "rest"),
    ),
    "result": (
        stride(date(Ann=WIN, Bo="race 2 2 2 2")),
        "Ann wins the Howells Sprint / Ann beat Bo 13–7 in the Howells Sprint.",
        ("\nBo: race 2 2 2 2", ""),
    ),
    "pay": (
        stride(*idle(12), *[date(Ann=WIN, Bo="rest")] * 4),
        "That paid 7 VP for the race, and 5 for the Summer Series.",
        (f"{WIN}\nBo: rest\nturn", f"{LOSE}\nBo: rest\nturn"),
    ),
    "big-win": (
        stride(*idle(4), date(Ann=WIN, Bo="rest")),
        "Ann takes the Williams Trophy and its 3 VP",
        (WIN, LOSE),
    ),
    "dead-heat": (
        stride(date(Ann=WIN, Bo=WIN)),
        "Ann and Bo dead-heat in the Howells Sprint",
        (f"Bo: {WIN}", "Bo: race 1 2 1 1"),
    ),
    "by-a-nose": (
        stride(date(Ann=WIN, Bo="race 1 2 1 1")),
        "Ann takes the Howells Sprint from Bo by one point",
        ("1 2 1 1", "2 1 1 1"),
    ),
    "exactly-the-bar": (
        stride(date(Ann="race 1 2 8 8", Bo=LOSE)),
        "Ann needs 7 in the Howells Sprint, and scores exactly that / One point fewer, and "
        "nobody would have won.",
        ("1 2 8 8", "1 1 8 8"),
    ),
    "unclaimed": (
        stride(date(Ann="race 1 8 8 8", Bo=LOSE)),
        "Ann misses the Howells Sprint by one point / Three of Ann's four dice had come up 8.",
        ("1 8 8 8", "1 2 8 8"),
    ),
    "upset": (
        stride(date(Ann=WIN, Bo="rest")),
        "Ann beats the odds in the Howells Sprint / On paper, Ann wins that race about one "
        "time in eleven.",
        ("turn\ncard", "Ann: adjust speed +4 because of a bet\nturn\ncard"),
    ),
    "flop": (
        stride("Ann: adjust speed +5 because of a bet", date(Ann=LOSE, Bo="rest")),
        "Ann has the Howells Sprint to herself, and scores 2 / On paper, Ann wins that race "
        "about seven times in ten. The dice came up 8, 8, 8 and 8.",
        ("race 8 8", "race 6 8"),
    ),
    "best-that-lost": (
        stride(*[date(Ann=LOSE, Bo="rest")] * 3, date(Ann="race 1 2 1 1", Bo=WIN)),
        "Ann runs a season's best of 11, and loses / Ann's 11 was a personal best in four "
        "starts, and it lost.",
        ("1 2 1 1", "3 3 3 3"),
    ),
    "one-die": (
        stride(date(Ann="race 1 2 8 8", Bo="rest")),
        "Ann wins the Howells Sprint on one die / One die, a 1 against Speed 4 and counted "
        "double, scored 6 of Ann's 7.",
        ("1 2 8 8", "1 1 1 8"),
    ),
    "owed-to": (
        stride(date("KH", Ann="attend", Bo="rest"), date(Ann="race 2 8 8 8", Bo="rest")),
        "Ann owes the Stent Plate to Super Idol's lesson / One turn before, Ann had gained 2 "
        "Speed from Super Idol's lesson. Without it, the same dice score 4, which does not win.",
        ("2 8 8 8", "1 1 1 1"),
    ),
    "pet-stat": (
        stride(*[date(Ann="train speed 3 3", Bo="rest")] * 4, *idle(1), date(Ann=LOSE, Bo="rest")),
        "Ann trains Speed four times, and rolls an 8 for it / Ann had trained Speed four times,"
        " and it counted double here. The Speed die came up 8, and scored nothing.",
        (LOSE, "race 7 8 8 8"),
    ),
    "series": (
        stride(*idle(12), *[date(Ann=WIN, Bo="rest")] * 2),
        "Ann has two legs of the Summer Series / That made two wins in the Summer Series, "
        "with 5 bonus VP in reach.",
        (f"{WIN}\nBo: rest\nturn", f"{LOSE}\nBo: rest\nturn"),
    ),
    "series-dropped": (
        stride(*idle(12), *[date(Ann=WIN, Bo="rest")] * 2, date(Ann="train power 3 3", Bo="rest")),
        "Ann walks away from the Summer Series to train Power / Ann had a win in the Correos "
        "Cup and the Parker Plate, and the Summer Series had 5 bonus VP on offer. / On the day "
        "of the Sami Purse, the next leg, Ann trained Power instead.",
        ("train power 3 3", WIN),
    ),
    "qualified": (
        cyber(*idle(QUALIFIER), date(Ann=WIN, Bo="rest")),
        "Ann takes the last place in the Neon Dawn Invitational / The win also qualified Ann, "
        "at the last chance, for the Neon Dawn Invitational, which pays 7 VP.",
        (WIN, LOSE),
    ),
    "next-final": (
        cyber(*idle(FIRST_QUALIFIER), date(Ann=WIN, Bo="rest")),
        "Only winners of a qualifier may enter the Neon Dawn Invitational. Ann is in, and Bo is"
        " not yet.",
        (WIN, LOSE),
    ),
    "settled": (
        stride("Ann: adjust vp +12 because of a bet", *idle(23)),
        "Ann can no longer be caught / After early November, with three races left, nobody "
        "could catch Ann.",
        ("vp +12", "vp +2"),
    ),
    "decider": (
        stride(date(Ann=WIN, Bo=LOSE), "end"),
        "Ann is Champion, and one race decided it / That was the season. Change that one result"
        " to a win for Bo, and Bo is Champion.",
        ("end", "Ann: adjust vp +2 because of a bet\nend"),
    ),
    "champion": (
        stride(*idle(7), date(Ann=WIN, Bo=LOSE), "end"),
        "Ann is Champion / Ann is Champion on 7 VP, seven clear of Bo, with one win from one "
        "start.",
        ("\nend", ""),
    ),
    "still-to-run": (
        stride(*idle(17), date(Ann=WIN, Bo="rest")),
        "Six races worth 16 VP remain, and anyone can still be Champion.",
        (WIN, LOSE),
    ),
    "injury": (
        stride(
            *idle(3),
            "Ann: adjust exhaustion +6 because of a bet",
            date(Ann="train power 1 1", Bo="rest"),
        ),
        "Ann is injured on the eve of the Williams Trophy / Ann trained Power with Exhaustion"
        " at 6, which goes wrong about one time in four. / She rolled double 1s. Injured, "
        "with the Williams Trophy and its 3 VP next on the calendar.",
        ("power 1 1", "power 3 3"),
    ),
    "contest": (
        stride(date("8D", Ann="attend 1", Bo="rest")),
        "Ann enters a contest that she cannot win / The Caber Toss takes a score of 4. With "
        "Power 3, the best Ann could possibly score was 2. She got it. / An outsider, Mad Jack,"
        " took the prize.",
        ("attend 1", "rest"),
    ),
    "no-takers": (
        stride(*idle(7), date(Ann="train power 3 3", Bo="rest")),
        "7 VP on offer, and nobody enters / The Wells Trophy pays 7 VP, and not one racer "
        "turned up for it.",
        ("train power 3 3", LOSE),
    ),
    "outing": (
        stride(date("3H", Ann="attend 1", Bo="attend 4")),
        "Ann and Bo go to the Mystery Snacks / Ann and Bo turned out for the Mystery Snacks, "
        "and gained 2 Stamina each. / Ann rolled a 1, which adds 1 Exhaustion.",
        ("attend 1\nBo: attend 4", "rest\nBo: rest"),
    ),
    "training": (
        stride(
            *[date(Ann="train power 3 3", Bo="rest")] * 2, date(Ann="train speed 2 3", Bo="rest")
        ),
        "Ann trains three times, and gains nothing / Ann trained three times, and gained "
        "nothing at all.",
        ("train speed 2 3", "rest"),
    ),
    "bond": (
        stride(date(Ann=LOSE, Bo=LOSE), "bond Ann, Bo\nBo: sees Ann as a menace"),
        "Bo sees Ann as “a menace” / Bo sees Ann as “a menace”.",
        ("\nBo: sees Ann as a menace", ""),
    ),
}

"""For each pattern: some notes, the words that they give, and a change that must give none."""

from tests.narrator.story.scripts import race, run, street

JUNKER = "driver Di: pronouns she/her, skill 4, cash $900, car Junker"
PARTS = "\n".join(
    [
        "define mod Turbo: speed +2, value $80\ndefine mod Rust: speed -1, value $0",
        "define card Strip: speed, mod Fog Lamps, mod Turbo, mod Rust",
        *(race("Bo", "Cy").replace("Fog Lamps", it) for it in ("Turbo", "Rust")),
    ]
)


CASES = {
    "anything-but": (
        street(run("4 4", "2 4", "8 5"), car="Kit Car"),
        "Ann needs anything but an 8, and rolls an 8 / It came down to Ann's last die. Bo had"
        " finished on 3. Ann already had 4, and needed anything but an 8. / She rolled an 8. "
        "Wrecked, and Bo won.",
        ("leg 2 4", "leg 4 2"),
    ),
    "nobody-finishes": (
        street(run("4 4", "8 3", "8"), car="Kit Car"),
        "Two cars start, and none of them finishes / Ann wrecked on leg one (Strip). That "
        "left Bo needing only to finish. / Bo wrecked on the last leg (Strip). Nobody won.",
        ("3\nleg 8", "3\nleg 7"),
    ),
    "wreck": (
        street(run("1 4", "8r8 3", "5"), car="Kit Car"),
        "Ann rerolls an 8 into another 8 / Ann went into leg one (Strip) 3–0 up on Bo. / She "
        "rolled an 8, spent one point of Skill rerolling it, and got another 8. Wrecked.",
        ("8r8 3\nleg 5", "8r7 3\nleg 5 4"),
    ),
    "saved": (
        street(run("4 4", "5 3", "8r1 5"), car="Kit Car"),
        "Ann rerolls out of a wreck, and wins / Ann reached the last leg (Strip) 3–1 down to "
        "Bo, and rolled an 8 with one point of Durability left. Left to stand, that is a wreck."
        " / She spent one point of Skill, rolled again, and got a 1.",
        ("8r1", "7r1"),
    ),
    "roll-off": (
        street(run("4 4", "3 3", "3 3", "tiebreak 5 6", "tiebreak 1 6")),
        "Ann beats Bo at the second tiebreak / At the finish, Ann and Bo were level: 6–6. The "
        "first tiebreak settled nothing. / In the second, Bo rolled a 6 and Ann a 1. That gave "
        "it to Ann.",
        ("leg 3 3\ntiebreak 5 6\ntiebreak 1 6", "leg 3 4"),
    ),
    "steal": (
        street(run("4 4", "6 3", "1 5")),
        "Ann steals it from Bo on the last leg / Bo went into the last leg (Strip) 3–0 up on "
        "Ann, and added one. Ann needed 5, and exactly one roll in 8 does that. / She rolled "
        "a 1. 5–4.",
        ("leg 6 3", "leg 3 3"),
    ),
    "comeback": (
        street(run("4 1", "5 4", "1 6", "1 6", "6 6")),
        "Ann comes from 5–1 down to beat Bo / After one leg, Ann was 5–1 down to Bo. / She "
        "went past on leg two (Strip) and won 11–5.",
        ("start 4 1\nleg 5 4", "start 4 4\nleg 5 4"),
    ),
    "held-on": (
        street(run("4 4", "1 5", "6 3")),
        "Ann holds off Bo by one point / Ann led Bo 5–1 going into the last leg (Strip), and "
        "added nothing. To win there, Bo needed 5. / He scored 3. Ann won 5–4.",
        ("leg 6 3", "leg 6 5"),
    ),
    "scoreless": (
        street(run("4 4", "6 7", "7 6", "6 6", "1 6")),
        "Eight dice, and nobody scores / After the start and three legs, eight dice in all, "
        "the score was 0–0.",
        ("leg 7 6", "leg 5 6"),
    ),
    "rout": (
        street(run("4 4", "1 6", "1 5")),
        "Ann beats Bo by nine / Ann scored 5 on leg one (Strip) alone. Bo managed 1 in the "
        "entire race.",
        ("leg 1 5", "leg 3 5"),
    ),
    "result": (
        street(run("4 4", "2 4", "2 4")),
        "Ann beats Bo, 8–4 / Ann beat Bo 8–4.",
        ("\nleg 2 4\nleg 2 4", "\nleg 2 4"),
    ),
    "dropped-out": (
        street(run("4 4", "2 4", "Bo: forfeit", "2")),
        "Bo had pulled out.",
        ("Bo: forfeit\nleg 2", "leg 2 4"),
    ),
    "field": (
        street(race("Ann", "Bo")),
        "Two legs for Ann and Bo, in a Coupe each.",
        ("\nleg 1 4\nprize Fog Lamps", ""),
    ),
    "bets": (
        street(race("Ann", "Bo", wager="wager $50 each")),
        "Ann and Bo put up $50 each.",
        ("wager $50 each", ""),
    ),
    "pot": (
        street(race("Ann", "Bo", "Cy", wager="Bo: wager $50\nBo: wager job Clerk\nCy: wager $20")),
        "Ann took the Clerk job and $50 from Bo, and $20 from Cy.",
        ("Bo: wager $50\nBo: wager job Clerk\nCy:", "Ann:"),
    ),
    "vital-stake": (
        street(race("Ann", "Bo", wager="Bo: wager car Coupe")),
        "Bo bets his only car, and loses it / Bo staked the Coupe, his only car. / That left "
        "Bo on foot.",
        ("car Coupe\nstart", "$50\nstart"),
    ),
    "big-bet": (
        street(race("Ann", "Bo", wager="Bo: wager $850")),
        "Bo bets $850 against nothing, and loses / Bo bet $850 against nothing. / That left "
        "Bo with $50.",
        ("Bo: wager $850", "wager $400 each"),
    ),
    "borrowed": (
        street(
            "turn\nCy: trade car Coupe to Bo for $1",
            race("Ann", "Bo in Coupe 2", wager="Bo: wager car Coupe 2"),
        ),
        "Bo bets the car he got from Cy / Bo staked the Coupe 2, which had come from Cy for $1.",
        ("wager car Coupe 2", "wager car Coupe"),
    ),
    "won-back": (
        street(
            JUNKER,
            "turn\nDi: tune buy Coupe",
            race("Ann", "Di in Coupe", wager="Di: wager car Junker"),
            race("Di in Coupe", "Ann in Coupe", wager="Ann: wager car Junker"),
        ),
        "Di wins the Junker back from Ann / In turn 2, Ann won the Junker from Di.",
        ("Ann: wager car Junker", "Ann: wager car Coupe"),
    ),
    "short-owned": (
        street(race("Ann", "Bo"), race("Bo", "Ann", wager="Ann: wager mod Fog Lamps")),
        "Ann owns the Fog Lamps for one turn / Ann had owned the Fog Lamps for one turn.",
        ("prize Fog Lamps\nturn", "prize Fog Lamps\nturn\nturn\nturn\nturn"),
    ),
    "skipped-repair": (
        street(run("4 4", "8 4", "8 4"), run("4 4", "8 4", "4")),
        "Ann skips a $10 repair, and wrecks / Ann had $900, a car one knock from a wreck, and "
        "the option of a $10 repair, and raced.",
        ("start 4 4\nleg 8 4\nleg 4", "start 4 4\nleg 7 4\nleg 4 3"),
    ),
    "reroll": (
        street(run("4 4", "2r7 4", "4 4")),
        "Ann rerolls away a win / Ann had rerolled a 2 into a 7. Leave that die alone, and "
        "Ann wins 6–4.",
        ("2r7", "5r7"),
    ),
    "own-part": (
        street(
            PARTS,
            "turn\nBo: trade mod Turbo to Ann for $5\nAnn: tune install Turbo on Coupe",
            run("4 4", "5 4", "5 4"),
        ),
        "Ann beats Bo with Bo's own old Turbo / Ann was running the Turbo, got in a deal from"
        " Bo in turn 3. Without that part, the same dice put Bo ahead, 4–2.",
        ("\nAnn: tune install Turbo on Coupe", ""),
    ),
    "dead-weight": (
        street(PARTS, "turn\nBo: tune install Rust on Coupe", run("4 4", "4 3", "4 4")),
        "Bo loses a race to the Rust / Bo may blame the Rust: without that, the same dice put "
        "him ahead, 5–4.",
        ("leg 4 3", "leg 3 4"),
    ),
    "wrecked-again": (
        street(
            run("4 4", "8 4", "4"), "turn\nAnn: repair", run("4 4", "4 4", "8 4"), car="Kit Car"
        ),
        "Ann wrecks on the Strip again / Ann's previous wreck, in turn 1, was also on the "
        "Strip. Two wrecks earn the title Cursed.",
        ("leg 4 4\nleg 8 4", "leg 4 4\nleg 7 4"),
    ),
    "deal": (
        street(race("Ann", "Bo"), "Ann: trade mod Fog Lamps to Bo for $20"),
        "Ann sells Bo the Fog Lamps for $20 / Ann sold Bo the Fog Lamps for $20. The shop "
        "pays $80.",
        ("trade mod Fog Lamps to Bo for $20", "sell mod Fog Lamps"),
    ),
    "shop": (
        street("turn\nAnn: tune buy Main Battle Tank"),
        "Ann buys a Main Battle Tank / Ann bought a Main Battle Tank, for $100. / There is a "
        "title for that: Rhino Enthusiast.",
        ("tune buy Main Battle Tank", "work"),
    ),
    "day-job": (
        street(*["turn\nCy: work"] * 3),
        "Cy never races, and is the richest driver in town / Cy did not race, and put in three "
        "shifts as a Clerk for $750. Cy is the richest driver in town, on $1,650.",
        ("Cy: work\nturn\nCy: work\nturn", "turn"),
    ),
    "legend": (
        street(race("Ann", "Bo"), "Cy: work\nend"),
        "Cy is the Legend, and the money decides it / When the racing stopped, Ann had 3 [R] "
        "and Cy had 0. Then came Moneybags: 5 [R] to Cy, for $1,150, which was $250 more than "
        "Ann had. / Cy is the Legend on 5 [R], two clear of Ann, without winning a race.",
        ("\nend", ""),
    ),
    "decider": (
        street(race("Ann", "Bo"), "end"),
        "Bo loses the race that would have won the title / Change that one result to a win for "
        "Bo, stakes and all, and Bo is the Legend.",
        ("\nend", "\nCy: work\nend"),
    ),
    "payment": (
        street("turn\nAnn: work\nAnn: give $200 to Bo\nend"),
        "$200 costs Ann the title / Ann went on to miss Moneybags by $150. Keep the $200 that"
        " went to Bo in turn 1, change nothing else, and Ann takes it, and is the Legend too.",
        ("$200", "$100"),
    ),
    "lead": (
        street(race("Ann", "Bo"), "Cy: work"),
        "Ann leads with nineteen turns to go. But Moneybags pays 5 [R], so if it ended now, "
        "Cy would be the Legend, 5–3.",
        ("\nCy: work", "\nend"),
    ),
    "purses": (
        street("turn\nAnn: give $10 to Bo"),
        "Only $10 separates Bo and Cy for Moneybags.",
        ("$10", "$100"),
    ),
    "first-win": (
        street(race("Ann", "Bo"), race("Ann", "Bo"), race("Bo", "Ann")),
        "Bo wins at the third attempt / For Bo it was a first win, at the third attempt.",
        ("turn\nrace Bo, Ann", "turn\nrace Cy, Ann"),
    ),
    "streak": (
        street(*[race("Ann", "Bo")] * 3, race("Ann", "Cy")),
        "Ann makes it four in a row / Ann had now won her last four races.",
        ("race Ann, Cy", "race Cy, Ann"),
    ),
    "rivalry": (
        street(*[race("Ann", "Bo")] * 5, race("Ann", "Bo", wager="#3")),
        "Ann beats Bo for the sixth time in six / Ann had now met Bo six times, and finished "
        "ahead every time.",
        ("race Ann, Bo\ncourse Strip, Strip\n#3", "race Ann, Cy\ncourse Strip, Strip"),
    ),
    "new-leader": (
        street(race("Ann", "Bo"), "session", race("Bo", "Cy"), race("Bo", "Ann")),
        "Bo takes the lead from Ann / The win put Bo top on [R], ahead of Ann.",
        ("race Bo, Ann", "race Ann, Bo"),
    ),
    "winless": (
        street(race("Ann", "Bo"), race("Cy", "Bo")),
        "Bo races twice and wins nothing / Bo raced twice and won neither.",
        ("race Cy, Bo", "race Bo, Cy"),
    ),
    "defending": (
        street("Ann: career run 1, races 4, wins 3, title Legend", race("Ann", "Bo")),
        "Ann is back to defend the title / Ann came into this run as the defending Legend.",
        ("title Legend", "title Cursed"),
    ),
    "joined": (
        street("turn\nturn\ndriver Di: car Coupe"),
        "Di joins the field / Di joined the game.",
        ("turn\nturn\n", ""),
    ),
    "away": (
        street("turn\nCy: leave"),
        "Cy steps away / Cy left the table.",
        ("Cy: leave", "Cy: leave\nCy: return"),
    ),
    "renamed": (
        street("turn\nsession\nturn\nCy: rename Cyrus"),
        "Cy is now Cyrus / Cy now goes by Cyrus.",
        ("turn\nsession\n", ""),
    ),
    "redemption": (
        street(run("4 4", "8 4", "4"), "turn\nAnn: repair", race("Ann", "Bo"), car="Kit Car"),
        "Ann wrecks the Kit Car, rebuilds it, and wins / Two turns after wrecking the Kit Car, "
        "Ann had it rebuilt and back on the line.",
        (
            "race Ann, Bo\ncourse Strip, Strip\n\nstart 2",
            "race Bo, Ann\ncourse Strip, Strip\nstart 2",
        ),
    ),
    "moneybags-bet": (
        street("turn\nCy: work", race("Ann", "Bo", wager="wager $300 each"), "end"),
        "Bo's $300 buys Ann Moneybags / Bo's $300 decided Moneybags. Without it, the title and "
        "its 5 [R] go to Cy instead of Ann.",
        ("$300", "$200"),
    ),
    "gambler": (
        street(*[race("Ann", "Bo", wager="wager $150 each")] * 2),
        "Bo ends the night $300 down on bets / Bo lost two cash bets and ended the night $300 "
        "down on wagers.",
        ("$150", "$50"),
    ),
    "big-night": (
        street(race("Ann", "Bo"), race("Ann", "Bo"), race("Ann", "Cy")),
        "Ann races three times and wins the lot / Ann won three races out of three and "
        "collected 9 [R]. Nobody else scored at all.",
        ("race Ann, Cy", "race Cy, Ann"),
    ),
    "so-close": (
        street(run("4 4", "3 4", "4 4"), run("4 4", "2 4", "4 4")),
        "Bo loses two races by three points in all / Bo came second 5–4 and 6–4. That is two "
        "races lost by a grand total of three points.",
        ("leg 2 4", "leg 1 5"),
    ),
    "slide": (
        street(race("Ann", "Bo"), "session", *[race("Bo", "Cy"), race("Cy", "Bo")] * 2),
        "Ann goes from first to last / Ann began the night in the lead, did not race, and "
        "watched Bo and Cy go past.",
        ("session", ""),
    ),
    "clincher": (
        street(race("Bo", "Ann"), race("Ann", "Cy"), race("Ann", "Cy"), "end"),
        "Ann wins the race that settles the title / Take away that 3 [R], and Ann finishes "
        "level with Bo.",
        ("\nend", "\nAnn: adjust respect +5 because so\nend"),
    ),
    "last-word": (
        street(*[race("Bo", "Ann")] * 2, *[race("Ann", "Cy")] * 3, "end"),
        "Bo met Ann twice and finished ahead every time, and is entitled to bring this up forever.",
        ("race Bo, Ann", "race Ann, Bo"),
    ),
}

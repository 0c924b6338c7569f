"""The rules in brief, by the topics of `requests.talk`. `{name}` is a switch."""

PRIMER = {
    "selling": "Selling and trading take no action. The shop pays a spare mod's "
    "listed value. A car goes for whatever the table agrees, but a Wrecked one never for cash.",
    "rerolls": "A reroll costs 1 Skill and replaces one d8, as often as Skill "
    "lasts. Only the last face counts. Spent Skill is gone, unless the switch skill-refresh "
    "is race; it is {skill-refresh}.",
    "damage": "Every 8 that stands costs 1 Durability "
    "(skill-damage, for Skill rolls, is {skill-damage}). At 0 the car is Wrecked and out, until "
    "it is repaired.",
    "ties": "The best two cars level after the start or a leg is a dead heat, "
    "worth 1 more [R] (dead-heat is {dead-heat}). Leaders who finish level roll Skill.",
    "skill": "Each loser rolls a d4, and gains 1 Skill if it is above "
    "their Skill. Skill is rolled against at the start, and spent on rerolls.",
    "scenes": "A scene before the start roll adds 1 [R] for each racer in it, which the "
    "winner takes. Type: scene NAME, NAME: WHAT HAPPENS",
    "wagers": "Before the start roll, each driver may stake cash, mods, cars or "
    "a job. Stakes need not match, and the winner takes all. The Stranger takes no wager.",
    "tuning": "Tuning takes the turn: buy a "
    "vehicle, install a mod ($100), remove one ($50) or swap two ($150), as often as cash lasts. "
    "Mods are won in races or traded for.",
    "repairs": "Repair takes the turn and the vehicle's listed cost (repair is {repair}).",
    "rewards": "A race's winner gets 1 [R] for every two legs and 1 for each "
    "of the {race-reward}, and the mod on one of the cards raced.",
    "winning": "After turn {turns}, the most "
    "cash earns Moneybags and 5 [R]. Then the most [R] wins, as Legend.",
    "stranger": "A lone driver runs four legs against the Stranger, who has 3 in "
    "every stat and rolls last.",
    "racing": "The legs must divide by the number "
    "of drivers. Each rolls Skill to start, then a d8 for each of a leg's checks, which scores "
    "the stat less the die, if that is above 0. The highest total wins.",
    "actions": "Each driver has one action a turn: work, tune, repair or "
    "race. All who race in a turn are in the same race.",
}

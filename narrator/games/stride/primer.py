"""The rules in brief, by the topics of `requests.talk`. `{name}` is a switch."""

PRIMER = {
    "bonds": "Two who have trained, raced or been at a festival together may bond. Training "
    "beside a bonded racer adds 1 to the roll (bond-bonus is {bond-bonus}).",
    "exhaustion": "Training and racing add 1 Exhaustion, and Rest clears it. "
    "A training total below a racer's Exhaustion injures them, and their next turn is Rest.",
    "pre-season": "The pre-season is five turns of training, with no cards and no "
    "Exhaustion. The races follow, one a turn.",
    "training": "Training is 2d6 for one stat: 7 to 9 gains 1, and 10 or more gains 2. A card may "
    "close a facility for the turn.",
    "qualifying": "Only the winner of one of its qualifiers may enter an "
    "invitational. `calendar` marks them.",
    "ties": "Racers who share the best score all win, each in full.",
    "rerolls": "Stride has no rerolls.",
    "cards": "One card is drawn for the table each turn. A black one does "
    "nothing. Attending what a red one offers takes the racer's turn.",
    "reach": "Reach is the VP that a racer would have if they won every race still open.",
    "winning": "The best score wins if it can {threshold} the "
    "threshold: 6 in a G3, for 1 VP; 8 in a G2, for 3; 10 in a G1, for 7. The most VP is Champion.",
    "racing": "A race is a d8 for each stat, "
    "scoring the stat less the die. Two count double: Speed and Power in a sprint, Speed and "
    "Tactics in a mile, Power and Stamina in a medium, Stamina and Tactics in a long.",
}

"""Races to ask the odds of, and those odds worked out by other means."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from ledger.games.street.odds.cars import Runner

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
FACES = range(1, 9)


def notes(cars, legs, damage="on"):
    """Each car is (Speed, Durability, Skill), and each leg one Speed check."""
    lines = ["game street Odds", f"rule skill-damage {damage}"]
    for name, (speed, durability, skill) in zip(NAMES, cars, strict=False):
        figures = f"speed {speed}, power 1, handling 1, durability {durability}"
        lines += [
            f"define vehicle Car of {name}: {figures}",
            f"driver {name}: skill {skill}, car Car of {name}",
        ]
    lines += [
        "turn",
        f"race {', '.join(NAMES[: len(cars)])}",
        "course " + ", ".join(["speed"] * legs),
    ]
    return "\n".join(lines)


def run(table, random):
    while race := table.state.open_race:
        table.play(f"{race.next_round} {' '.join(str(random.choice(FACES)) for _ in race.rolling)}")
    return table.view.races[-1]


def on_top(scores):
    return tuple(car for car, score in scores.items() if score == max(scores.values()))


def enumerated(skills, hurts):
    """The rules written out again, face by face, sharing nothing with the code under test."""

    @cache
    def throws(level):
        """Faces that fail alike are counted together, unless the die itself can decide."""
        by_die = any(skills[car] <= 1 for car in level)
        dice = [
            Counter(f if by_die or f == 8 or f < skills[car] else 7 for f in FACES) for car in level
        ]
        return [
            (
                faces,
                prod(die[face] for die, face in zip(dice, faces, strict=True)) / 8 ** len(level),
            )
            for faces in product(*dice)
        ]

    @cache
    def finish(totals, left, level=()):
        level = level or on_top({car: it for car, it in enumerate(totals) if left[car]})
        if len(level) < 2:
            return dict.fromkeys(level, 1)
        outcomes = Counter()
        for faces, chance in throws(level):
            rolled = dict(zip(level, faces, strict=True))
            after = tuple(it - (hurts and rolled.get(car) == 8) for car, it in enumerate(left))
            rest = [car for car in level if after[car]]
            by_die = all(skills[car] <= 1 for car in rest)
            results = {c: -rolled[c] if by_die else max(skills[c] - rolled[c], 0) for c in rest}
            outcomes[after, on_top(results)] += chance
        again, wins = outcomes.pop((left, level), 0), Counter()
        for outcome, chance in outcomes.items():
            for car, share in finish(totals, *outcome).items():
                wins[car] += chance * share / (1 - again)
        return wins

    return finish


def by_enumeration(state):
    race, hurts = state.race, state.rule("skill-damage") == "on"
    players, ends = list(race.entrants), []
    skills = [state.race_stat(it, "skill") for it in players]
    for player, skill in zip(players, skills, strict=True):
        dice = [(skill, hurts)] * (race.phase == "setup")
        dice += [(state.race_stat(player, "speed"), True)] * (len(race.course) - race.legs_run)
        entrant, end = race.entrants[player], Counter()
        for faces in product(FACES, repeat=len(dice)):
            total, left = entrant.total, 0 if entrant.out else state.race_durability(player)
            for (stat, damages), face in zip(dice, faces, strict=True):
                total, left = total + max(stat - face, 0), left - (damages and face == 8)
            end[(total, left) if left > 0 else (0, 0)] += 8 ** -len(dice)
        ends.append(end)
    finish, wins = enumerated(skills, hurts), dict.fromkeys(players, 0)
    level = tuple(map(players.index, race.level)) if race.phase == "tiebreak" else ()
    for outcome in product(*(end.items() for end in ends)):
        totals, left = zip(*(key for key, _ in outcome), strict=True)
        ranks = tuple(sorted(set(totals)).index(it) for it in totals)
        for car, share in finish(ranks, left, level).items():
            wins[players[car]] += share * prod(chance for _, chance in outcome)
    return wins, {
        player: end[0, 0] * (race.entrants[player].out != "forfeit")
        for player, end in zip(players, ends, strict=True)
    }


@cache
def level_field(rolling, beaten=()):
    """The wins of each Skill among level cars, each (Skill, Durability). Like cars count as one."""
    if len(rolling) < 2:
        return {skill: 1 for skill, _ in rolling}
    # The best result so far, the cars that made it, and the other cars that are still running.
    throws = {(-1, (), ()): 1}
    assert min(rolling)[0] > 1, "the lowest die is not covered"
    for skill, left in rolling:
        faces = Counter((max(skill - face, 0), left - (face == 8)) for face in FACES)
        throws, before = Counter(), throws
        for ((top, best, others), chance), ((result, after), ways) in product(
            before.items(), faces.items()
        ):
            car = ((skill, after),)
            if not after:
                throw = top, best, others
            elif result == top:
                throw = top, tuple(sorted(best + car)), others
            elif result > top:
                throw = result, car, tuple(sorted(others + best))
            else:
                throw = top, best, tuple(sorted(others + car))
            throws[throw] += chance * ways / 8
    again, wins = sum(it for (_, best, _), it in throws.items() if best == rolling), Counter()
    for (_, best, others), chance in throws.items():
        if best != rolling:
            onward = (best, tuple(sorted(beaten + others))) if best else (beaten,)
            for skill, share in level_field(*onward).items():
                wins[skill] += chance * share / (1 - again)
    return wins


SKILLS = [[2, 3, 4], [0, 1, 2, 3], [1], [2], [3], [0, 0, 0, 2], [1, 2, 9, 10, 12], range(13)]
DURABILITIES = [[1], [1, 2], [3], [2, 3, 4, 5], [5, 6, 7, 8], [1, 3, 8, 20, 99], [10, 15, 20, 30]]


def awkward_field(random, size, dice):
    """Generated cars that are prone to ties, and those of them in a tiebreak that is under way."""
    skills, durabilities = random.choice(SKILLS), random.choice(DURABILITIES)
    stats = random.choice([[1, 2], [2, 3], [5], [4, 5, 6, 7], range(2, 10)])
    totals = random.choice([[0], [0, 1, 1, 2, 2, 2]])
    cars = {}
    for name in NAMES[:size]:
        own = random.choices(stats, k=3)
        cars[name] = Runner(
            random.choice(totals),
            random.choice(durabilities) + dice // 12,
            random.choice(skills),
            tuple((own[it % 3], True) for it in range(dice)),
        )
    level = on_top({name: it.total for name, it in cars.items()})
    if dice or len(level) < 2 or random.random() < 0.5:
        return cars, []
    return cars, random.sample(level, random.randint(2, len(level)))

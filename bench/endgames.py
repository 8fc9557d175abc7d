#!/usr/bin/env python3
"""Measures the time of `star shortest` on endgames from seeded games."""

import argparse
import json
import random
import statistics
import subprocess
from dataclasses import dataclass

from processes import BUILD, measure

Cell = tuple[int, int]
WAYS = [(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)]
SEATINGS = ["AD", "AD", "ACE", "ABDE", "ABCDE", "ABCDEF"]
# A player gains by lowering each man's distance to this power, so a low one leaves stragglers behind.
POWERS = [1, 1.2, 1.5, 2]


@dataclass
class Star:
    names: dict[Cell, str]
    goals: dict[str, list[Cell]]  # From the tip outwards.
    bases: dict[str, list[Cell]]


@dataclass
class Endgame:
    position: str
    seat: str
    players: int
    steps_out: list[int]  # From the goal, for each man outside it.


def read_star(program: str) -> Star:
    cells = json.loads(subprocess.check_output([program, "star", "board", "--json"]))["cells"]
    numbered = sorted((cell for cell in cells if cell["seat"]), key=lambda cell: int(cell["number"]))
    bases = {seat: [(cell["row"], cell["column"]) for cell in numbered if cell["seat"] == seat] for seat in "ABCDEF"}
    return Star({(cell["row"], cell["column"]): cell["name"] for cell in cells},
                {seat: bases[other] for seat, other in zip("ABCDEF", "DEFABC")}, bases)


def distance(one: Cell, other: Cell) -> int:
    rows, columns = abs(one[0] - other[0]), abs(one[1] - other[1])
    return rows + max(0, columns - rows) // 2


def destinations(star: Star, men: dict[Cell, str], origin: Cell) -> list[Cell]:
    chain = [origin]
    for row, column in chain:
        for down, across in WAYS:
            to = (row + 2 * down, column + 2 * across)
            if (row + down, column + across) in men and to in star.names and to not in men and to not in chain:
                chain.append(to)
    steps = [(origin[0] + down, origin[1] + across) for down, across in WAYS]
    return chain[1:] + [to for to in steps if to in star.names and to not in men]


def position_text(star: Star, men: dict[Cell, str]) -> str:
    return ";".join(f"{seat}:" + ",".join(star.names[cell] for cell in sorted(men) if men[cell] == seat)
                    for seat in sorted(set(men.values())))


def opponents_move(options: argparse.Namespace, star: Star, men: dict[Cell, str], seat: str, seed: int) -> list[Cell]:
    level = options.levels[seed // len(SEATINGS) % len(options.levels)]
    answer = subprocess.check_output([options.program, "star", "best", "--position", position_text(star, men),
                                      "--to-move", seat, "--level", str(level), "--seed", str(seed),
                                      "--threads", "1", "--json"])
    cells = {name: cell for cell, name in star.names.items()}
    return [cells[name] for name in json.loads(answer)["move"].split("-")]


def play(options: argparse.Namespace, star: Star, seed: int) -> Endgame | None:
    """Stops when the player to move has at most four men out, and no rival in its goal."""
    generator = random.Random(seed)
    seats = SEATINGS[seed % len(SEATINGS)]
    power = POWERS[seed // len(SEATINGS) % len(POWERS)]
    men = {cell: seat for seat in seats for cell in star.bases[seat]}
    for seat in seats * 200:
        goal = star.goals[seat]
        army = [cell for cell in men if men[cell] == seat]
        outside = [cell for cell in army if cell not in goal]
        if 0 < len(outside) <= 4 and all(men.get(cell, seat) == seat for cell in goal):
            steps = [min(distance(man, cell) for cell in goal) for man in outside]
            return Endgame(position_text(star, men), seat, len(seats), sorted(steps))
        gains = {(man, to): (distance(man, goal[0]) ** power - distance(to, goal[0]) ** power)
                 * generator.uniform(1, 1.3) + generator.uniform(0, 0.3)
                 for man in army for to in destinations(star, men, man)}
        if not outside or not gains:
            break
        greediest = max(gains, key=gains.__getitem__)
        move = opponents_move(options, star, men, seat, seed) if options.levels else list(greediest)
        men[move[-1]] = men.pop(move[0])
    return None


def time_endgames(options: argparse.Namespace, endgames: list[Endgame], rivals: str) -> None:
    seconds = []
    for endgame in endgames:
        sample = measure([options.program, "star", "shortest", "--position", endgame.position, "--json",
                          "--to-move", endgame.seat, "--winner", endgame.seat, "--rivals", rivals,
                          "--threads", str(options.threads), "--time-limit", str(options.time_limit),
                          *options.rules.split()], exits=(0, 1, 3))
        result = json.loads(sample.output)
        is_proved = result["optimal"] or result["status"] == "impossible"
        seconds.append(sample.seconds if is_proved else float("inf"))
        if seconds[-1] > 1:
            print(f"  {endgame.players} players, steps out {endgame.steps_out}: {result['lower_bound']} to "
                  f"{result.get('length')} moves in {sample.seconds:.1f} s", flush=True)
    counts = ", ".join(f"{sum(it <= limit for it in seconds)} within {limit} s" for limit in [0.1, 1, 2])
    print(f"--rivals {rivals}: of {len(seconds)}, proved {counts}; "
          f"median {statistics.median(seconds):.3f} s, slowest {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(BUILD / "pegstar"))
    parser.add_argument("--games", type=int, default=48)
    parser.add_argument("--seed", type=int, default=1000, help="that of the first game")
    parser.add_argument("--levels", type=int, nargs="+", help="of the players; without any they are greedy")
    parser.add_argument("--rivals", nargs="+", default=["still", "help"])
    parser.add_argument("--rules", default="", help="more options, such as --rules='--hops long'")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=10)
    options = parser.parse_args()
    star = read_star(options.program)
    played = (play(options, star, options.seed + number) for number in range(options.games))
    endgames = [endgame for endgame in played if endgame]
    print(f"{len(endgames)} endgames, {sum(it.steps_out[-1] >= 8 for it in endgames)} with a man 8 or more steps out")
    for rivals in options.rivals:
        time_endgames(options, endgames, rivals)


if __name__ == "__main__":
    main()

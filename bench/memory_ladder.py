#!/usr/bin/env python3
"""Shows how much longer a census takes in half the memory, from plenty down to the least that gives an answer."""

import argparse
import json
import random
import shlex
import sys
import tempfile
from dataclasses import dataclass

from processes import BUILD, measure

Hole = tuple[int, int]
COUNTS = ["reachable", "winning", "solutions", "games"]
WAYS = {"square": [(0, 1), (1, 0)], "triangular": [(0, 1), (1, 0), (1, 1)]}
RUNGS_A_HALVING = 2
AMPLE_MEGABYTES = 4096
LEAST_MEGABYTES = 1
LONGEST_RUN = 3600
MOST_SLOWDOWN = 3
RETRIES = 2
# Shorter runs are mostly the start of the process.
LEAST_SECONDS = 0.02


def random_board(generator: random.Random) -> tuple[str, set[Hole]]:
    """A triangle, or a rectangle with squares cut from some of its corners."""
    if generator.random() < 0.25:
        return "triangular", {(row, column) for row in range(generator.randint(6, 8)) for column in range(row + 1)}
    height, width = generator.choice([(4, 7), (4, 8), (5, 5), (5, 6), (5, 7), (6, 6), (7, 7), (7, 7), (9, 9)])
    cuts = [generator.randint(0, (height - 3) // 2) for _ in range(4)]
    if generator.random() < 0.6:
        cuts = cuts[:1] * 4
    return "square", {(row, column) for row in range(height) for column in range(width)
                      if max(min(row, height - 1 - row), min(column, width - 1 - column))
                      >= cuts[2 * (2 * row < height) + (2 * column < width)]}


def play(pegs: set[Hole], holes: set[Hole], lattice: str, jumps: int, generator: random.Random) -> set[Hole]:
    for _ in range(jumps):
        lines = [[(row + sign * i * down, column + sign * i * across) for i in range(3)]
                 for row, column in sorted(pegs) for down, across in WAYS[lattice] for sign in (1, -1)]
        legal = [line for line in lines if line[1] in pegs and line[2] in holes - pegs]
        pegs = pegs ^ set(generator.choice(legal) if legal else [])
    return pegs


def drawing(pegs: set[Hole], holes: set[Hole]) -> str:
    height, width = (max(axis) + 1 for axis in zip(*holes))
    return "/".join("".join("x" if (row, column) in pegs else "." if (row, column) in holes else "#"
                            for column in range(width)) for row in range(height))


def random_census(seed: int) -> list[str]:
    """Starts with one vacancy or, on a large board, with pegs round the middle. Some games are under way."""
    generator = random.Random(seed)
    lattice, holes = random_board(generator)
    middle = [sum(axis) / len(holes) for axis in zip(*holes)]
    outwards = sorted(holes, key=lambda hole: (abs(hole[0] - middle[0]) + abs(hole[1] - middle[1]), hole))
    if len(holes) > 33:
        pegs = set(outwards[:generator.randint(15, 21)])
    else:
        pegs = holes - {generator.choice([outwards[0], generator.choice(outwards)])}
        pegs = play(pegs, holes, lattice, generator.choice([0, 0, 2, 4, 6]), generator)
    census = [drawing(pegs, holes), "--lattice", lattice, "--count", generator.choice(COUNTS)]
    if generator.random() < 0.4:
        census += ["--goal", drawing(play(pegs, holes, lattice, len(pegs) - generator.randint(1, 8), generator), holes)]
    return census


@dataclass
class Run:
    seconds: float
    resident_megabytes: float
    levels: str | None  # None if there was no answer.


def run_census(options: argparse.Namespace, census: list[str], megabytes: float, limit: float) -> Run:
    with tempfile.TemporaryDirectory() as directory:
        sample = measure([options.program, "peg", "census", *census, "--threads", "1", "--json",
                          "--memory", f"{int(megabytes * 1024)}K", "--time-limit", str(limit),
                          *(["--work-dir", directory] if options.work_dir else [])], exits=(0, 3))
    result = json.loads(sample.output)
    return Run(max(sample.cpu_seconds, LEAST_SECONDS), sample.megabytes,
               json.dumps(result["levels"]) if result["status"] == "solved" else None)


def worst_slowdown(options: argparse.Namespace, census: list[str]) -> float | None:
    """Nothing for a census that takes too long even with plenty of memory."""
    ample = run_census(options, census, AMPLE_MEGABYTES, options.longest)
    if ample.levels is None:
        return None
    # A cliff may lie between two rungs, so each census has rungs of its own.
    shift = random.Random(shlex.join(census)).random() / RUNGS_A_HALVING
    top = 2 ** (int(2 * ample.resident_megabytes).bit_length() + shift)
    rungs: dict[float, float] = {}
    while (megabytes := top / 2 ** (len(rungs) / RUNGS_A_HALVING)) >= LEAST_MEGABYTES:
        run = run_census(options, census, megabytes, LONGEST_RUN)
        if run.levels is None:
            break
        if run.levels != ample.levels:
            sys.exit(f"the counts differ in {megabytes:.3g}M: {shlex.join(census)}")
        rungs[megabytes] = run.seconds
    halvings = list(zip(rungs, list(rungs)[RUNGS_A_HALVING:]))
    # A busy machine only ever adds time, so a steep halving is measured again and the least counts.
    for more, less in halvings * RETRIES:
        if rungs[less] > MOST_SLOWDOWN * rungs[more]:
            for size in (more, less):
                rungs[size] = min(rungs[size], run_census(options, census, size, LONGEST_RUN).seconds)
    worst = max((rungs[less] / rungs[more] for more, less in halvings), default=1)
    if worst > MOST_SLOWDOWN or options.census:
        print(f"{worst:.1f} times: {shlex.join(census)}\n   ",
              ", ".join(f"{size:.3g}M {time:.2f} s" for size, time in rungs.items()), flush=True)
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(BUILD / "pegstar"))
    parser.add_argument("--census", action="append", help="its arguments; without any, seeded random ones are taken")
    parser.add_argument("--seeds", type=int, nargs=2, default=[0, 160], metavar=("FIRST", "END"))
    parser.add_argument("--longest", type=float, default=0.5, help="skip those that take more seconds at best")
    parser.add_argument("--work-dir", action="store_true")
    options = parser.parse_args()
    censuses = map(shlex.split, options.census) if options.census else map(random_census, range(*options.seeds))
    slowdowns = [worst for census in censuses if (worst := worst_slowdown(options, census))]
    print(f"{len(slowdowns)} censuses, {sum(it > MOST_SLOWDOWN for it in slowdowns)} with a cliff; "
          f"the worst halving takes {max(slowdowns):.1f} times as long")


if __name__ == "__main__":
    main()

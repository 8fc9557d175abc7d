#!/usr/bin/env python3
"""Shows how pegstar's speed carries over: to other boards, to more threads, and to a tiny job."""

import argparse
import json
import statistics
from concurrent.futures import ThreadPoolExecutor

from processes import BUILD, Sample, measure
from run import JOBS

# The first is the standard for the rest.
BOARDS = {
    "English, centre": "english",
    "English, c2": "english --vacate c2",
    "Triangle 6": "triangle6",
    "Irregular, 33 holes": "#xxxx##/xxxxxx#/xxx.xxx/xxxxxxx/#xxxxx#/##xxxx#",
    "French, d3": "french --vacate d3",
}
# A round counts if separate processes, side by side, each take this near the time of one alone.
STEADY_WITHIN = 0.1
MOST_TRIES_A_ROUND = 4


def run(program: str, arguments: str, threads: int) -> Sample:
    return measure([program, *arguments.split(), "--threads", str(threads), "--json"])


def compare_boards(program: str, runs: int) -> None:
    print("Reachable positions on one thread, CPU time per position up to symmetry, less the process's start:")
    costs: dict[str, list[float]] = {name: [] for name in BOARDS}
    start = min(run(program, "peg census xx. --count reachable", 1).cpu_seconds for _ in range(5))
    for _ in range(runs):
        for name, board in BOARDS.items():
            sample = run(program, f"peg census {board} --count reachable", 1)
            positions = int(json.loads(sample.output)["reachable_up_to_symmetry"])
            costs[name].append(1e9 * (sample.cpu_seconds - start) / positions)
    standard = statistics.median(next(iter(costs.values())))
    for name, samples in costs.items():
        cost = statistics.median(samples)
        print(f"  {name}: {cost:.1f} ns, ratio {cost / standard:.2f}")


def side_by_side(program: str, arguments: str, copies: int) -> float:
    """Separate processes share nothing, so only the machine can slow them."""
    with ThreadPoolExecutor(copies) as pool:
        return statistics.mean(pool.map(lambda _: run(program, arguments, 1).seconds, range(copies)))


def steady_rounds(program: str, job: str, runs: int, threads: int) -> list[tuple[float, float]]:
    """Times on one thread and on several, from rounds in which the machine had that many cores to give."""
    rounds: list[tuple[float, float]] = []
    for _ in range(MOST_TRIES_A_ROUND * runs):
        alone, together = run(program, job, 1).seconds, run(program, job, threads).seconds
        if abs(side_by_side(program, job, threads) / alone - 1) <= STEADY_WITHIN:
            rounds.append((alone, together))
        if len(rounds) == runs:
            break
    return rounds


def compare_threads(program: str, runs: int, threads: int) -> None:
    print(f"On {threads} threads:")
    for name in ["reachable", "winning", "solutions", "census", "shortest", "shortest-c3", "shortest-french"]:
        rounds = steady_rounds(program, JOBS[name][0], runs, threads)
        if not rounds:
            print(f"  {name}: the machine was too busy")
            continue
        alone, together = (statistics.median(column) for column in zip(*rounds))
        gains = [one / several for one, several in rounds]
        print(f"  {name}: {alone:.3f} s to {together:.3f} s; {statistics.median(gains):.2f} times as fast, "
              f"from {min(gains):.2f} to {max(gains):.2f} in {len(rounds)} rounds", flush=True)


def time_easy_solve(program: str, runs: int) -> None:
    samples = [measure([program, "peg", "solve", "english", "--finish", "d4"]) for _ in range(10 * runs)]
    print(f"Solving the English game: {1000 * statistics.median(it.seconds for it in samples):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--program", default=str(BUILD / "pegstar"))
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    compare_boards(options.program, options.runs)
    compare_threads(options.program, options.runs, options.threads)
    time_easy_solve(options.program, options.runs)


if __name__ == "__main__":
    main()

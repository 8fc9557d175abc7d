"""Known figures of peg solitaire."""

from collections import Counter

import published
from harness import ProgramTest, run

FIRST_19_JUMPS = ("d2-d4 b3-d3 c1-c3 e1-c1 d3-b3 a3-c3 e3-e1 g3-e3 c4-c2 c1-c3 a4-c4 c4-c2 e4-c4 "
                  "g4-e4 e4-e2 e1-e3 c5-c3 c2-c4 a5-c5")


class Solving(ProgramTest):
    def test_large_boards_are_solved(self):
        for problem in ["english --finish d4", "french --vacate c1", "wiegleb", "square9",
                        "diamond41 --vacate d2", "triangle10 --vacate a2", "square16", "star121"]:
            self.assertEqual(self.ask_and_verify(f"peg solve {problem}")["pegs_left"], 1)

    def test_the_french_centre_fails_by_class(self):
        answer = self.ask_and_verify("peg solve french --vacate d4", "impossible", "impossible")
        self.assertEqual((answer["reason"], len(answer["vacancies_in_class"])), ("class", 16))
        self.ask(f"peg solve french --vacate {answer['other_vacancy']}")
        best = self.ask_and_verify("peg solve french --fewest-pegs", "pegs_lower_bound")
        self.assertEqual((best["pegs_left"], best["pegs_lower_bound"]), (2, 2))

    def test_triangle_5_cannot_end_in_its_corners(self):
        for hole in range(1, 16):
            self.ask_and_verify(f"peg solve triangle5 --vacate {hole} --goal x/../.../..../x...x",
                                "impossible", "impossible")

    def test_the_first_solution_is_the_one_published_in_1993(self):
        command = "peg solve english --order first --without class,pagoda,symmetry,memory"
        self.assertEqual(self.ask(command)["stats"]["visited"], "20276")
        text = run("peg solve english --order first --notation columns").stdout
        rows = [" ".join(line.split()) for line in text.splitlines()]
        for row in ["1 1 4 2 4 3 4 4 4", "2 1 3 3 2 3 3 3 4", "3 1 5 1 3 2 3 3 3", "4 1 5 1 5 1 4 1 3",
                    "5 1 5 3 4 3 3 3 2", "10 1 10 1 3 2 3 3 3", "15 1 3 4 5 3 5 2 5",
                    "19 1 5 5 1 5 2 5 3", "20 2 4 5 4 5 3 5 2", "31 1 2 5 4 6 4 7 4"]:
            self.assertIn(row, rows)

    def test_fewest_moves(self):
        answer = self.ask_and_verify("peg solve english --finish d4 --shortest")
        self.assertEqual((answer["length"], answer["optimal"]), (18, True))
        for side, lengths in [(4, {5}), (5, {9, 10, 11}), (6, {9, 10, 11})]:
            problems = self.ask_and_verify(f"peg table triangle{side} --shortest")["problems"]
            self.assertEqual({problem["length"] for problem in problems}, lengths)
            self.assertTrue(all(problem["optimal"] for problem in problems))

    def test_the_last_peg_has_left_its_corner(self):
        answer = self.ask("peg solve triangle11 --vacate a2 --max-length 18 --proof levels.json", "impossible")
        self.assertEqual(answer["lower_bound"], 19)
        self.assertTrue(self.verify(answer)["complete"])


class Counting(ProgramTest):
    def test_the_english_census(self):
        census = self.ask("peg census english --finish d4 --memory 1G")
        for name in ["reachable", "reachable_up_to_symmetry", "winning", "winning_up_to_symmetry"]:
            expected = getattr(published, "ENGLISH_" + name.upper())
            self.assertEqual([int(level[name]) for level in census["levels"]], expected)
            self.assertEqual(int(census[name]), sum(expected))
        self.assertEqual(census["solutions"], "40861647040079968")
        self.assertEqual(census["games"], "577116156815309849672")
        anywhere = self.ask("peg census english --count solutions --threads 1")
        self.assertEqual(anywhere["solutions"], "81723294080159936")
        self.assertNotIn("reachable", anywhere)

    def test_the_english_counts_in_little_memory(self):
        census = self.ask("peg census english --finish d4 --count solutions,games --memory 48M")
        self.assertEqual((census["solutions"], census["games"]), ("40861647040079968", "577116156815309849672"))

    def test_the_english_winning_positions_in_packed_rows(self):
        census = self.ask("peg census english --finish d4 --count winning,solutions --memory 8M --threads 2")
        self.assertEqual([int(level["winning"]) for level in census["levels"]], published.ENGLISH_WINNING)
        self.assertEqual(census["solutions"], "40861647040079968")

    def test_a_full_bitmap_is_replaced_where_two_do_not_fit(self):
        command = "peg census triangle7 --vacate c7 --count reachable --threads 1"
        self.assertEqual(self.ask(command + " --memory 4900K")["levels"], self.ask(command)["levels"])

    def test_winning_positions_are_traced_where_only_three_bitmaps_fit(self):
        command = "peg census triangle7 --vacate a2 --count winning --threads 1"
        self.assertEqual(self.ask(command + " --memory 8700K")["levels"], self.ask(command)["levels"])

    def test_triangle_5(self):
        for problem, count in {"a1": 29760, "a2": 14880, "a3": 85258, "b3": 1550, "a1 --finish a1": 6816}.items():
            self.assertEqual(self.ask(f"peg census triangle5 --vacate {problem}")["solutions"], str(count))

    def test_the_english_table_obeys_the_rule_of_three(self):
        table = self.ask_and_verify("peg table english")
        self.assertEqual((len(table["problems"]), table["distinct"]), (125, 21))
        for problem in table["problems"]:
            for start, end in zip(problem["vacate"], problem["finish"]):
                self.assertEqual((ord(start) - ord(end)) % 3, 0)

    def test_distinct_problems(self):
        for board, distinct in {"triangle4": 1, "triangle5": 12, "triangle6": 29, "triangle7": 27,
                                "triangle8": 80, "triangle9": 125, "triangle10": 108, "french": 10}.items():
            table = self.ask(f"peg table {board}")
            self.assertEqual((table["distinct"], table["undecided"]), (distinct, []))


class Hints(ProgramTest):
    def test_the_english_start(self):
        hints = self.ask_and_verify("peg moves english --finish d4")
        self.assertEqual(sum(int(jump["solutions"]) for jump in hints["jumps"]), 40861647040079968)
        self.assertAlmostEqual(hints["chance"], 1.348882e-8, delta=1e-14)

    def test_the_twentieth_jump(self):
        first, second = self.ask(f"peg moves english --after '{FIRST_19_JUMPS}'")["jumps"][:2]
        self.assertEqual((first["wins"], first["reason"], first["positions"]), (False, "exhaustion", "523"))
        self.assertTrue(second["wins"])
        lost = self.ask(f"peg moves english --after '{FIRST_19_JUMPS} {first['jump']} e6-e4'")
        self.assertEqual((lost["winnable"], lost["losing_jump"]), (False, 20))

    def test_500_puzzles(self):
        puzzles = self.ask_and_verify("peg generate english --puzzles 500")["puzzles"]
        self.assertEqual(Counter(puzzle["difficulty"] for puzzle in puzzles), dict.fromkeys(range(1, 6), 100))

        def least_image(drawing):
            rows, images = drawing.split("/"), []
            for _ in range(4):
                rows = ["".join(row) for row in zip(*reversed(rows))]
                images += [tuple(rows), tuple(reversed(rows))]
            return min(images)

        self.assertEqual(len({least_image(puzzle["drawing"]) for puzzle in puzzles}), 500)

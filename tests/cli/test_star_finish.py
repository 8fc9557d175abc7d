"""`star shortest` and `star bound` from a position, and what `verify` makes of their claims."""

import json

from harness import ProgramTest, run

ENDGAME = "--position 'A:l11,m10,m16,n15,o10,o12,o14,p11,p13,q12;D:a12,b11,b13,c14,d13,e10,f13,g12,i12,i16'"
THREE = ("--position 'A:m8,m10,n9,n11,n13,o10,o12,o14,p11,p13;C:e2,e4,e6,f3,f5,f7,g2,g4,h3,h5;"
         "E:c14,e20,e22,f19,f21,g18,h21,i18,i20,k20' --winner A")
STRAGGLERS = ("--position 'A:g8,g12,i18,m12,n11,o10,o12,p11,p13,q12;D:a12,b11,b13,c10,d9,d15,e8,e18,j13,l9' "
              "--winner D --to-move D")
SCATTERED = ("--position 'A:g12,j5,j17,k4,l19,n15,o10,o12,p11,q12;D:a12,b13,c10,c12,d11,d15,f5,h7,i16,m10' "
             "--winner D --to-move D --threads 1")
AT_THE_EDGE = ("--position 'A:h7,i20,k14,m14,n11,n13,o12,p11,p13,q12;D:a12,b13,d15,e14,f15,g6,g10,j5,j15,m12' "
               "--winner A --to-move A --threads 1")
BLOCKED = "--men 3 --position 'A:n11,o12,p11;D:q12,e12,f13' --rivals still"
# D's four men seal the tip of A's goal.
SEALED = "--men 6 --position 'A:k10,k12,k14,l11,l13,o12;D:p11,p13,o10,o14,e12,e14' --win full --rivals still"


class Finish(ProgramTest):
    def strictly(self, result, status="solved"):
        return self.ask("verify - --strict --time-limit 120", status, json.dumps(result))

    def proved(self, options, status="solved"):
        result = self.ask(f"star shortest {options} --prove --threads 1", status)
        self.assertTrue(self.strictly(result)["complete"])
        return result

    def test_an_endgame_is_proved_without_being_asked(self):
        result = self.ask(f"star shortest {ENDGAME} --rivals still")
        self.assertEqual((result["optimal"], result["winner"], result["first"]), (True, "A", "A"))
        self.assertIn("optimal", self.verify(result)["unchecked"])
        self.assertTrue(self.strictly(result)["complete"])
        shorter = self.proved(f"{ENDGAME} --rivals still --max-length {result['length'] - 1}", "impossible")
        self.assertEqual(shorter["lower_bound"], result["length"])

    def test_the_solver_agrees_with_the_search_that_stores_its_proof(self):
        found = self.ask_and_verify(f"star shortest {THREE} --threads 2")
        stored = self.ask_and_verify(f"star shortest {THREE} --threads 1 --proof game.proof", "optimal")
        self.assertEqual((found["length"], found["optimal"]), (stored["length"], True))

    def test_a_helper_is_used_to_the_full_on_any_budget(self):
        for budget in ["--threads 1", "--threads 3", "--threads 3 --memory 12M"]:
            result = self.ask_and_verify(f"star shortest {STRAGGLERS} --prove {budget}")
            self.assertEqual((result["length"], result["optimal"]), (13, True))

    def test_scattered_men_are_proved_with_or_without_room_for_their_trails(self):
        result = self.ask(f"star shortest {SCATTERED} --rivals still --prove")
        self.assertEqual((result["length"], result["optimal"]), (14, True))
        self.assertEqual(self.ask(f"star bound {SCATTERED} --rivals still")["lower_bound"], 14)
        self.ask(f"star shortest {SCATTERED} --rivals still --max-length 11 --memory 1M", "impossible")

    def test_a_man_that_the_beams_leave_behind_is_brought_home(self):
        self.assertLessEqual(self.ask(f"star shortest {AT_THE_EDGE} --max-length 17")["length"], 17)

    def test_false_claims_are_rejected(self):
        for rules in ["", "--hops long", "--win full", "--goal-lock"]:
            with self.subTest(rules):
                result = self.proved(f"{ENDGAME} --rivals still {rules}")
                length = result["length"]
                longer = dict(result, moves=["l11-k10", "k10-l11", *result["moves"]], length=length + 2,
                              lower_bound=length + 2)
                self.assertIn("there is a game", self.strictly(longer, "rejected")["fault"]["message"])
                none = {"format": 1, "command": result["command"], "status": "impossible",
                        "problem": dict(result["problem"], max_length=length), "lower_bound": length + 1}
                self.strictly(none, "rejected")

    def test_a_bound_for_short_hops_is_not_taken_for_long_ones(self):
        far = "--men 1 --position 'A:a12;D:i12' --rivals still"
        short = self.proved(f"{far} --max-length 14", "impossible")
        self.assertEqual([self.proved(f"{far} --hops {it}")["length"] for it in ["short", "long"]], [15, 9])
        short["problem"].update(hops="long")
        self.strictly(short, "rejected")

    def test_a_blocked_goal_needs_no_search(self):
        for options in [BLOCKED, SEALED]:
            result = self.ask(f"star shortest {options}", "impossible")
            self.assertIn("impossible", self.verify(result)["checked"])
        self.assertIn("D's man on q12 blocks the goal", run(f"star shortest {BLOCKED}").stdout)
        self.assertEqual(self.proved(f"{BLOCKED} --win full")["winner"], "A")
        forged = self.ask(f"star shortest {BLOCKED}", "impossible")
        forged["problem"]["win"] = "full"
        self.assertIn("impossible", self.verify(forged)["unchecked"])
        self.strictly(forged, "rejected")

    def test_an_exhausted_space_is_impossible(self):
        # A must leave the tip of its base, where D's man stands.
        result = self.proved("--board rhombus4 --men 3 --position 'A:e1,e3,e5;D:a3,d0,d6' --rivals still "
                             "--leave-order 1",
                             "impossible")
        self.assertIn("impossible", self.verify(result)["unchecked"])

    def test_a_finished_position_takes_no_move(self):
        for options in ["", "--rivals still", "--to-move D", "--hops long", "--win full --play-on"]:
            result = self.proved(f"--men 1 --position 'A:q12;D:i12' {options}")
            self.assertEqual((result["moves"], result["optimal"], result["winner"]), ([], True, "A"))
        self.proved("--men 1 --position 'A:q12;D:i12' --winner D --hops long", "impossible")

    def test_a_rival_can_fill_the_goal(self):
        result = self.proved("--men 3 --position 'A:q12,p11,a12;D:o14,e12,f13' --win full --to-move D")
        self.assertEqual((result["moves"], result["first"], result["winner"]), (["o14-p13"], "D", "A"))

    def test_playing_on_lasts_until_one_is_left(self):
        result = self.proved("--size 1 --players 3 --play-on --winner C")
        self.assertEqual((len(result["places"]), result["places"][0]), (3, "C"))
        self.assertGreater(result["length"], self.proved("--size 1 --players 3 --winner C")["length"])

    def test_the_shortest_game_on_the_small_halma_board(self):
        result = self.ask_and_verify("star shortest --board halma8 --prove --threads 1")
        self.assertEqual((result["length"], result["optimal"]), (24, True))

    def test_a_limit_leaves_the_best_game(self):
        result = self.ask("star shortest --board halma16 --max-length 500 --memory 24M --threads 2")
        self.assertFalse(result["optimal"])
        self.assertLess(result["lower_bound"], result["length"])
        self.assertEqual(self.ask("star shortest --board halma16 --max-length 50 --time-limit 0.05", "unknown")
                         ["run"]["limit"], "time")

    def test_the_bound_of_an_endgame_does_not_wait_for_a_chain_from_the_base(self):
        bound = self.ask(f"star bound {THREE} --threads 1")
        self.assertEqual((bound["absolute"], bound["c"]), (4, None))
        self.assertIn(bound["lower_bound"], (7, 10))
        self.assertIn("absolute", self.verify(bound)["checked"])

    def test_bounds_and_proof_files(self):
        bound = self.ask(f"star bound {ENDGAME} --rivals still --proof bound.proof")
        self.assertEqual((bound["alpha"], bound["c"]), (None, None))
        self.assertEqual(bound["lower_bound"], self.proved(f"{ENDGAME} --rivals still")["length"])
        self.assertTrue(self.strictly(bound)["complete"])
        self.strictly(dict(bound, absolute=bound["lower_bound"] + 1), "rejected")
        self.assertIn("no game to bound", self.refused(f"star bound {BLOCKED}"))
        result = self.ask(f"star shortest {ENDGAME} --rivals still --proof game.proof")
        self.assertEqual(json.loads((self.directory / "game.proof").read_text())["refutations"], [])
        self.assertIn("optimal", self.verify(result)["unchecked"])

"""The whole program against the reference sweeps and the real cells."""

import math
import subprocess

from harness import DAT, DUMPS, Case, eye_distance, needs_shared, oracle, point, with_point

FAULTS = {"through_wall", "too_close", "stale_cell", "void", "fallback"}


def moved_on(row, metres):
    pivot = [a + b for a, b in zip(point(row, "player"), (0, 0, 1.5))]
    length = math.dist(pivot, point(row, "sought"))
    along = [(s - p) / length for s, p in zip(point(row, "sought"), pivot)]
    return with_point(row, "eye", [e + metres * a for e, a in zip(point(row, "eye"), along)])


@needs_shared
class Reference(Case):
    def check_replay(self, rows, world):
        replayed = self.replay(self.log_of(rows), "--world", world)
        self.assertEqual(len(replayed), len(rows))
        pairs = [(row, ours) for row, ours in zip(rows, replayed) if "fragile" not in row["tag"]]
        keys = ("start_cell", "branch", "collided", "viewer_cell")
        wrong = [row["id"] for row, ours in pairs
                 if any(row[key] != ours[key] for key in keys) or eye_distance(row, ours) > 0.006]
        self.assertLessEqual(len(wrong), len(rows) / 2000, wrong)
        self.assertEqual([ours["frame"] for ours in replayed if ours["verdict"] == "diverges"], [])

    def test_replay_on_the_dumps(self):
        self.check_replay(oracle("cottage-indoor"), DUMPS)
        self.check_replay([row for row in oracle("walk") if "needs_dat" not in row["tag"]], DUMPS)

    def test_replay_on_the_game_files_with_and_without_a_streaming_origin(self):
        for name in ("cottage-indoor", "cottage-outdoor", "dungeon", "walk"):
            rows = oracle(name)
            with self.subTest(name):
                self.check_replay(rows, DAT)
                for key in ("player", "sought", "eye"):
                    rows = [with_point(row, key, [a + b for a, b in zip(point(row, key), (-192, 384, 0))])
                            for row in rows]
                self.check_replay(rows, DAT)

    def test_a_correct_client_is_not_blamed_for_its_rounding(self):
        rows = oracle("walk")
        for dialect in ("terse", "resolve"):
            report = self.json("report", self.log_of(rows, dialect), "--world", DAT)
            self.assertEqual((report["frames"], report["port"]), (len(rows), "rust"))
            self.assertGreaterEqual(report["verdict"]["agrees"], 0.97 * len(rows))
            self.assertLessEqual(report["verdict"]["diverges"], 0.001 * len(rows))
            # The walk's own camera keeps a stale cell where it looks into the cell that has no record.
            faults = [f for f in report["findings"] if f["kind"] in FAULTS]
            self.assertEqual({(f["kind"], "no_holder" in rows[f["first"]]["tag"]) for f in faults},
                             {("stale_cell", True)})

    def test_rounding_does_not_hide_a_fault(self):
        stopped = [row for row in oracle("cottage-indoor") if row["collided"] == "1"]
        for dialect, metres in (("terse", 0.7), ("full", 0.05)):
            log = self.log_of([moved_on(row, metres) for row in stopped], dialect)
            self.assertGreaterEqual(self.json("report", log, "--world", DAT)["verdict"]["diverges"],
                                    0.99 * len(stopped), dialect)

    def test_the_cellar_corner(self):
        log = self.write("corner.log", "[flap-sweep] cell=0xA9B40174 player=(153.55,9.32,93.11) "
                                       "sought=(151.05,9.32,95.36)\n")
        [feet] = self.replay(log, "--world", DUMPS, "--port", "feet")
        [pivot] = self.replay(log, "--world", DUMPS, "--port", "pivot")
        self.assertAlmostEqual(float(feet["eye_x"]), 151.05, 3)
        self.assertIn("through_wall", feet["finding"])
        self.assertEqual((pivot["start_cell"], pivot["collided"], pivot["finding"]), ("0xA9B40171", "1", ""))

    def test_a_flapz_with_its_world_is_smaller_than_the_compressed_log_and_gives_the_same_report(self):
        log, packed = self.log_of(oracle("walk"), "terse"), self.folder / "walk.flapz"
        self.flapscope("convert", log, "--world", DAT, "-o", packed)
        compressed = subprocess.run(["zstd", "-19", "-c", log], capture_output=True, check=True).stdout
        self.assertLess(packed.stat().st_size, len(compressed))
        for port in ("auto", "gated"):
            self.assertEqual(self.json("report", packed, "--port", port),
                             self.json("report", log, "--world", DAT, "--port", port))

    def test_a_borrowed_world_does_not_blame_a_walk_that_leaves_it(self):
        log, packed = self.log_of(oracle("cottage-outdoor")), self.folder / "one.flapz"
        self.flapscope("convert", log, "--world", DAT, "--where", "frame == 500", "-o", packed)
        self.assertEqual(self.json("diff", packed, log, "--port", "rust")["after"]["verdict"]["diverges"], 0)

    def test_closed_loop_retraces_the_walk(self):
        rows = oracle("walk")
        simulated = self.replay(self.log_of(rows), "--world", DAT, "--closed-loop")
        self.assertGreaterEqual(sum(eye_distance(*pair) <= 0.01 for pair in zip(rows, simulated)), 0.99 * len(rows))

    def test_two_halves_of_one_clients_walk_do_not_differ(self):
        rows = oracle("walk")
        first, second = self.log_of(rows[:11000], "terse", "a.log"), self.log_of(rows[11000:], "terse", "b.log")
        for world in ((), ("--world", DAT)):
            diff = self.json("diff", first, second, *world)
            self.assertEqual(diff["mode"], "places")
            self.assertGreater(diff["compared"], 0)

    def test_scan_finds_the_cellar_corner_unaided(self):
        findings = self.json("scan", "--world", DUMPS, "--port", "feet")["findings"]
        corner = [f for f in findings if f["kind"] == "through_wall" and f["cell"] == "0xA9B40174"]
        self.assertLess(min(math.dist(f["player"], (153.55, 9.32, 93.11)) for f in corner), 2)

    def test_scan_finds_no_way_through_a_dungeon_wall(self):
        scan = self.json("scan", "--world", DAT, "--landblock", "0190")
        self.assertGreaterEqual(scan["sweeps"], 1_000_000)
        self.assertNotIn("through_wall", {finding["kind"] for finding in scan["findings"]})

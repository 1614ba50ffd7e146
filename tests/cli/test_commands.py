"""Every command, on the synthetic demo."""

import os
import shutil
import subprocess
from pathlib import Path

from harness import AFTER, BEFORE, COTTAGE, ENVIRONMENT, FLAPSCOPE, Case

WORLD = ("--world", COTTAGE)
CELLAR, SIDE_ROOM = "0x8C7A0105", "0x8C7A0103"


class Commands(Case):
    def test_without_a_display_the_demo_prints_its_report_and_says_why(self):
        done = self.flapscope("demo")
        self.assertIn("cannot open a window", done.stderr)
        self.assertTrue(done.stdout.startswith("The camera is at fault"), done.stdout)
        self.assertLessEqual(len(done.stdout.splitlines()), 40)

    def test_the_demo_is_what_its_generator_writes(self):
        generator = Path(FLAPSCOPE).parent / "tools" / "make_demo"
        subprocess.run([generator, COTTAGE, self.folder], check=True)
        for log in (BEFORE, AFTER):
            self.assertEqual(self.json("diff", log, self.folder / log.name)["mode"], "frames")

    def test_the_demo_has_both_bugs_before_and_both_fallbacks_after(self):
        before, after = self.json("report", BEFORE, *WORLD), self.json("report", AFTER, *WORLD)
        self.assertEqual((before["port"], after["port"]), ("gated", "pivot"))
        self.assertEqual(before["verdict"]["diverges"] + after["verdict"]["diverges"], 0)
        walls = [{f["cell"] for f in report["findings"] if f["kind"] == "through_wall"} for report in (before, after)]
        self.assertEqual(walls, [{CELLAR, SIDE_ROOM}, set()])
        replayed = self.json("report", AFTER, *WORLD, "--set", "unloaded-start=fail")["replayed"]["branch"]
        self.assertEqual(replayed, after["recorded"]["branch"])
        self.assertGreater(min(replayed["fallback1"], replayed["fallback2"]), 0)

    def test_diff_names_the_cellar_corner_as_fixed_in_its_first_lines(self):
        lines = self.flapscope("diff", BEFORE, AFTER, *WORLD, code=1).stdout.splitlines()
        self.assertRegex(lines[1], r"^Fixed: through_wall in .*\(cellar\)")
        fixed = self.json("diff", BEFORE, AFTER, *WORLD, code=1)["fixed"]
        causes = {f["cell"]: f["causes"] for f in fixed if f["kind"] == "through_wall"}
        self.assertEqual((causes[CELLAR], causes[SIDE_ROOM]), (["start-cell=pivot"], ["shell=landblock"]))

    def test_a_frame_that_does_not_say_is_in_neither_count(self):
        def lines():
            for frame in range(318_000):
                cell = "0xA9B40174" if frame < 1000 else "0xA9B40171"
                yield f"[flap-sweep] cell={cell} pulledIn={'0.40' if frame < 976 else '0.00'} viewerCell={cell}\n"
                if frame < 186_819:
                    yield f"[flap-cam] eyeInRoot={'n' if frame < 470 else 'Y'}\n"

        log = self.write("note.log", "".join(lines()))
        text = self.flapscope("report", log).stdout
        for expected in ("Cannot tell", "--world", "99.75% (186,349/186,819)", "(0/318,000)", "97.60% (976/1,000)"):
            self.assertIn(expected, text)
        report = self.json("report", log)
        self.assertEqual((report["replayed"], report["verdict"]["unverifiable"]), (None, 318_000))

    def test_a_stored_replay_is_a_baseline(self):
        baseline = self.folder / "baseline.flapz"
        self.flapscope("convert", BEFORE, *WORLD, "--port", "rust", "--replayed", "-o", baseline)
        self.assertEqual(self.json("diff", baseline, "--port", "rust", "--tolerance", "0")["changed"], 0)
        self.assertEqual(self.json("diff", baseline, BEFORE, "--port", "rust")["changed"], 0)
        self.assertIn("baseline.flapz", self.flapscope("diff", baseline, BEFORE, "--port", "rust").stdout)
        changed = self.json("diff", baseline, "--port", "feet", code=1)
        two_ports = self.json("diff", BEFORE, *WORLD, "--port", "rust", "--vs-port", "feet", code=1)
        self.assertEqual([changed[key] for key in ("mode", "changed", "first_changed")],
                         [two_ports[key] for key in ("mode", "changed", "first_changed")])

    def test_a_flapz_carries_enough_for_a_closed_loop(self):
        packed, stairs = self.folder / "part.flapz", ("--where", "frame >= 650 and frame < 860")
        self.flapscope("convert", AFTER, *WORLD, *stairs, "-o", packed)
        loop = ("--closed-loop", "--port", "gated")
        self.assertEqual(self.replay(packed, *loop), self.replay(packed, *WORLD, *loop))

    def test_either_capture_lends_its_world_as_far_as_it_reaches(self):
        packed = self.folder / "part.flapz"
        self.flapscope("convert", AFTER, *WORLD, "--where", "frame == 100", "-o", packed)
        for side, pair in (("after", (packed, AFTER)), ("before", (AFTER, packed))):
            borrower = self.json("diff", *pair, "--port", "pivot")[side]
            self.assertGreater(borrower["verdict"]["agrees"], 0)
            self.assertEqual(borrower["verdict"]["diverges"], 0)
            self.assertIn("surroundings", {thing["kind"] for thing in borrower["missing"]})

    def test_a_stored_file_opens_with_either_version_of_its_geometry(self):
        # Ten frames of the demo on the cellar stairs. The main room's north wall is at y = 15.4.
        for version in (1, 2):
            stored = Path(__file__).parent / f"geometry_version{version}.flapz"
            report = self.json("report", stored, "--port", "gated")
            self.assertEqual((report["verdict"]["agrees"], report["cells"][CELLAR]["name"]), (10, "cellar"))
            finding = report["findings"][0]
            self.assertEqual([finding[key] for key in ("kind", "first", "last")], ["through_wall", 550, 559])
            for row in self.replay(stored, "--port", "rust"):
                self.assertAlmostEqual(float(row["eye_y"]), 15.4 - 0.3, 3)

    def test_a_finding_becomes_a_tiny_test_case(self):
        finding = self.json("report", BEFORE, *WORLD)["findings"][0]
        frame, case = finding["last"], self.folder / "case.flapz"
        self.flapscope("convert", BEFORE, *WORLD, "--where", f"frame == {frame}", "-o", case)
        self.assertLess(case.stat().st_size, 4000)
        alone = self.json("explain", case, "--frame", frame, "--port", "gated")
        whole = self.json("explain", BEFORE, *WORLD, "--frame", frame)
        for key in ("inputs", "replayed", "steps", "cured_by", "line"):
            self.assertEqual(alone[key], whole[key])
        self.assertEqual(whole["source"], [BEFORE.read_text().splitlines()[whole["line"] - 1]])

    def test_a_saved_scan_is_a_capture(self):
        saved = self.folder / "scan.flapz"
        scan = self.json("scan", *WORLD, "--cells", "0105", "--port", "feet", "--vs-port", "pivot", "--save", saved)
        self.assertEqual(scan["causes"], ["start-cell=pivot"])
        self.assertEqual({entry["cell"] for entry in scan["differences"]}, {CELLAR})
        report = self.json("report", saved, "--port", "feet")
        self.assertEqual((report["verdict"]["agrees"], report["faults"]), (scan["sweeps"], scan["faults"]))
        self.assertNotIn("jump", {finding["kind"] for finding in report["findings"]})

    def test_a_scan_that_checked_nothing_cannot_tell(self):
        scan = ("scan", *WORLD, "--cells", "0105", "--where", "pivot_z > 1000")
        self.assertIn("Cannot tell", self.flapscope(*scan).stdout)
        self.assertEqual([self.json(*scan)[key] for key in ("answer", "faults")], ["cannot_tell", None])

    def test_a_diff_without_positions_says_what_it_assumed(self):
        logs = [self.write(f"{flag}.log", f"[flap-cam] root={CELLAR} eyeInRoot={flag}\n" * 5) for flag in "Yn"]
        self.assertIn("is assumed", self.flapscope("diff", *logs, code=1).stdout)
        self.assertNotIn("is assumed", self.flapscope("diff", BEFORE, BEFORE).stdout)

    def test_the_text_report_says_in_which_cells_the_rarer_values_occur(self):
        log = self.write("odd.log", f"[flap-sweep] cell={CELLAR} viewerCell={CELLAR} ok=Y terrain=Skip\n" * 3
                         + f"[flap-sweep] cell={CELLAR} viewerCell=0 ok=n terrain=Planes\n"
                         + "[flap-sweep] cell=0x8C7A0101 viewerCell=0x8C7A0101 ok=Y terrain=Planes\n" * 6)
        text = self.flapscope("report", log).stdout
        for line in (f"void +{CELLAR} 25.00% \\(1/4\\)\n", f"fallback2 +{CELLAR} 25.00% \\(1/4\\)\n",
                     f"terrain Skip +{CELLAR} 75.00% \\(3/4\\)\n"):
            self.assertRegex(text, line)

    def test_inspect_says_what_would_unlock_the_rest(self):
        log = self.write("odd.log", f"[flap-cam] room={CELLAR} player=(104,12,17) eye=(105,12,19)\n")
        self.assertIn("Logging cell= and sought=", self.flapscope("inspect", log).stdout)
        self.assertEqual(self.json("inspect", log, "--map", "room=cell")["inputs"]["audit"], 1)

    def test_replay_starts_with_the_contracts_columns(self):
        text = self.flapscope("replay", "-", *WORLD, "--where", "frame == 3", input=BEFORE.read_text()).stdout
        header, row = text.splitlines()
        self.assertTrue(header.startswith(
            "frame,player_cell,start_cell,branch,collided,eye_x,eye_y,eye_z,viewer_cell,input,verdict,"))
        self.assertTrue(row.startswith("3,0x8C7A0101,0x8C7A0101,sweep,0,"), row)

    def test_the_world_can_come_from_the_environment(self):
        done = self.flapscope("report", BEFORE, "--timings", env=ENVIRONMENT | {"FLAPSCOPE_WORLD": str(COTTAGE)})
        self.assertIn("port gated", done.stdout)
        self.assertEqual([line.split()[0] for line in done.stderr.splitlines()], ["read", "world", "replay", "analyse"])

    def test_exit_codes(self):
        self.flapscope("report", BEFORE, *WORLD, "--assert", "verdict.diverges == 0", "--assert", "frames > 0")
        self.assertIn("faults is", self.flapscope("report", BEFORE, *WORLD, "--assert", "faults == 0", code=1).stderr)
        self.flapscope("report", BEFORE, "--assert", "verdict.diverges == 0", code=1)
        self.flapscope("diff", BEFORE, BEFORE)
        for wrong in (["report"], ["reprot", BEFORE], ["report", self.folder / "absent.log"],
                      ["report", self.write("chat.log", "hello\n")], ["report", BEFORE, "--port", "java"],
                      ["report", BEFORE, "--set", "clip=maybe"], ["report", BEFORE, "--assert", "frames =="],
                      ["report", BEFORE, "--world", self.folder], ["explain", BEFORE, "--frame", "99999"],
                      ["diff", BEFORE], ["scan"], ["view", BEFORE], [BEFORE]):
            with self.subTest(wrong):
                done = self.flapscope(*wrong, code=2)
                self.assertEqual((done.stdout, done.stderr[:18]), ("", "flapscope: error: "))

    def test_an_input_is_never_overwritten(self):
        log = self.write("mine.log", BEFORE.read_text())
        os.link(log, self.folder / "alias.log")
        for command in ("report", "convert"):
            self.flapscope(command, log, "-o", self.folder / "alias.log", code=2)
        self.assertEqual(log.read_text(), BEFORE.read_text())

        shutil.copytree(COTTAGE, self.folder / "deep")
        self.flapscope("report", log, "--world", self.folder, "-o", self.folder / "deep" / "scene.json", code=2)
        for _ in range(2):  # An earlier report in the world's folder is no input.
            self.flapscope("report", log, "--world", self.folder, "-o", self.folder / "report.json")

"""Drives the real window with keys and mouse. It needs a display of its own: run it under xvfb-run."""

import json
import os
import re
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FLAPSCOPE = os.environ.get("FLAPSCOPE", str(ROOT / "build" / "flapscope"))
WORLD = ("--world", ROOT / "captures" / "cottage", "--port", "rust")
PATIENCE = 60  # Seconds.

# Places in a window of 1280x720 with the default panes.
PLOT_LEFT, PLOT_RIGHT, TRACKS_Y = 102, 1261, 600
LEFT_SPLITTER = (322, 250)
SECOND_FINDING = (150, 160)


def line(frame):
    """In the cottage's main room. The eye is beyond its north wall in frames 200-220 and 700-740."""
    eye = 16.4 if 200 <= frame <= 220 or 700 <= frame <= 740 else 15.1
    return (f"[flap-sweep] frame={frame} cell=0x8C7A0101 pivot=(107.000,13.400,21.500) sought=(107.000,16.400,21.500) "
            f"eye=(107.000,{eye:.3f},21.500) viewerCell=0x8C7A0101\n")


def x_of(share):
    return round(PLOT_LEFT + share * (PLOT_RIGHT - PLOT_LEFT))


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout.strip()


def enter(text):
    xdotool("type", text)
    xdotool("key", "Return")


class Window(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.log = self.folder / "walk.log"
        self.log.write_text("".join(map(line, range(1000))))
        self.settings = self.folder / "config" / "flapscope" / "window.json"
        self.environment = os.environ | {"XDG_CONFIG_HOME": str(self.folder / "config")}
        self.environment.pop("FLAPSCOPE_WORLD", None)

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertIsNone(self.process.poll(), f"flapscope ended before {what}")
            if time.monotonic() > deadline:
                self.fail(f"waited in vain for {what}; the title is {self.title()!r}")
            time.sleep(0.02)
        return result

    def start(self, *arguments):
        self.window = ""
        self.process = subprocess.Popen([FLAPSCOPE, *arguments, "--size", "1280x720"], env=self.environment)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.window = self.until(lambda: xdotool("search", "--onlyvisible", "--name", " - flapscope$"), "a window")
        xdotool("windowfocus", "--sync", self.window)

    def quit(self):
        xdotool("key", "ctrl+q")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def title(self):
        return xdotool("getwindowname", self.window)

    def expect(self, pattern):
        return self.until(lambda: re.search(pattern, self.title()), pattern)

    def expect_frame(self, least, most=None):
        self.until(lambda: least <= int(self.expect(r" - frame (\d+)")[1]) <= (most or least), f"frame {least}")

    def press(self, key, frame):
        xdotool("key", key)
        self.expect_frame(frame)

    def mouse(self, *words):
        """The window sees the pointer once a frame, so each action is followed by keys that show a frame was drawn."""
        xdotool(*words)
        for _ in range(2):
            before = self.title()
            xdotool("key", "l")
            self.until(lambda: ("looping" in self.title()) != ("looping" in before), "a frame")

    def point(self, x, y):
        self.mouse("mousemove", "--window", self.window, x, y)

    def drag(self, button, start, end):
        self.point(*start)
        self.mouse("mousedown", button)
        self.point(*end)
        self.mouse("mouseup", button)

    def test_keys_move_filter_and_play(self):
        self.start("view", self.log, *WORLD)
        self.expect_frame(720)
        moves = {"e": 210, "shift+e": 720, "Right": 721, "shift+Left": 711, "End": 999, "Home": 0}
        for key, frame in moves.items():
            self.press(key, frame)
        xdotool("key", "slash")
        enter("eye_y > 16 and frame < 500")
        self.expect("where eye_y > 16 and frame < 500")
        self.assertIn("frame 0 ", self.title())  # Typing an e did not go to a finding.
        self.press("Home", 200)
        self.press("space", 220)
        xdotool("key", "question", "Escape")
        self.press("Left", 219)
        self.quit()

    def test_the_mouse_seeks_zooms_pans_and_selects(self):
        self.start("view", self.log, *WORLD)
        self.point(*SECOND_FINDING)
        self.mouse("click", 1)
        self.expect_frame(210)
        self.point(x_of(0.5), TRACKS_Y)
        self.mouse("click", 1)
        self.expect_frame(495, 505)
        self.mouse("click", "--repeat", 2, 4)  # Two notches show 1000 / 1.4^2 = 510 frames, from 245.
        self.point(x_of(0.1), TRACKS_Y)
        self.mouse("click", 1)
        self.expect_frame(291, 301)
        self.drag(1, (x_of(0.8), TRACKS_Y), (x_of(0.6), TRACKS_Y))  # Now from 347.
        self.drag(3, (x_of(0.2), TRACKS_Y), (x_of(0.4), TRACKS_Y))
        first, last = map(int, self.expect(r"frames (\d+)-(\d+) selected").groups())
        self.assertAlmostEqual(first, 449, delta=5)
        self.assertAlmostEqual(last, 551, delta=5)

    def test_bookmarks_and_panes_survive_a_restart(self):
        self.start("view", self.log, *WORLD, "--frame", "333")
        xdotool("key", "b")
        enter("the spot")
        marks = self.folder / "walk.log.bookmarks.json"
        self.until(marks.exists, "the bookmark file")
        self.assertEqual(json.loads(marks.read_text())["bookmarks"], [{"frame": 333, "name": "the spot", "run": 1}])
        self.drag(1, LEFT_SPLITTER, (450, 250))
        self.quit()

        self.start("view", self.log, *WORLD)
        self.press("n", 333)
        self.quit()
        settings = json.loads(self.settings.read_text())
        self.assertAlmostEqual(settings["left_pane"], 0.35, delta=0.01)
        self.assertEqual(settings["recent"][0]["captures"], [str(self.log)])

    def test_it_follows_a_growing_log_exports_and_opens_another(self):
        self.start("view", self.log, *WORLD, "--follow")
        self.expect_frame(999)
        with self.log.open("a") as log:
            log.write(line(1000) + line(1001))
        self.expect_frame(1001)
        xdotool("key", "ctrl+s")
        enter("out.json")
        self.until((self.folder / "out.json").exists, "the report")
        self.assertEqual(json.loads((self.folder / "out.json").read_text())["frames"], 1002)
        (self.folder / "other.log").write_text(line(7))
        xdotool("key", "ctrl+o")
        enter("other.log")
        self.expect("^other.log - frame 7 ")

    def test_the_demo_starts_at_its_bug_and_then_rests(self):
        self.start("demo")
        self.expect_frame(493, 623)
        self.expect("port gated")
        xdotool("key", "s")
        self.expect("port pivot")

        def ticks():
            return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))

        def rests():
            before = ticks()
            time.sleep(1)
            return ticks() == before
        self.until(rests, "a second without any CPU")

    def test_a_screenshot_has_its_size_and_leaves_no_settings(self):
        picture = self.folder / "shot.png"
        command = [FLAPSCOPE, "view", self.log, "--screenshot", picture, "--size", "1920x1080"]
        failed = subprocess.run([*command, "--frame", "5000"], env=self.environment, capture_output=True, text=True)
        self.assertEqual((failed.returncode, picture.exists()), (2, False))
        self.assertIn("no frame 5000", failed.stderr)
        subprocess.run(command, env=self.environment, check=True)
        self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (1920, 1080))
        self.assertFalse(self.settings.exists())

"""Runs tools/convert_flap_log.py on synthetic logs, with the binary that $FLAPSCOPE names."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools" / "convert_flap_log.py"
FLAPSCOPE = os.path.abspath(os.environ["FLAPSCOPE"])
LOG = "[flap-cam] camPos=(1.00,2.00,3.00) eyeInRoot=Y\n"


class ConvertFlapLog(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, *names: str, text: str = LOG) -> None:
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def convert(self, *arguments: str, script: Path = SCRIPT, binary: str = FLAPSCOPE) -> tuple[int, str]:
        environment = {**os.environ, "FLAPSCOPE": binary}
        command = [sys.executable, str(script), *arguments]
        result = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        return result.returncode, result.stderr

    def captures(self) -> list[str]:
        return sorted(path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*.flapz"))

    def test_writes_beside_each_log(self) -> None:
        self.write("a b.log", "-c.2026-06-05")
        self.assertEqual(self.convert("--", "a b.log", "-c.2026-06-05")[0], 0)
        self.assertEqual(self.captures(), ["-c.2026-06-05.flapz", "a b.flapz"])
        self.assertTrue((self.folder / "a b.flapz").read_bytes().startswith(b"FLAPZ"))

    def test_mirrors_a_folder(self) -> None:
        self.write("in/one/client.log", "in/two/client.LOG", "in/notes.md")
        self.assertEqual(self.convert("in", "in/one/client.log", "-o", "out")[0], 0)
        self.assertEqual(self.captures(), ["out/one/client.flapz", "out/two/client.flapz"])

    def test_passes_options_on(self) -> None:
        self.write("a.log")
        self.assertEqual(self.convert("a.log", "-o", "b.log", "--map", "camPos=eye")[0], 0)
        self.assertIn(" eye=(1.00,2.00,3.00)", (self.folder / "b.log").read_text())

    def test_never_overwrites_an_input_or_another_output(self) -> None:
        self.write("one/a.log", "two/a.log", "one/a.txt")
        for arguments in (["one"], ["one/a.log", "two/a.log", "-o", "out"], ["two", "one/a.log", "-o", "x.flapz"]):
            status, errors = self.convert(*arguments)
            self.assertEqual(status, 2)
            self.assertIn("would both be written", errors)
        self.assertIn("is one of the inputs", self.convert("two/a.log", "-o", "two/a.log")[1])
        self.assertEqual(self.captures(), [])

    def test_goes_on_after_a_log_that_fails(self) -> None:
        self.write("a.log", text="no probes here\n")
        self.write("b.log")
        status, errors = self.convert(".")
        self.assertEqual((status, self.captures()), (2, ["b.flapz"]))
        self.assertIn("no probe lines", errors)

    def test_says_what_is_missing(self) -> None:
        self.assertIn("no .log or .txt file", self.convert(".")[1])
        self.assertIn("no such file", self.convert("absent.log")[1])
        self.assertIn("not a program", self.convert(".", binary="absent")[1])

    def test_finds_the_binary_beside_itself(self) -> None:
        self.write("a.log")
        shutil.copy(FLAPSCOPE, self.folder)
        script = Path(shutil.copy(SCRIPT, self.folder))
        self.assertEqual(self.convert("a.log", script=script, binary="")[0], 0)


if __name__ == "__main__":
    unittest.main()

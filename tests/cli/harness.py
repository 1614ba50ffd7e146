"""Runs the flapscope that $FLAPSCOPE names, as a user would."""

import csv
import importlib.util
import io
import json
import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
DAT = SHARED / "data" / "dat"
DUMPS = SHARED / "data" / "holtburg" / "cells"
BEFORE = ROOT / "captures" / "before.log"
AFTER = ROOT / "captures" / "after.log"
COTTAGE = ROOT / "captures" / "cottage"
FLAPSCOPE = os.environ.get("FLAPSCOPE", str(ROOT / "build" / "flapscope"))
ENVIRONMENT = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "FLAPSCOPE_WORLD")}

needs_shared = unittest.skipUnless(DAT.exists(), "../shared/data is absent")


def oracle(name):
    with open(SHARED / "data" / "oracle" / f"{name}.csv", newline="") as file:
        return list(csv.DictReader(file))


def point(row, name):
    return [float(row[f"{name}_{axis}"]) for axis in "xyz"]


def with_point(row, name, value):
    return row | {f"{name}_{axis}": repr(part) for axis, part in zip("xyz", value)}


def eye_distance(a, b):
    return math.dist(point(a, "eye"), point(b, "eye"))


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def flapscope(self, *arguments, code=0, **options):
        options.setdefault("env", ENVIRONMENT)
        done = subprocess.run([FLAPSCOPE, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def json(self, *arguments, code=0):
        return json.loads(self.flapscope(*arguments, "--format", "json", code=code).stdout)

    def replay(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.flapscope("replay", *arguments).stdout)))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def log_of(self, rows, dialect="full", name="oracle.log"):
        spec = importlib.util.spec_from_file_location("make_log", SHARED / "tools" / "make_log.py")
        make_log = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(make_log)
        return self.write(name, "".join(make_log.log_lines(rows, dialect)))

#!/usr/bin/env python3
"""Convert acdream/OpenAC camera logs to .flapz captures, by running `flapscope convert` on each."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

LOG_SUFFIXES = (".log", ".txt")
OUTPUT_SUFFIXES = (".flapz", ".log")
PASSED_ON = {
    "--world": ("PATH", "geometry to carry in the .flapz: a folder of dumps, a scene file or the game's folder"),
    "--map": ("THEIRS=OURS", "take a key of the log for one of flapscope's"),
    "--where": ("EXPR", "keep only the frames that match"),
}


class UsageError(Exception):
    """Something that the user can put right."""


def find_flapscope() -> str:
    named = os.environ.get("FLAPSCOPE")
    here = Path(__file__).resolve().parent
    if named:
        found = shutil.which(named)
        if found is None:
            raise UsageError(f"FLAPSCOPE is {named}, which is not a program")
        return found
    for folder in (str(here), str(here.parent / "build"), None):
        found = shutil.which("flapscope", path=folder)
        if found is not None:
            return found
    raise UsageError("cannot find flapscope: build it with ./run build, put it on PATH, or set FLAPSCOPE")


def without_zst(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".zst" else path


def output_name(log: Path) -> Path:
    """walk.log and walk.log.zst give walk.flapz; client.2026-06-05 keeps its date."""
    plain = without_zst(log)
    return plain.with_name((plain.stem if plain.suffix.lower() in LOG_SUFFIXES else plain.name) + ".flapz")


def find_logs(given: Path) -> list[tuple[Path, Path]]:
    """Each log, with its place below an output folder."""
    if not given.is_dir():
        if not given.exists():
            raise UsageError(f"{given}: no such file or folder")
        return [(given, Path(given.name))]
    logs = sorted(path for path in given.rglob("*") if path.is_file())
    logs = [path for path in logs if without_zst(path).suffix.lower() in LOG_SUFFIXES]
    if not logs:
        raise UsageError(f"{given}: no .log or .txt file in this folder")
    return [(log, log.relative_to(given)) for log in logs]


def identity(path: Path) -> str:
    # Case is folded everywhere, as outputs often go to a drive or an archive that ignores it.
    return str(path.resolve()).casefold()


def plan(inputs: Sequence[Path], output: Path | None) -> list[tuple[Path, Path]]:
    """Pairs each log with its output, and refuses before anything is written if a file would be lost."""
    distinct: dict[Path, tuple[Path, Path]] = {}
    for given in inputs:
        for log, place in find_logs(given):
            distinct.setdefault(log.resolve(), (log, place))
    logs = distinct.values()
    if output is None:
        jobs = [(log, output_name(log)) for log, _ in logs]
    elif output.suffix.lower() in OUTPUT_SUFFIXES and not output.is_dir():
        jobs = [(log, output) for log, _ in logs]
    else:
        jobs = [(log, output / output_name(place)) for log, place in logs]

    read = {identity(log) for log, _ in jobs}
    written: dict[str, Path] = {}
    for log, target in jobs:
        if identity(target) in read:
            raise UsageError(f"{target} is one of the inputs; choose another output")
        other = written.setdefault(identity(target), log)
        if other != log:
            raise UsageError(f"{other} and {log} would both be written to {target}; convert them one by one with -o")
    return jobs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG", help="a log, or a folder to search for logs")
    parser.add_argument("-o", "--output", type=Path, help="a folder, or for one log a file (default: beside each log)")
    for option, (metavar, meaning) in PASSED_ON.items():
        parser.add_argument(option, action="append", default=[], metavar=metavar, help=meaning)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    options = [f"{option}={value}" for option in PASSED_ON for value in getattr(arguments, option[2:])]
    failures = 0
    try:
        flapscope = find_flapscope()
        jobs = plan(arguments.logs, arguments.output)
        for log, target in jobs:
            target.parent.mkdir(parents=True, exist_ok=True)
            # A name that begins with a dash would be taken for an option.
            source, destination = (os.path.join(os.curdir, p) if str(p)[0] == "-" else str(p) for p in (log, target))
            if subprocess.run([flapscope, "convert", source, "-o", destination, *options]).returncode != 0:
                failures += 1
    except (UsageError, OSError) as error:
        print(f"convert_flap_log: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    if failures:
        print(f"convert_flap_log: {failures} of {len(jobs)} could not be converted", file=sys.stderr)
    return 2 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

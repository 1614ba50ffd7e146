#!/usr/bin/env python3
"""Measures flapscope beside its baselines, in one run. `./run bench` builds what it needs and calls this."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
GAME = SHARED / "data" / "dat"
# ACE's sweeps a second, times the seconds that the yardstick took on the same machine.
ACE_SCORES = {"cottage": 313_000, "dungeon": 301_000}
YARDSTICK = "sum(i*i for i in range(30000000))"

Command = list[str | Path]


@dataclass
class Timing:
    seconds: float
    peak_megabytes: float


def best_of(rounds: int, *commands: Command) -> list[Timing]:
    """The commands take turns, so that a busy moment does not fall on just one of them."""
    best = [Timing(float("inf"), 0) for _ in commands]
    for _ in range(rounds):
        for timing, command in zip(best, commands):
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            timing.seconds = min(timing.seconds, time.perf_counter() - start)
            timing.peak_megabytes = max(timing.peak_megabytes, usage.ru_maxrss * 1024 / 1e6)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 1):  # diff exits with 1 when it finds a difference.
                sys.exit(f"failed: {command}")
    return best


def show(work: str, measured: str, goal: str, met: bool) -> None:
    print(f"| {work} | {measured} | {goal} | {'yes' if met else 'NO'} |", flush=True)


def make_log(path: Path, csv: str, dialect: str, frames: int) -> Path:
    with path.open("wb") as file:
        subprocess.run([sys.executable, SHARED / "tools" / "make_log.py", SHARED / "data" / "oracle" / csv,
                        "--dialect", dialect, "--frames", str(frames)], stdout=file, check=True)
    return path


def measure_reports(flapscope: Path, log: Path) -> None:
    packed, tenfold = log.with_suffix(".flapz"), log.with_name("tenfold.log")
    subprocess.run([flapscope, "convert", log, "-o", packed], check=True)
    awk, plain, full, reopened = best_of(
        15, ["mawk", "-f", SHARED / "tools" / "tally.awk", log], [flapscope, "report", log],
        [flapscope, "report", log, "--world", GAME], [flapscope, "report", packed])
    for work, timing, limit in (("`report`, no world", plain, 0.5), ("`report` with a world", full, 2)):
        share = timing.seconds / awk.seconds
        show(work, f"{timing.seconds:.3f} s, {share:.2f} of mawk's {awk.seconds:.3f} s", f"at most {limit}",
             share <= limit)
    show("`report` on the `.flapz`", f"{reopened.seconds:.3f} s", "faster than the log",
         reopened.seconds < plain.seconds)

    with tenfold.open("wb") as file:
        for _ in range(10):
            with log.open("rb") as part:
                shutil.copyfileobj(part, file)
    larger = best_of(8, [flapscope, "report", tenfold], [flapscope, "report", tenfold, "--world", GAME])
    for work, small, large in zip(("no world", "with a world"), (plain, full), larger):
        growth = large.seconds / small.seconds
        show(f"Ten times the log, {work}", f"{large.seconds:.2f} s, {growth:.1f} times; {large.peak_megabytes:.0f} MB",
             "at most 11 times; under 800 MB", growth <= 11 and large.peak_megabytes < 800)
    tenfold.unlink()


def benchmark_runs(program: Path, repetitions: int) -> list[dict[str, Any]]:
    output = subprocess.run([program, "--benchmark_format=json", f"--benchmark_repetitions={repetitions}",
                             "--benchmark_enable_random_interleaving=true"], capture_output=True, check=True).stdout
    runs = [run for run in json.loads(output)["benchmarks"] if run["run_type"] == "iteration"]
    for run in runs:
        if run.get("error_occurred"):
            sys.exit(f"{run['name']}: {run['error_message']}")
    return runs


def measure_window(build: Path) -> None:
    times = [float(run["cpu_time"]) for run in benchmark_runs(build / "window_bench", 1)]
    show("A frame of the window, 3.18 million frames", f"{min(times):.2f} to {max(times):.2f} ms of CPU, by zoom",
         "under 4 ms", max(times) < 4)


def measure_sweeps(build: Path) -> None:
    [yardstick] = best_of(3, [sys.executable, "-c", YARDSTICK])
    runs = benchmark_runs(build / "sweep_bench", 8)

    def rate(prefix: str) -> float:
        return max(float(run["items_per_second"]) for run in runs if run["name"].startswith(prefix))

    for name, score in ACE_SCORES.items():
        one, two = rate(f"sweeps/{name}/threads:1"), rate(f"sweeps/{name}/threads:2")
        times_ace = one * yardstick.seconds / score
        show(f"Sweeps, {name}, one thread", f"{one / 1e6:.2f} million/s, {times_ace:.1f} times ACE", "10 times",
             times_ace >= 10)
        show(f"Sweeps, {name}, two threads", f"{two / one:.2f} times that", "1.8 times", two / one >= 1.8)
    bullet = rate("bulletSphereCasts")
    times_bullet = rate("sweeps/cottage/threads:1") / bullet
    show("Sweeps beside Bullet", f"{times_bullet:.1f} times its {bullet:,.0f}/s", "12 times", times_bullet >= 12)
    loading = min(float(run["real_time"]) for run in runs if run["name"].startswith("loadOneLandblock"))
    show("One landblock of 800,000 records", f"{loading:.1f} ms", "under 50 ms", loading < 50)


def measure_scan(flapscope: Path) -> None:
    command: Command = [flapscope, "scan", "--world", GAME, "--landblock", "0190", "--format", "json"]
    sweeps = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["sweeps"]
    [timing] = best_of(3, command)
    show("`scan` of the test dungeon", f"{sweeps:,} sweeps in {timing.seconds:.2f} s", "a million, under 3 s",
         sweeps >= 1_000_000 and timing.seconds < 3)


def other_commands(flapscope: Path, log: Path, other_walk: Path) -> dict[str, Command]:
    wide = log.with_suffix(".utf16.log")
    wide.write_text(log.read_text(), encoding="utf-16")
    commands: dict[str, Command] = {
        "`report`": ["report", log],
        "`report`, UTF-16": ["report", wide],
        "`report --where`": ["report", log, "--where", "player_cell == 0174 and replayed.eye_z < 93.95"],
        "`report --format html`": ["report", log, "--format", "html"],
        "`report --format json`": ["report", log, "--format", "json"],
        "`report` under a wrong port": ["report", log, "--port", "gated"],
        "`report --closed-loop`": ["report", log, "--closed-loop", "--fps", "60"],
        "`replay`": ["replay", log],
        "`diff`, two ports": ["diff", log, "--vs-port", "feet"],
        "`diff`, two walks": ["diff", log, other_walk],
        "`convert` to `.flapz`": ["convert", log, "-o", log.with_suffix(".out.flapz")],
        "`convert` to `.log`": ["convert", log, "-o", log.with_suffix(".out.log")],
        "`view --screenshot`, software GL": ["view", log, "--screenshot", log.with_suffix(".png")],
    }
    return {name: [flapscope, *command, "--world", GAME] for name, command in commands.items()}


def measure_other_commands(flapscope: Path, large: Path) -> None:
    small = make_log(large.with_name("small.log"), "walk.csv", "terse", 2000)
    other_walk = make_log(large.with_name("other.log"), "walk.csv", "terse", 15000)
    on_small, on_large = other_commands(flapscope, small, other_walk), other_commands(flapscope, large, other_walk)
    print("\n| With a world | 2,000 frames | 318,000 frames |\n|---|---:|---:|")
    for name in on_small:
        few, many = best_of(3, on_small[name], on_large[name])
        print(f"| {name} | {few.seconds:.3f} s | {many.seconds:.3f} s |", flush=True)


def main() -> None:
    if not GAME.exists():
        sys.exit("The benchmark needs the reference data in ../shared, which is absent.")
    build = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        log = make_log(Path(folder) / "terse.log", "walk.csv", "terse", 318_000)
        print("| Work | Measured | Goal | Met |\n|---|---|---|---|")
        measure_reports(build / "flapscope", log)
        measure_sweeps(build)
        measure_scan(build / "flapscope")
        measure_window(build)
        measure_other_commands(build / "flapscope", log)


if __name__ == "__main__":
    main()

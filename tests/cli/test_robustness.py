"""Threads, full disks, interruptions and limits."""

import os
import resource
import signal
import struct
import subprocess
import time
import unittest

from harness import AFTER, BEFORE, COTTAGE, FLAPSCOPE, Case

WORLD = ("--world", COTTAGE)


def sized(data):
    return struct.pack("<I", len(data)) + data


def with_fifty_million_frames(description):
    frames_and_columns = struct.pack("<QI", 1173, 20)
    return description.replace(frames_and_columns, struct.pack("<QI", 50_000_000, 20)), sized(b"x") * 13_000


def with_a_deep_tree(description):
    """One cell whose BSP is a chain, in the layout of docs/worlds.md."""
    levels = 200_000
    cell = struct.pack("<3I13f3I", 2, 1, 0x01010100, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, levels)
    nodes = b"".join(struct.pack("<8f3I", 0, 0, 1, 0, 0, 0, 0, 1, (i + 1) % levels, 0, 0) for i in range(levels))
    at = 0
    for _ in ("name", "origin"):
        at += 4 + struct.unpack_from("<I", description, at)[0]
    return description[:at] + sized(cell + nodes) + description[at + 4:], None


class Robustness(Case):
    def edited_flapz(self, edit):
        """`edit` takes the unpacked description, and returns another with the frame chunks, or None to keep them."""
        packed, plain = self.folder / "edited.flapz", self.folder / "description"
        self.flapscope("convert", BEFORE, "-o", packed)
        data = packed.read_bytes()
        end = 16 + struct.unpack_from("<I", data, 12)[0]
        description, chunks = edit(subprocess.check_output(["zstd", "-dc"], input=data[16:end]))
        plain.write_bytes(description)
        packed.write_bytes(data[:12] + sized(subprocess.check_output(["zstd", "-c", plain])) + (chunks or data[end:]))
        return packed

    def long_log(self, copies):
        return self.write("long.log", BEFORE.read_text() * copies + AFTER.read_text())

    def test_output_is_the_same_on_any_number_of_threads(self):
        log = self.long_log(12)
        for command in (["report", log, "--format", "json"], ["report", log, "--format", "html"], ["replay", log],
                        ["diff", log, AFTER, "--format", "json"], ["diff", log, "--vs-port", "rust", "--format", "csv"],
                        ["inspect", log], ["convert", log], ["scan", "--port", "feet", "--format", "json"]):
            outputs = set()
            for threads in (1, 2, 7):
                output = self.folder / "output.flapz"
                self.flapscope(*command, *WORLD, "--threads", threads, "-o", output, code=int(command[0] == "diff"))
                outputs.add(output.read_bytes())
            self.assertEqual(len(outputs), 1, command)

    def test_a_full_disk_leaves_the_old_output(self):
        def small_quota():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        for command, name in (("replay", "out.csv"), ("convert", "out.flapz"), ("report", "out.html")):
            output = self.write(name, "old")
            done = self.flapscope(command, BEFORE, *WORLD, "-o", output, code=2, preexec_fn=small_quota)
            self.assertIn("cannot write", done.stderr)
            self.assertEqual(output.read_text(), "old")
        self.assertEqual(len(list(self.folder.iterdir())), 3)
        with open("/dev/full", "w") as full:
            self.assertEqual(subprocess.run([FLAPSCOPE, "report", BEFORE], stdout=full, stderr=full).returncode, 2)

    def test_a_closed_pipe_ends_it_quietly(self):
        with subprocess.Popen([FLAPSCOPE, "replay", self.long_log(5), *WORLD],
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", -signal.SIGPIPE))

    def test_an_interruption_leaves_no_partial_output(self):
        log, output = self.long_log(200), self.folder / "out.csv"
        for _ in range(10):  # It may finish between two looks, which shows nothing.
            with subprocess.Popen([FLAPSCOPE, "replay", log, *WORLD, "-o", output, "--threads", "1"],
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                while process.poll() is None and not list(self.folder.glob("*.partial")):
                    time.sleep(0.001)
                process.send_signal(signal.SIGINT)
            if not output.exists():
                break
            output.unlink()
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(list(self.folder.iterdir()), [log])

    @unittest.skipIf(os.environ.get("FLAPSCOPE_SANITIZED") == "1", "ASan reserves more address space than the cap")
    def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_time(self):
        def caps():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
            resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

        def run(*arguments, code):
            return self.flapscope("report", *arguments, "--threads", "2", code=code, preexec_fn=caps)

        good = BEFORE.read_text().splitlines(keepends=True)[1]
        for complaint, code, text in (("longer than", 2, good + "[flap] a=" + "x" * 30_000_000 + "\n"),
                                      ("keys", 2, "".join(f"[flap-cam] k{i}=1\n" for i in range(200_000))),
                                      ("1,000,000", 0, "".join(f"[flap-cam] k=v{i}\n" for i in range(1_200_000)))):
            self.assertIn(complaint, run(self.write("huge.log", text), code=code).stderr)
        bomb = self.folder / "bomb.zst"
        for complaint, line in (("200,000,000 lines", b"\n"), ("50,000,000 probe lines", b"[flap-cam] ok=Y\n"),
                                ("8 GB", b"x" * 65535 + b"\n")):
            part = subprocess.run(["zstd", "-c"], input=line * ((64 << 20) // len(line)), capture_output=True).stdout
            bomb.write_bytes(part * 150)
            self.assertIn(complaint, run(bomb, code=2).stderr)
        boom = "[flap-sweep] cell=0x8C7A0021 player=(100,2,20) sought=(100,2,1e30) eye=(100,2,23)\n"
        self.assertIn("boom is longer", run(self.write("boom.log", boom * 1000), *WORLD, code=0).stdout)
        for complaint, edit in (("would unpack", with_fifty_million_frames), ("deeper than", with_a_deep_tree)):
            self.assertIn(complaint, run(self.edited_flapz(edit), code=2).stderr)
        self.assertIn("nested", run(BEFORE, "--where", "(" * 60_000, code=2).stderr)
        self.assertIn("nest", run(BEFORE, "--world", self.write("deep.json", "[" * 5_000_000), code=2).stderr)

"""Runs the programs that the tests are about."""

import os
import select
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

TOOLS = Path(os.environ["AUTOCONV_TOOLS"])
Result = subprocess.CompletedProcess[bytes]


class ProgramTest(unittest.TestCase):
    """Each test has a folder of its own, in which the program runs."""

    program = "autoconv"

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name: str, content: bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def call(self, *arguments: str, data: bytes = b"", status: int | None = 0) -> Result:
        command = [str(TOOLS / self.program), *arguments]
        done = subprocess.run(command, input=data, capture_output=True, cwd=self.folder, timeout=60)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        command = [str(TOOLS / self.program), *arguments]
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def first_output(self, data: bytes, *arguments: str) -> bytes:
        """What comes out while the input stays open."""
        process = self.start(*arguments)
        assert process.stdin and process.stdout
        process.stdin.write(data)
        self.assertTrue(select.select([process.stdout], [], [], 30)[0], "the output is held back")
        return process.stdout.read(4096)

    def peak_mebibytes(self, blocks: Iterable[bytes], *arguments: str) -> float:
        command = [str(TOOLS / self.program), *arguments]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
            assert process.stdin
            process.stdin.writelines(blocks)
            status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

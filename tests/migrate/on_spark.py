"""Spark, with two workers of which one is killed midway, writes what one machine does.

It needs spark-submit on the PATH; see docs/clusters.md.
"""

import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from clusters import SAMPLES, make_collection, make_site
from programs import TOOLS, ProgramTest
from trees import snapshot


def descendants(process: int) -> list[int]:
    try:
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
    except OSError:
        return []
    children = [int(number) for text in lists for number in text.split()]
    return children + [lower for child in children for lower in descendants(child)]


def command_of(process: int) -> bytes:
    try:
        return Path(f"/proc/{process}/cmdline").read_bytes()
    except OSError:
        return b""


def kill_a_busy_worker(job: "subprocess.Popen[bytes]") -> int:
    """Kills an executor and all under it while it writes. Returns how many executors there were."""
    while job.poll() is None:
        executors = [one for one in descendants(job.pid) if b"ExecutorBackend" in command_of(one)]
        for executor in executors:
            family = descendants(executor)
            if any(b"--plan" in command_of(one) for one in family):
                subprocess.run(["kill", f"-{signal.SIGKILL:d}", *map(str, [executor, *family])])
                return len(executors)
        time.sleep(0.01)
    return 0


class OnSpark(ProgramTest):
    program = "autoconv-migrate"

    def check(self) -> None:
        self.call("old", "whole")
        command = [
            *(
                "spark-submit",
                "--master",
                "local-cluster[2,1,1024]",
                "--conf",
                "spark.ui.enabled=false",
            ),
            *(str(SAMPLES / "with_spark.py"), "old", "new", "work"),
        ]
        path = f"{TOOLS}:{os.environ['PATH']}"
        environment = {
            **os.environ,
            "PATH": path,
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "localhost",
        }
        with (self.folder / "log").open("wb") as log:
            job = subprocess.Popen(command, cwd=self.folder, env=environment, stderr=log)
            executors = kill_a_busy_worker(job)
            job.wait(600)
        messages = (self.folder / "log").read_text()
        self.assertEqual((job.returncode, executors), (0, 2), messages[-3000:])
        self.assertIn("Lost executor", messages)
        self.assertTrue(snapshot(self.folder / "new") == snapshot(self.folder / "whole"))

    def test_a_collection(self) -> None:
        make_collection(self.folder / "old", archives=16, pages=1000)
        self.check()

    def test_a_site(self) -> None:
        make_site(self.folder / "old", pages=8000)
        self.check()


if __name__ == "__main__":
    unittest.main()

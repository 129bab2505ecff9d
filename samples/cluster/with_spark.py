"""spark-submit with_spark.py SRC DST WORK [OPTION...]

Migrates SRC to DST on a Spark cluster. WORK is a folder for the plan and the reports. All three
are on storage that every worker mounts, and autoconv-migrate is at the same place on each.
Only names and lines of JSON pass through Spark.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext, StorageLevel

TASKS_PER_CORE = 8


def main() -> int:
    source, destination, work = map(os.path.abspath, sys.argv[1:4])
    program = ["autoconv-migrate", *sys.argv[4:]]
    os.makedirs(work, exist_ok=True)
    plan = ["--plan", f"{work}/plan", source, destination]

    manifest = subprocess.check_output([*program, "--list", source]).decode().split("\n")[:-1]
    with SparkContext(appName="autoconv-migrate") as spark:
        tasks = min(len(manifest), spark.defaultParallelism * TASKS_PER_CORE)
        items = spark.parallelize(manifest, tasks)

        def share_out(name: str, *arguments: str) -> str:
            task = [*program, "--jobs", "1", "--silent", "--keep-going", "--files-from", "-"]
            # Without checkCode, Spark takes a task that crashed for one that succeeded.
            command = shlex.join([*task, *arguments])
            lines = items.pipe(command, {"PATH": os.environ["PATH"]}, checkCode=True).persist(
                StorageLevel.DISK_ONLY
            )
            lines.count()  # runs every task now; the iterator below would run them one by one
            with Path(work, name).open("w", encoding="utf-8") as collected:
                collected.writelines(line + "\n" for line in lines.toLocalIterator())
            return f"{work}/{name}"

        survey = share_out("survey", "--survey", source)
        subprocess.run([*program, "--make-plan", survey, *plan], check=True)
        results = share_out("results", *plan)

    reports = ["--report", f"{work}/report.jsonl", "--review", f"{work}/review.html"]
    return subprocess.run([*program, "--finish", results, *reports, *plan]).returncode


if __name__ == "__main__":
    sys.exit(main())

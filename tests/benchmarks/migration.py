#!/usr/bin/env python3
"""Times autoconv-migrate beside `cp -r` for a site, or beside gzip for an archive."""

import argparse
import gzip
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "migrate"))
from trees import gbk  # noqa: E402
from warc_records import response  # noqa: E402


def pages_in(folder: Path) -> Iterator[tuple[int, Path, bytes]]:
    """The legacy pages over and over, each time with its round's number."""
    found = [
        (path.relative_to(folder), path.read_bytes()) for path in sorted(folder.rglob("*.htm*"))
    ]
    for number in itertools.count():
        yield from ((number, path, content) for path, content in found)


def compare(commands: dict[str, str], folder: Path, runs: int, size: int) -> None:
    """Each command writes `out`. They take turns, and the best run of each counts."""
    best: dict[str, tuple[float, str, int]] = {}
    for run in range(runs):
        for number, (name, command) in enumerate(commands.items()):
            started = time.perf_counter()
            timed = ["time", "-f", "%U %S %M", "sh", "-c", command]
            done = subprocess.run(timed, cwd=folder, capture_output=True, text=True)
            seconds = time.perf_counter() - started
            assert done.returncode in (0, 2), done.stderr
            out = folder / "out"
            result = (seconds, done.stderr.splitlines()[-1], out.stat().st_size * out.is_file())
            best[name] = min(best.get(name, result), result)
            # ext4 is slow to hand out inodes that were just freed, so nothing is deleted yet.
            out.rename(folder / f"out-{run}-{number}")
    peer = next(iter(best.values()))[0]
    for name, (seconds, usage, written) in best.items():
        user, system, kibibytes = map(float, usage.split())
        print(
            f"{name:28}{seconds:7.2f} s {seconds / peer:5.2f}x {size / seconds / 1e6:6.0f} MB/s"
            f"{user + system:7.2f} s CPU {kibibytes / 1024:5.0f} MiB"
            + (f" {written / 1e6:6.0f} MB written" if written else "")
        )


def time_site(options: argparse.Namespace, folder: Path) -> None:
    size = 0
    for number, path, content in itertools.islice(pages_in(options.pages), options.count):
        target = folder / "old" / os.fsdecode(gbk(f"第{number}部分/{path}"))
        target.parent.mkdir(parents=True, exist_ok=True)
        size += target.write_bytes(content)
    print(f"{options.count} pages, {size / 1e6:.0f} MB")
    ours = {f"autoconv-migrate -j{n}": f"{options.program} -sj{n} old out" for n in (1, 2)}
    compare({"cp -r": "cp -r old out", **ours}, folder, options.runs, size)


def time_archive(options: argparse.Namespace, folder: Path) -> None:
    size = 0
    with (folder / "old.warc.gz").open("wb") as archive:
        for serial, (_, _, content) in enumerate(pages_in(options.pages)):
            one = response(f"http://example.org/{serial}.htm", content)
            archive.write(gzip.compress(one, 6))
            if (size := size + len(one)) >= options.megabytes * 1e6:
                break
    packed = (folder / "old.warc.gz").stat().st_size
    print(f"{serial + 1} records, {size / 1e6:.0f} MB, {packed / 1e6:.0f} MB compressed")
    ours = {f"autoconv-migrate -j{n}": f"{options.program} -sj{n} old.warc.gz out" for n in (1, 2)}
    peer = {"gzip -dc | gzip -6": "gzip -dc old.warc.gz | gzip -6 > out"}
    compare({**peer, **ours}, folder, options.runs, size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["site", "archive"])
    parser.add_argument("program", type=lambda name: os.path.abspath(shutil.which(name) or name))
    parser.add_argument("pages", type=Path, help="a folder of GBK pages with UTF-8 names")
    parser.add_argument("--count", type=int, default=7000, help="pages in the site")
    parser.add_argument("--megabytes", type=int, default=1000, help="size of the archive, unpacked")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (time_site if options.kind == "site" else time_archive)(options, Path(folder))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""The speed and peak memory of autoconv-url, as a whole process.

benchmark.py build/tools/autoconv-url CHINESE.txt

The keywords are cut at random from a Chinese text in UTF-8; half are escaped as GB18030.
"""

import argparse
import random
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import quote, unquote

LINE = (
    '192.0.2.1 - - [04/Mar/2011:10:02:11 +0800] "GET /a.html HTTP/1.1" 200 512 '
    '"http://www.baidu.com/s?wd={}&p=1" "Mozilla/5.0 (Windows NT 5.1)"\n'
)
SHORT_LINE = '192.0.2.1 - - [04/Mar/2011:10:02:11 +0800] "GET /s?wd={}&p=1 HTTP/1.1" 200 512\n'


def escaped_keywords(text: str, count: int) -> list[str]:
    rng = random.Random(1)
    found = []
    for run in rng.choices(re.findall(r"[\u4e00-\u9fa5]{2,}", text), k=count):
        size = min(len(run), rng.randint(2, 6))
        start = rng.randint(0, len(run) - size)
        found.append(quote(run[start : start + size], encoding=rng.choice(("gb18030", "utf-8"))))
    return found


def measure(command: list[str], log: Path) -> str:
    timed = ["time", "-q", "-f", "%M", *command, "-s", str(log)]
    seconds = []
    for _ in range(5):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    speed = log.stat().st_size / 1e6 / min(seconds)
    return f"{speed:6.0f} MB/s {int(done.stderr) / 1024:5.1f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("text", type=Path)
    args = parser.parse_args()
    words = escaped_keywords(args.text.read_text("utf-8"), 100_000)
    plain = [f"word{number}" for number in range(len(words))]
    rows = [
        ("decode, no escapes", ["decode"], LINE, plain, 25),
        ("decode, a keyword in every line", ["decode"], LINE, words, 4),
        ("decode, the same in short lines", ["decode"], SHORT_LINE, words, 4),
        ("recode -t UTF-8", ["recode", "-t", "UTF-8"], LINE, words, 4),
        ("keywords", ["keywords"], LINE, words, 2),
        ("encode -t GBK", ["encode", "-t", "GBK"], "/搜索/{}/第一页.html\n", plain, 8),
    ]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        for name, arguments, line, terms, repeats in rows:
            log.write_text("".join(map(line.format, terms)) * repeats, "utf-8")
            print(f"{name:34}{measure([args.program, *arguments], log)}")
    lines = list(map(LINE.format, words))
    start = time.process_time()
    for line in lines:
        unquote(line)
    speed = sum(map(len, lines)) / 1e6 / (time.process_time() - start)
    print(f"{'Python unquote, UTF-8 only':34}{speed:6.0f} MB/s")


if __name__ == "__main__":
    main()

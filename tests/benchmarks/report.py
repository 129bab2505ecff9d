"""Prints the table of speeds as Markdown, and draws the chart: report.py BUILD CORPUS CHART.svg"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from race import SMALL, Result, races

Rates = dict[str, dict[str, float]]
CJK_SOURCES = ("Hans from GB18030", "BIG5-HKSCS", "CP932", "EUC-JP", "CP949")
DETECTION_WANTED = {"one word": 2, "one line": 5, "a real file": 50}
SLOWEST_WANTED = 20e6


def library_rates(build: Path, corpus: Path) -> Rates:
    """Bytes or inputs a second, by row and runner: the best of seven runs in random order."""
    command = [str(build / "tests/benchmarks/library-benchmark"), str(corpus)]
    command += ["--benchmark_format=json", "--benchmark_min_time=0.05", "--benchmark_repetitions=7"]
    command += ["--benchmark_enable_random_interleaving"]
    with tempfile.TemporaryDirectory() as scratch:
        output = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, check=True).stdout
    rates: Rates = defaultdict(dict)
    for run in sorted(json.loads(output)["benchmarks"], key=lambda run: run["family_index"]):
        if run["run_type"] == "iteration":
            row, runner = run["run_name"].split("/")[0].split("|")
            rate = run.get("bytes_per_second") or run["items_per_second"]
            rates[row][runner] = max(rate, rates[row].get(runner, 0))
    return rates


def ratio(value: float, wanted: float | None = None) -> str:
    shown = f"{value:.1f}x" if value >= 2 else f"{value:.2f}x"
    if wanted is None:
        return shown
    return f"{shown} ({wanted:g})" if value >= wanted else f"**{shown}** ({wanted:g})"


def speed(rate: float) -> str:
    return f"{rate / 1e6:,.0f}"


def table(title: str, header: str, rows: list[list[str]]) -> None:
    print(f"### {title}\n\n| {header} |\n|{'---|' * (header.count('|') + 1)}")
    print("".join(f"| {' | '.join(row)} |\n" for row in rows))


def rows_of(rates: Rates, group: str) -> Iterator[tuple[str, dict[str, float]]]:
    for row, runners in rates.items():
        if row.startswith(f"{group}: "):
            yield row.removeprefix(f"{group}: "), runners


def print_command(results: list[Result]) -> None:
    by_work = {one.work: one for one in results}
    rows = []
    for one in results:
        if not one.work.endswith("piped"):
            piped = by_work.get(f"{one.work}, piped")
            rows.append(
                [
                    one.work,
                    f"{one.seconds * 1e3:.1f}",
                    ratio(one.peer_seconds / one.seconds, one.wanted),
                    ratio(piped.peer_seconds / piped.seconds, piped.wanted) if piped else "",
                ]
            )
    table("The command", "Work | ms | against iconv | through a pipe", rows)


def print_converter(rates: Rates) -> None:
    rows = []
    for work, runners in rows_of(rates, "converter"):
        best, icu = next(iter(runners.values())), runners["ICU"]
        wanted = 8 if work.endswith(CJK_SOURCES) else 6 if work == "ru from CP1251" else None
        avx2 = ratio(runners["avx2"] / icu, wanted and 0.75 * wanted) if "avx2" in runners else ""
        peer = ratio(best / runners["simdutf"], 0.8) if "simdutf" in runners else ""
        rows.append(
            [
                work,
                speed(best),
                ratio(best / icu, wanted),
                avx2,
                ratio(runners["baseline"] / icu),
                peer,
            ]
        )
    for work, runners in rows_of(rates, "validation"):
        peer = ratio(runners["autoconv"] / runners["simdutf"], 0.8) if "simdutf" in runners else ""
        rows.append(
            [f"{work}, validating UTF-8 alone", speed(runners["autoconv"]), "", "", "", peer]
        )
    table(
        "The converter",
        "Work | MB/s | against ICU | AVX2 tier | baseline tier | against simdutf",
        rows,
    )


def print_streams(rates: Rates) -> None:
    read, lines = rates["stream: read"], rates["stream: getline"]
    rows = [
        [
            f"`{name}`",
            speed(rate),
            ratio(rate / read["transcoder"], 0.8 if name == "istream" else None),
        ]
        for name, rate in read.items()
    ]
    against_plain = ratio(lines["istream"] / lines["std::ifstream"], 0.5)
    rows.append(["`getline`", speed(lines["istream"]), f"{against_plain}, against `std::ifstream`"])
    table("Streams, from GB18030", "Interface | MB/s | against the transcoder", rows)


def print_detection(rates: Rates) -> None:
    rows = []
    for work, runners in rows_of(rates, "detect"):
        for runner, rate in runners.items():
            if runner != "uchardet":
                name = work if runner == "detect" else f"{work}, {runner}"
                rows.append(
                    [
                        name,
                        f"{1e6 / rate:.1f}",
                        ratio(rate / runners["uchardet"], DETECTION_WANTED[work]),
                    ]
                )
    table("Detection", "Input | µs | against uchardet", rows)


def print_resisting(rates: Rates) -> None:
    rows = []
    for work, runners in rows_of(rates, "resists"):
        rate = runners["transcoder"]
        met = rate >= SLOWEST_WANTED or work == "1-byte chunks"
        rows.append([work, speed(rate) if met else f"**{speed(rate)}**"])
    table("Inputs that resist", f"Input | MB/s ({speed(SLOWEST_WANTED)})", rows)


def chart(results: list[Result]) -> str:
    shown = [one for one in results if one.size >= SMALL and not one.work.endswith("piped")]
    left, width, pitch = 190, 420, 30
    scale = width / max(one.size / one.seconds for one in shown)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{len(shown) * pitch + 50}"',
        ' font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{left}" y="22">MB/s: <tspan fill="#1f6feb">autoconv, detecting</tspan> and',
        ' <tspan fill="#6e7781">glibc iconv, told the encoding</tspan></text>',
    ]
    for number, one in enumerate(shown):
        top, ours, theirs = 38 + number * pitch, one.size / one.seconds, one.size / one.peer_seconds
        parts += [
            f'<text x="{left - 8}" y="{top + 15}" text-anchor="end">{one.work}</text>',
            f'<rect x="{left}" y="{top}" width="{ours * scale:.0f}" height="13" fill="#1f6feb"/>',
            f'<rect x="{left}" y="{top + 14}" width="{theirs * scale:.0f}" height="8"',
            ' fill="#afb8c1"/>',
            f'<text x="{left + ours * scale + 6:.0f}" y="{top + 12}">',
            f"{speed(ours)} ({ratio(ours / theirs)})</text>",
        ]
    return "\n".join(parts) + "</svg>\n"


def main() -> None:
    build, corpus, picture = (Path(argument).resolve() for argument in sys.argv[1:])
    results = list(races(str(build / "tools/autoconv"), corpus))
    print_command(results)
    picture.write_text(chart(results), "utf-8")
    rates = library_rates(build, corpus)
    print_converter(rates)
    print_streams(rates)
    print_detection(rates)
    print_resisting(rates)


if __name__ == "__main__":
    main()

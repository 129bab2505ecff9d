"""Holds the command to published test data: standards.py AUTOCONV CORPUS

CORPUS has standards/indexes.json and encodings.json (the WHATWG Encoding Standard),
standards/html-prescan (html5lib's tests) and pages/*.html (real GB2312 pages).
"""

import json
import re
import subprocess
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

AUTOCONV, CORPUS = sys.argv[1], Path(sys.argv[2])
INDEXES = json.loads((CORPUS / "standards/indexes.json").read_bytes())
Row = tuple[bytes, str | None]


def run(data: bytes, *options: str) -> bytes:
    return subprocess.run([AUTOCONV, *options], input=data, capture_output=True).stdout


def pairs(index: str, leads: list[int], trails: list[int], prefix: bytes = b"") -> Iterator[Row]:
    codes = (prefix + bytes([lead, trail]) for lead in leads for trail in trails)
    for data, code in zip(codes, INDEXES[index], strict=False):
        yield data, code and chr(code)


def span(first: int, last: int) -> list[int]:
    return list(range(first, last + 1))


def gb18030_four_bytes() -> Iterator[Row]:
    ranges = INDEXES["gb18030-ranges"]
    for (start, code), (end, _) in zip(ranges, ranges[1:], strict=False):
        for at in range(start, min(end, 39420)):
            data = bytes(
                [0x81 + at // 12600, 48 + at // 1260 % 10, 0x81 + at // 10 % 126, 48 + at % 10]
            )
            yield data, chr(0xE7C7 if at == 7457 else code + at - start)


class Standards(unittest.TestCase):
    def decodes(self, label: str, rows: list[Row]) -> None:
        text = run(b"\n".join(data for data, _ in rows), "-f", label, "--on-error", "replace")
        for (data, expected), found in zip(rows, text.decode().split("\n"), strict=True):
            spared = chr(data[-1]) if data[-1] < 0x80 else ""
            self.assertEqual(found, expected or "\ufffd" + spared, f"{label} {data.hex()}")

    def test_single_byte_encodings(self) -> None:
        for name, index in INDEXES.items():
            if len(index) == 128:
                self.decodes(
                    name, [(bytes([128 + at]), code and chr(code)) for at, code in enumerate(index)]
                )

    def test_chinese(self) -> None:
        leads = span(0x81, 0xFE)
        gbk = pairs("gb18030", leads, span(0x40, 0x7E) + span(0x80, 0xFE))
        self.decodes("gb2312", [*gbk, *gb18030_four_bytes(), (b"\x80", "€")])
        big5 = dict(pairs("big5", leads, span(0x40, 0x7E) + span(0xA1, 0xFE)))
        big5 |= {
            b"\x88\x62": "Ê\u0304",
            b"\x88\x64": "Ê\u030c",
            b"\x88\xa3": "ê\u0304",
            b"\x88\xa5": "ê\u030c",
        }
        self.decodes("big5", list(big5.items()))

    def test_japanese_and_korean(self) -> None:
        euc = span(0xA1, 0xFE)
        self.decodes("euc-kr", list(pairs("euc-kr", span(0x81, 0xFE), span(0x41, 0xFE))))
        self.decodes("euc-jp", [*pairs("jis0208", euc, euc), *pairs("jis0212", euc, euc, b"\x8f")])
        rows = list(
            pairs(
                "jis0208", span(0x81, 0x9F) + span(0xE0, 0xFC), span(0x40, 0x7E) + span(0x80, 0xFC)
            )
        )
        rows[8836:10716] = [
            (data, chr(0xE000 + at)) for at, (data, _) in enumerate(rows[8836:10716])
        ]
        self.decodes("shift_jis", rows)
        seven = span(0x21, 0x7E)
        jis = [
            (b"\x1b$B" + data + b"\x1b(B", text) for data, text in pairs("jis0208", seven, seven)
        ]
        self.decodes("iso-2022-jp", [row for row in jis if row[1]])

    def test_labels(self) -> None:
        for group in json.loads((CORPUS / "standards/encodings.json").read_bytes()):
            for one in group["encodings"]:
                for label in set(one["labels"]) - {"replacement", "x-user-defined"}:
                    self.assertNotEqual(run(b"a", "-t", label), b"", label)

    def test_prescan(self) -> None:
        """A page is relabelled exactly when the standard finds a label in it."""
        for path in CORPUS.glob("standards/html-prescan/tests*.dat"):
            for page, label in re.findall(
                rb"(?s)#data\n(.*?)\n#encoding\n(\S+)", path.read_bytes()
            ):
                declared = label.lower() != b"windows-1252" or b"ISO-8859-1" in page
                if page.isascii():
                    self.assertEqual(b"KOI8-U" in run(page, "-t", "KOI8-U"), declared, page[:300])

    def test_real_pages(self) -> None:
        pages = sorted(CORPUS.glob("pages/*.html"))
        self.assertTrue(pages)
        for path in pages:
            done = subprocess.run([AUTOCONV, "--keep-label", path], capture_output=True)
            self.assertEqual(done.stdout.decode(), path.read_bytes().decode("gb18030"), path)
            self.assertEqual(done.returncode, 0, path)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])

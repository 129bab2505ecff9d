"""Runs autoconv and glibc's iconv side by side. docs/iconv.md lists where they differ."""

import subprocess
import unittest

from programs import ProgramTest
from texts import CHINESE, GBK, RUSSIAN, UTF8

WESTERN = "Voilà, Grüße\r\n"
TEXTS = {
    CHINESE: "GB2312 gbk CP936 GB18030 EUC-CN ISO-2022-CN",
    "繁體中文許功蓋\n": "BIG5 CN-BIG5 BIG5-HKSCS CP950 EUC-TW",
    "日本語のテキスト\n": "SJIS SHIFT_JIS CP932 SJIS-WIN EUC-JP EUC-JP-MS EUCJP-WIN ISO-2022-JP",
    "한국어 문장\n": "EUC-KR UHC CP949 MSCP949 ISO-2022-KR",
    RUSSIAN: "CP1251 MS-CYRL KOI8-R KOI8-U KOI8-RU CP866 MAC-UK CP10007 ISO-8859-5 CP1154",
    WESTERN: "latin1 ISO8859-1 ISO_8859-15 MS-ANSI CP850 858 MACINTOSH IBM037 UTF-7 UTF-7-IMAP",
    "Zażółć gęślą\n": "MS-EE LATIN2 LATIN7 LATIN10 ISO-8859-16",
    "a中😀\n": "utf8 UTF-8// ISO-10646/UTF8/ UTF-16 UTF-16LE UTF-16BE UTF-32 UTF-32BE WCHAR_T",
    "\ufeffa中\n": "UCS-2 UCS-2LE UCS-2BE UCS-4 UCS-4LE UCS-4BE UNICODE UTF-16 UTF-8",
}


class DropIn(ProgramTest):
    def same(self, words: str, data: bytes = b"") -> bytes:
        theirs = subprocess.run(
            ["/usr/bin/iconv", *words.split()],
            input=data,
            capture_output=True,
            cwd=self.folder,
            env={"LC_ALL": "C.UTF-8"},
        )
        with self.subTest(words, data=data[:20]):
            ours = self.call(*words.split(), data=data, status=theirs.returncode)
            self.assertEqual(ours.stdout, theirs.stdout)
            self.assertEqual(bool(ours.stderr), bool(theirs.stderr), ours.stderr)
        return theirs.stdout

    def test_labels_both_ways(self) -> None:
        for text, labels in TEXTS.items():
            for label in labels.split():
                encoded = self.same(f"-f UTF-8 -t {label}", text.encode())
                self.assertTrue(encoded, label)
                self.same(f"-f {label} -t UTF-8", encoded)
                self.same(f"-f {label} -t UTF-16")

    def test_spellings_of_the_flags(self) -> None:
        self.file("a", GBK + b"\xff")
        self.file("-b", GBK)
        for words in (
            "-fgbk -tutf8 -cs a",
            "a -csf gbk -t utf8",
            "--from-code=gbk --to-code=utf8 -c a a",
            "--from gbk --to=utf8 --sil a",
            "--f=gbk --t utf8 --out - -c a",
            "-f gbk -t utf8 -- -b",
            "-f latin1 -f gbk -t utf8 -o- -c - a",
            "-f gbk --to-code= -c a",
            "-f gbk -t // -c a",
            "--verbose -f gbk -t utf8 ./-b",
            "--verb -c -c -f gbk//IGNORE -t utf8//FOO a",
            "-Z",
            "--ver",
            "-f",
        ):
            self.same(words, GBK)
        for flag in ("-?", "--help", "--usage", "-V", "--version", "--li"):
            self.assertTrue(self.call(flag).stdout)

    def test_faults(self) -> None:
        for data in (b"a\xffb", "a€b".encode(), b"a\xe4\xb8", b"\xef\xbb\xbfa", b"a\xed\xa0\x80b"):
            for options in ("", "-c", "-s"):
                self.same(f"{options} -f utf8 -t latin1", data)
        for suffix in ("IGNORE", "IGNORE -c", "TRANSLIT", "TRANSLIT//IGNORE", "translit,ignore -c"):
            self.same(f"-f utf8 -t ascii//{suffix}", "é€中 a".encode())
            self.same(f"-f utf8 -t ascii//{suffix}", b"a\xffb")

    def test_a_cut_character_is_reported_after_many_dropped_ones(self) -> None:
        self.same("-c -f utf8 -t ascii", b"\xffa" * 20 + b"\xe4\xb8")

    def test_narrow_labels_mean_what_they_say(self) -> None:
        self.same("-f ISO-8859-1 -t utf8", bytes(range(256)))
        self.same("-f ASCII -t utf8", b"a\xe9")
        for label, text in (
            ("GB2312", "中華"),
            ("GBK", "中😀"),
            ("EUC-KR", "가똠"),
            ("UCS-2", "a😀"),
        ):
            self.same(f"-f utf8 -t {label}", text.encode())

    def test_byte_orders(self) -> None:
        for data in (b"a\0", b"\xfe\xff\0a", b"\xff\xfea\0", b"\xff\xfe\0\xd8a\0", b"a\0b"):
            for label in ("UTF-16", "UTF-16LE", "UCS-2"):
                self.same(f"-f {label} -t utf8", data)

    def test_transliteration(self) -> None:
        text = "€£¥©®™ àÉîõüÇñßæØŒłđ ‘a’ “b” „c“ «d» – — … • ×±¬ 1½ ⅓ ① ≠≮≤→ ﬁＡ\u00a0中"
        self.same("-f utf8 -t ascii//TRANSLIT", text.encode())
        self.same("-f utf8 -t latin1//TRANSLIT", text.encode())

    def test_several_files(self) -> None:
        self.file("good", UTF8)
        self.file("bad", b"a\xffb")
        for names in ("good good", "missing good", "good bad good", "-o missing/out good"):
            self.same(f"-f utf8 -t utf-16 {names}")

    def test_unknown_labels(self) -> None:
        self.same("-f nonsense -t utf8", b"a")
        self.assertIn(b"did you mean 'SHIFT_JIS'", self.call("-f", "shift-jsi", status=1).stderr)

    def test_encodings_that_only_glibc_has(self) -> None:
        for labels, text in {
            "johab cp1361": "우산을 챙기세요",
            "VISCII TCVN": "Hôm nay trời đẹp",
            "SHIFT_JISX0213 EUC-JISX0213 ISO-2022-JP-3": "駅前の𠮟責か",
            "KOI8-T PT154 RK1048": "Қор меборад",
            "ARMSCII-8": "Հայաստան",
            "GEORGIAN-PS": "საქართველო",
            "ISO6937": "café",
        }.items():
            for label in labels.split():
                data = self.same(f"-f utf8 -t {label}", text.encode() * 9000)
                self.assertEqual(self.same(f"-f {label} -t utf8", data), text.encode() * 9000)
        self.same("-f utf8 -t viscii", "ab中cd".encode())
        self.same("-c -f utf8 -t viscii", "ab中cd".encode())
        self.same("-f johab -t utf8", b"ab\xff\xffcd")
        self.same("-f johab -t utf8", b"ab\x88")
        self.call("-t", "viscii", data="flag \U000e0041 tag".encode(), status=1)

    def test_the_list_has_the_same_form(self) -> None:
        listed = self.call("-l").stdout.decode().splitlines()
        self.assertLessEqual({"UTF-8//", "GB2312//", "LATIN1//", "WINDOWS-1252//"}, set(listed))
        for label in listed[::40]:
            self.call("-f", label)

    def test_gbk_is_read_under_the_label_gb2312(self) -> None:
        self.assertEqual(
            self.call("-f", "gb2312", data="中華".encode("gbk")).stdout.decode(), "中華"
        )


if __name__ == "__main__":
    unittest.main()

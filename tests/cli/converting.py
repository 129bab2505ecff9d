"""The autoconv command as a filter and as a detector."""

import json
import random
import signal
import subprocess
import unittest

from programs import TOOLS, ProgramTest
from texts import CHINESE, DAMAGED, GBK, GZIP, LETTER, RUSSIAN, STRICT, UTF8


class Converting(ProgramTest):
    def test_each_file_is_detected_alone(self) -> None:
        self.file("a", GBK)
        self.file("b", RUSSIAN.encode("koi8-r"))
        done = self.call("a", "-", "b", data=CHINESE.encode("utf-16"))
        self.assertEqual((done.stdout.decode(), done.stderr), (CHINESE * 2 + RUSSIAN, b""))
        self.assertEqual(self.call().stdout, b"")

    def test_byte_order_marks(self) -> None:
        marked = CHINESE.encode("utf-8-sig")
        self.file("a", marked)
        self.assertEqual(self.call("a").stdout, UTF8)
        self.assertEqual(self.call("--bom", "a", "a").stdout, marked + UTF8)
        self.assertEqual(self.call("-t", "utf-16", "a", "a").stdout, (CHINESE * 2).encode("utf-16"))

    def test_error_policies(self) -> None:
        policies = {
            "replace": "\ufffd" + CHINESE,
            "skip": CHINESE,
            "escape": r"\xFF" + CHINESE,
            "stop": "",
        }
        for policy, rest in policies.items():
            done = self.call("--on-error", policy, data=DAMAGED, status=1)
            self.assertEqual(done.stdout.decode(), CHINESE + rest)
            self.assertIn(f"standard input: byte {len(GBK)}: 0xFF".encode(), done.stderr)
        self.assertEqual(
            self.call(data=DAMAGED, status=1).stdout.decode(), CHINESE + policies["replace"]
        )
        self.assertEqual(self.call("-f", "gbk", data=DAMAGED, status=1).stdout, UTF8)
        self.assertEqual(self.call("-s", data=DAMAGED, status=1).stderr, b"")

    def test_a_character_that_the_target_lacks(self) -> None:
        price = "the price is 5 € today".encode()
        done = self.call("-t", "latin1", data=price, status=1)
        self.assertEqual(done.stdout, b"the price is 5 ")
        self.assertRegex(done.stderr, rb"byte 15: U\+20AC EURO SIGN .*ISO-8859-1.*try")
        done = self.call("-t", "latin1", "--on-error", "escape", data=price, status=1)
        self.assertEqual(done.stdout, rb"the price is 5 \u20AC today")

    def test_doubt_names_the_runner_up(self) -> None:
        self.assertRegex(self.call(*STRICT, data=LETTER, status=2).stderr, b"unsure: .*perhaps")
        done = self.call(*STRICT, "--fallback", "koi8-r", data=LETTER, status=2)
        self.assertEqual(done.stdout, LETTER.decode("koi8-r").encode())

    def test_what_the_user_knows(self) -> None:
        for option in (("--lang", "el"), ("--only", "cp1253"), ("--hint", "cp1253")):
            self.assertEqual(
                self.call(*option, data=b"\xed\xe1", status=None).stdout.decode(), "να"
            )

    def test_relabelling(self) -> None:
        page = f'<html><meta charset="gb2312"><p>charset=gb2312 {CHINESE}'
        data = page.encode("gbk")
        self.assertEqual(self.call(data=data).stdout.decode(), page.replace("gb2312", "UTF-8", 1))
        self.assertEqual(self.call("--keep-label", data=data).stdout.decode(), page)
        self.assertEqual(self.call("-f", "gbk", data=data).stdout.decode(), page)

    def test_bad_usage(self) -> None:
        for words in (
            "-Z",
            "-f",
            "--threshold 2",
            "--lang xx",
            "--on-error x",
            "--only x",
            "--detect -f gbk",
        ):
            done = self.call(*words.split(), status=64)
            self.assertEqual(done.stdout, b"")
            self.assertIn(b"--help", done.stderr)
        self.assertRegex(self.call("--version").stdout, rb"^autoconv \d")


class Detecting(ProgramTest):
    def test_names(self) -> None:
        self.file("late", b"plain text\n" * 300_000 + GBK)
        self.file("plain", b"text\n")
        self.assertEqual(self.call("--detect", "late").stdout, b"GB18030\n")
        self.assertEqual(
            self.call("--detect", "late", "plain").stdout, b"late: GB18030\nplain: ASCII\n"
        )

    def test_json_has_a_line_for_every_file(self) -> None:
        self.file('a"\n\udcff', GBK)
        self.file("z", GZIP)
        done = self.call("--detect", "--json", 'a"\n\udcff', "missing", "z", status=1)
        text, missing, binary = map(json.loads, done.stdout.splitlines())
        expected = {
            "file": 'a"\n\ufffd',
            "encoding": "GB18030",
            "subset": "GB2312",
            "language": "zh-Hans",
        }
        self.assertEqual({key: text[key] for key in expected}, expected)
        self.assertGreater(text["confidence"], 0.99)
        self.assertIsInstance(text["alternatives"], list)
        self.assertIsNone(missing["encoding"])
        self.assertIn("gzip", binary["error"])

    def test_explain_shows_each_reading(self) -> None:
        shown = self.call("--explain", *STRICT, "--only", "cp1251,cp1252", data=LETTER, status=2)
        self.assertRegex(shown.stdout.decode(), r"% +windows-1251 .* а")
        self.assertRegex(shown.stdout.decode(), r"% +windows-1252 .* à")


class Streams(ProgramTest):
    def test_bad_inputs_are_named_and_the_rest_is_converted(self) -> None:
        self.file("folder/a", GBK)
        self.file("z", GZIP)
        done = self.call("no\x1bfile", "folder", "z", "folder/a", status=1)
        self.assertEqual(done.stdout, UTF8)
        self.assertRegex(
            done.stderr, rb"(?s)no\\x1Bfile: .*No such.*folder: .*directory.*z: .*gzip"
        )

    def test_binary_data_on_request(self) -> None:
        data = bytes(random.Random(1).choices(range(128), k=999))
        self.assertIn(b"--binary", self.call(data=data, status=1).stderr)
        self.assertEqual(self.call("--binary", data=data).stdout, data)

    def test_a_full_disk(self) -> None:
        self.assertIn(b"No space", self.call("-o", "/dev/full", data=GBK, status=1).stderr)

    def test_a_closed_pipe_is_no_news(self) -> None:
        process = self.start(str(self.file("a", GBK * 200_000)))
        assert process.stdout and process.stderr
        process.stdout.close()
        self.assertEqual(process.stderr.read(), b"")
        self.assertEqual(process.wait(), -signal.SIGPIPE)

    def test_output_onto_the_input(self) -> None:
        path = self.file("a", GBK * 50_000)
        path.chmod(0o640)
        self.call("a", "-o", "./a")
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (UTF8 * 50_000, 0o640))
        path.write_bytes(DAMAGED)
        self.call("a", "-o", "a", status=1)
        self.call("missing", "-o", "a", status=1)
        with path.open("ab") as appended:
            done = subprocess.run(
                [TOOLS / "autoconv", path], stdout=appended, stderr=subprocess.PIPE
            )
        self.assertIn(b"also the output", done.stderr)
        self.assertEqual((path.read_bytes(), list(self.folder.iterdir())), (DAMAGED, [path]))

    def test_a_live_pipe(self) -> None:
        self.assertEqual(self.first_output(b"a line of text\n"), b"a line of text\n")
        self.assertEqual(self.first_output(GBK * 2), UTF8 * 2)

    def test_flat_memory(self) -> None:
        blocks = [b"plain text\n" * 100_000] * 100 + [GBK * 30_000] * 100
        self.assertLess(self.peak_mebibytes(blocks), 32)


if __name__ == "__main__":
    unittest.main()

"""--in-place, -r and --check."""

import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from programs import TOOLS, ProgramTest
from texts import CHINESE, DAMAGED, GBK, GZIP, LETTER, STRICT, UTF8


class TreeTest(ProgramTest):
    def snapshot(self) -> dict[str, tuple[bytes, int, int]]:
        return {
            str(path): (path.read_bytes(), path.stat().st_ino, path.stat().st_mtime_ns)
            for path in self.folder.rglob("*")
            if path.is_file()
        }

    def untouched(self, *arguments: str, status: int) -> bytes:
        before = self.snapshot()
        messages = self.call(*arguments, status=status).stderr
        self.assertEqual(self.snapshot(), before)
        return messages


class InPlace(TreeTest):
    def test_a_tree_and_a_second_run(self) -> None:
        paths = [self.file(f"tree/{number % 7}/{number}", GBK * number) for number in range(1, 60)]
        done = self.call("-r", "--in-place", "-j", "4", "tree", "tree/1")
        self.assertEqual(done.stderr, b"autoconv: 59 converted\n")
        for path in paths:
            self.assertEqual(path.read_bytes(), UTF8 * int(path.name))
        self.untouched("-r", "--in-place", "tree", status=0)
        self.untouched("-r", "--in-place", "-f", "latin1", "tree", status=0)

    def test_what_is_not_touched(self) -> None:
        kept = {
            ".git/a": GBK,
            "sub/.svn/a": GBK,
            "z": GZIP,
            "empty": b"",
            "utf8": UTF8,
            "marked": CHINESE.encode("utf-8-sig"),
            "ascii.py": b"# coding: latin-1\n",
        }
        for name, content in kept.items():
            self.file(name, content)
        os.mkfifo(self.folder / "pipe")
        self.assertIn(
            b"4 needed no change, 1 binary", self.untouched("-r", "--in-place", ".", status=0)
        )
        self.untouched("-r", "--in-place", "-f", "gbk", ".", ".git/", status=0)
        for name, cause in (
            ("z", b"gzip"),
            ("pipe", b"regular"),
            ("sub", b"-r"),
            ("no", b"No such"),
        ):
            self.assertIn(cause, self.untouched("--in-place", name, status=1))

    def test_metadata_is_kept(self) -> None:
        path = self.file("a", GBK)
        owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
        os.chown(path, *owner)
        path.chmod(0o4750)
        self.call("--in-place", "a")
        now = path.stat()
        self.assertEqual(
            (path.read_bytes(), now.st_uid, now.st_gid, now.st_mode & 0o7777),
            (UTF8, *owner, 0o4750),
        )

    def test_backups_are_never_overwritten_or_converted(self) -> None:
        path = self.file("a", GBK)
        self.call("--in-place=.bak", "a")
        self.assertEqual((path.read_bytes(), (self.folder / "a.bak").read_bytes()), (UTF8, GBK))
        self.untouched("-r", "--in-place=.bak", ".", status=0)
        path.write_bytes(GBK * 2)
        self.assertIn(b"exists", self.untouched("--in-place=.bak", "a", status=1))

    def test_links(self) -> None:
        target = self.file("outside", GBK)
        link = self.file("tree/plain", b"").with_name("link")
        link.symlink_to(target)
        self.assertIn(b"1 symbolic", self.untouched("-r", "--in-place", "tree", status=0))
        self.call("--in-place", "-f", "gbk", "tree/link", "outside")
        self.assertEqual((link.is_symlink(), target.read_bytes()), (True, UTF8))
        os.link(self.file("one", GBK), self.folder / "two")
        self.assertIn(b"hard links", self.untouched("--in-place", "one", status=1))

    def test_doubt_and_damage_wait_for_the_user(self) -> None:
        unsure, damaged = self.file("unsure", LETTER), self.file("damaged", DAMAGED)
        self.assertIn(b"unsure: unsure", self.untouched("--in-place", *STRICT, "unsure", status=2))
        for options in ((), ("-f", "gbk"), ("-t", "ascii//TRANSLIT"), ("--on-error", "stop")):
            self.assertIn(b"0xFF", self.untouched("--in-place", *options, "damaged", status=1))
        self.call("--in-place", "-f", "latin1", "unsure")
        self.assertIn(
            b"U+", self.untouched("--in-place", "-f", "utf8", "-t", "ascii", "unsure", status=1)
        )
        self.call("--in-place", "--on-error", "skip", "damaged", status=1)
        self.assertEqual((unsure.read_text("utf-8"), damaged.read_bytes()), ("à\n", UTF8 * 2))

    def test_a_failed_write_loses_nothing(self) -> None:
        path = self.file("a", GBK * 1000)
        done = subprocess.run(
            [TOOLS / "autoconv", "--in-place", path],
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
        )
        self.assertEqual((done.returncode, path.read_bytes()), (1, GBK * 1000))
        self.assertEqual(os.listdir(self.folder), ["a"])

    def test_an_interruption_leaves_one_whole_file(self) -> None:
        path = self.file("a", GBK * 1_000_000)
        process = self.start("--in-place", str(path))
        while len(os.listdir(self.folder)) == 1 and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(signal.SIGTERM)
        process.wait()
        self.assertEqual(os.listdir(self.folder), ["a"])
        self.assertTrue(path.read_bytes() in (GBK * 1_000_000, UTF8 * 1_000_000))

    def test_a_terminal_gets_a_progress_bar(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([TOOLS / "autoconv", "--in-place", self.file("a", GBK)], stderr=terminal)
        self.assertIn(b"Converting [", os.read(screen, 4096))

    def test_bad_usage(self) -> None:
        self.file("a", GBK)
        for words in (
            "-r .",
            "--in-place",
            "--in-place -o b a",
            "--in-place --check a",
            "--in-place=/x a",
        ):
            self.untouched(*words.split(), status=64)


class Check(TreeTest):
    def test_it_passes_quietly(self) -> None:
        for number, content in enumerate(
            (UTF8, b"", b"a", GZIP, "é".encode("utf-8-sig"), "é".encode())
        ):
            self.file(str(number), content)
        self.file(".git/a", GBK)
        self.assertEqual(self.untouched("--check", "-r", *STRICT, ".", "3", status=0), b"")

    def test_it_lists_what_is_not_utf8(self) -> None:
        wrong = {
            "gbk": GBK,
            "late": b"a\n" * 2_000_000 + GBK,
            "mixed": UTF8 + GBK,
            "cut": UTF8[:-2],
            "wide": CHINESE.encode("utf-16"),
            "jis": "日本語".encode("iso2022_jp"),
            "valid-by-chance": "学习".encode("gbk"),
            "letter": LETTER,
        }
        for name, content in wrong.items():
            self.file(name, content)
        messages = self.untouched("--check", "-r", ".", status=1).decode()
        for name in wrong:
            self.assertIn(f"./{name}: ", messages)
        self.call("--check", data=GBK, status=1)

    def test_detecting_in_a_tree(self) -> None:
        self.file("tree/a", GBK)
        self.assertEqual(self.call("--detect", "-r", "tree").stdout, b"tree/a: GB18030\n")


if __name__ == "__main__":
    unittest.main()

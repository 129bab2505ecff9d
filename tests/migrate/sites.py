"""Names, reports, ZIP files, and what keeps a migration safe."""

import os
import resource
import subprocess
import time
import unittest
import zipfile
from urllib.parse import unquote_to_bytes

from programs import TOOLS, ProgramTest
from trees import (
    PROSE,
    STATE,
    build,
    build_gbk,
    contents,
    findings,
    gbk,
    lines_of,
    page,
    relabelled,
    snapshot,
)


class SiteTest(ProgramTest):
    program = "autoconv-migrate"

    def setUp(self) -> None:
        super().setUp()
        self.old, self.new = self.folder / "old", self.folder / "new"
        build_gbk(self.old, {"新闻中心/公司简介.htm": page(), "index.htm": page()})


class Names(SiteTest):
    def test_names_that_only_seem_to_be_utf8(self) -> None:
        legacy = ["目录/图片/学校.htm", "战士.htm", "一.htm", "乗客须知.htm", "联系我们.htm"]
        modern = ["café.htm", "Привет.htm", "已经转换.htm", "Ελλάδα.htm"]
        build_gbk(self.old, dict.fromkeys(legacy, ""))
        build(self.old, {name.encode(): b"" for name in modern})
        self.call("old", "new", status=None)
        self.assertEqual(
            set(contents(self.new)), {*legacy, *modern, "新闻中心/公司简介.htm", "index.htm"}
        )
        self.call("new", "again")
        self.assertEqual(snapshot(self.new), snapshot(self.folder / "again"))

    def test_a_collision_loses_nothing(self) -> None:
        long = "中文" * 50
        build(
            self.old,
            {gbk("联系我们"): b"legacy", "联系我们".encode(): b"modern", gbk(long): b"long"},
        )
        self.assertIn(b"collides", self.call("old", "new", status=1).stderr)
        migrated = contents(self.new)
        self.assertEqual(migrated["联系我们"], b"modern")
        self.assertEqual(migrated[os.fsdecode(gbk("联系我们"))], b"legacy")
        self.assertEqual(migrated[os.fsdecode(gbk(long))], b"long")

    def test_names_that_differ_only_in_case(self) -> None:
        build_gbk(self.old, {"a联系我们": "", "A联系我们": ""})
        self.assertIn(b"only in case", self.call("old", "new", status=2).stderr)

    def test_modes_times_and_links_are_kept(self) -> None:
        folder = self.old / os.fsdecode(gbk("新闻中心"))
        outside = self.file("outside/secret", gbk(PROSE))
        links = {"news": folder.name, "whole": folder, "out": outside.parent, "loop": "loop"}
        for name, target in links.items():
            (self.old / name).symlink_to(str(target))
        build(self.old, {b"a.htm": b"<a href=news/%B9%AB%CB%BE%BC%F2%BD%E9.htm>"})
        for path, mode in ((self.old / "index.htm", 0o751), (folder, 0o550)):
            path.chmod(mode)
            os.utime(path, ns=(1, 1_234_567_890_123_456_789))
        before = snapshot(self.old)
        self.call("old", "new")
        after = snapshot(self.new)
        self.assertEqual(snapshot(self.old), before)
        self.assertEqual(after["index.htm"][:2], before["index.htm"][:2])
        self.assertEqual(after["新闻中心"], before[folder.name])
        targets = [os.readlink(self.new / name) for name in links]
        self.assertEqual(targets, ["新闻中心", "新闻中心", str(outside.parent), "loop"])
        self.assertIn(b"news/%E5%85%AC", after["a.htm"][2])
        self.assertEqual(contents(outside.parent), {"secret": gbk(PROSE)})
        self.call("old", "new")
        self.assertEqual(snapshot(self.new), after)

    def test_absolute_links_need_the_base_url(self) -> None:
        link = b"<a href=http://Example.org/%s/%s/>"
        old, new = b"%D0%C2%CE%C5%D6%D0%D0%C4", b"%E6%96%B0%E9%97%BB%E4%B8%AD%E5%BF%83"
        build(self.old, {b"a.htm": link % (b"blog", old) + link % (b"shop", old)})
        self.call("--base-url", "http://example.org/blog/", "old", "new")
        self.assertEqual(contents(self.new)["a.htm"], link % (b"blog", new) + link % (b"shop", old))


class Reports(SiteTest):
    def test_hostile_names_stay_text(self) -> None:
        name = b'<script>"&\x1b[2J\n%41\\.txt'
        build(self.old, {name: gbk(f"<img src=x>{PROSE}") + b"\xff\n"})
        done = self.call("-n", "--report", "report", "--review", "review", "old", "new", status=1)
        self.assertFalse(self.new.exists())
        self.assertNotIn(b"\x1b", done.stderr)
        report = lines_of((self.folder / "report").read_bytes())
        self.assertEqual({one["version"] for one in report}, {1})
        self.assertLessEqual(
            {name, gbk("新闻中心/公司简介.htm")}, {unquote_to_bytes(one["path"]) for one in report}
        )
        review = (self.folder / "review").read_text()
        self.assertIn("&#60;script&#62;", review)
        self.assertNotRegex(review, "<script|<img")

    def test_overrides_in_a_second_run(self) -> None:
        build(
            self.old, {b"a.txt": "中文".encode("big5"), b"raw/b.txt": gbk(PROSE), b"\xa4\xa4": b""}
        )
        self.call("old", "new", status=None)
        rules = (
            "\ufeffversion 1\r\n# notes\r\n\r\na.txt\tbig5\r\nraw/ binary\r\n%A4%A4 name:Big5\r\n"
        )
        self.file("rules", rules.encode())
        self.call("--overrides", "rules", "old", "new")
        migrated = contents(self.new)
        self.assertEqual((migrated["a.txt"].decode(), migrated["raw/b.txt"]), ("中文", gbk(PROSE)))
        self.assertEqual(
            set(migrated), {"a.txt", "raw/b.txt", "中", "index.htm", "新闻中心/公司简介.htm"}
        )

    def test_bad_overrides(self) -> None:
        for rules, status, message in (
            (b"\na.txt gkb", 64, b"line 2"),
            (b"version 2", 64, b"version 1"),
            (b"absent.txt gbk", 1, b"matches nothing"),
        ):
            done = self.call("-n", "--overrides", "-", "old", "new", data=rules, status=status)
            self.assertIn(message, done.stderr)

    def test_progress_shows_on_a_terminal(self) -> None:
        ours, theirs = os.openpty()
        subprocess.run([TOOLS / self.program, self.old, self.new], stderr=theirs, check=True)
        self.assertRegex(os.read(ours, 4096), rb"(?s)migrating \[.*2 files")
        self.assertNotIn(b"migrating", self.call("old", "new").stderr)


class Safety(SiteTest):
    def many_pages(self) -> None:
        build_gbk(
            self.old, {f"栏目{n % 7}/文章{n}.htm": page(PROSE * (n % 300)) for n in range(900)}
        )

    def test_nothing_goes_into_the_source(self) -> None:
        (self.folder / "alias").symlink_to("old")
        before = snapshot(self.old)
        for destination in ("old", "old/new", "alias/a/b", "."):
            self.call("old", destination, status=64)
        self.call("--report", "old/report", "old", "new", status=64)
        self.assertEqual(snapshot(self.old), before)

    def test_foreign_files_are_refused(self) -> None:
        foreign = self.file("new/index.htm", b"mine")
        self.assertIn(b"did not write", self.call("old", "new", status=1).stderr)
        self.assertEqual(os.listdir(self.new), ["index.htm"])
        foreign.unlink()
        (self.folder / "elsewhere").mkdir()
        (self.new / "新闻中心").symlink_to("../elsewhere")
        self.call("old", "new", status=1)
        self.assertEqual(os.listdir(self.folder / "elsewhere"), [])

    def test_later_edits_and_other_sites_are_not_overwritten(self) -> None:
        self.call("--review", "new/review.html", "old", "new")
        self.call("--review", "new/review.html", "old", "new")
        (self.new / "review.html").unlink()
        build_gbk(self.folder / "other", {"index.htm": page("other")})
        self.call("other", "new", status=1)
        self.file("new/index.htm", b"corrected")
        os.utime(self.new / "index.htm", (5, 5))
        self.assertIn(b"changed after", self.call("old", "new", status=1).stderr)
        self.assertEqual(contents(self.new)["index.htm"], b"corrected")

    def test_a_changed_source_is_migrated_again(self) -> None:
        self.call("old", "new")
        untouched = (self.new / "新闻中心/公司简介.htm").stat().st_ino
        build_gbk(self.old, {"index.htm": page("新的")})
        self.call("old", "new")
        self.assertEqual(contents(self.new)["index.htm"], relabelled(page("新的")))
        self.assertEqual((self.new / "新闻中心/公司简介.htm").stat().st_ino, untouched)

    def test_jobs_and_kills_change_nothing(self) -> None:
        self.many_pages()
        unbroken = self.call("-j1", "--report", "-", "old", "whole").stdout
        for folder in ("栏目1", "栏目4"):
            process = self.start("-j3", str(self.old), str(self.new))
            while process.poll() is None and not any((self.new / folder).glob("*.htm")):
                time.sleep(0.001)
            process.kill()
            process.wait()
        self.file("new/栏目2/.autoconv-tmp-1-2-3", b"half")
        self.assertEqual(self.call("-j5", "--report", "-", "old", "new").stdout, unbroken)
        self.assertTrue(snapshot(self.new) == snapshot(self.folder / "whole"))

    def test_a_failed_write_leaves_no_half_file(self) -> None:
        build_gbk(self.old, {"large.txt": PROSE * 1000})
        done = subprocess.run(
            [TOOLS / self.program, self.old, self.new],
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        )
        self.assertEqual((done.returncode, len(contents(self.new))), (1, 2))
        self.call("old", "new")
        self.call("old", "whole")
        self.assertEqual(snapshot(self.new), snapshot(self.folder / "whole"))

    def test_a_pipe_is_not_read(self) -> None:
        os.mkfifo(self.old / "pipe")
        self.assertIn(b"not copied", self.call("old", "new", status=2).stderr)


class RawName(zipfile.ZipInfo):
    """Stores its name as bytes, with no flag, as old programs did."""

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode("latin-1"), 0


class Zips(SiteTest):
    def pack(self, entries: list[tuple[bytes | str, bytes]], links: tuple[bytes, ...] = ()) -> None:
        with zipfile.ZipFile(self.folder / "site.zip", "w") as archive:
            for name, content in entries:
                entry = (
                    zipfile.ZipInfo(name)
                    if isinstance(name, str)
                    else RawName(name.decode("latin-1"))
                )
                entry.external_attr = (0o120777 if name in links else 0o104750) << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)

    def test_legacy_names(self) -> None:
        link = "<a href=%C4%BF%C2%BC/>"
        self.pack(
            [
                (gbk("新闻中心\\乗客须知.htm"), gbk(page())),
                (gbk("目录/联系我们.txt"), gbk(PROSE)),
                ("ѧϰ.txt", b""),
                (b"index.htm", gbk(page(link))),
            ]
        )
        self.call("site.zip", "new")
        self.assertEqual(
            contents(self.new),
            {
                "新闻中心/乗客须知.htm": relabelled(page()),
                "目录/联系我们.txt": PROSE.encode(),
                "ѧϰ.txt": b"",
                "index.htm": relabelled(page("<a href=%E7%9B%AE%E5%BD%95/>")),
            },
        )
        self.assertEqual((self.new / "index.htm").stat().st_mode & 0o7777, 0o750)

    def test_nothing_lands_outside(self) -> None:
        bad = [b"../a", b"x\\..\\..\\b", os.fsencode(self.folder / "c"), b"C:\\d", b"up/e", b"ok/f"]
        entries: list[tuple[bytes | str, bytes]] = [(name, b"bad") for name in bad]
        self.pack([(b"up", b".."), (b"ok", b"first"), (b"./ok", b"second"), *entries], (b"up",))
        done = self.call("--report", "-", "site.zip", "new", status=1)
        self.assertEqual(findings(lines_of(done.stdout)[0]), [("zip-entry", 0)] * 7)
        self.assertEqual(sorted(os.listdir(self.folder)), ["new", "old", "site.zip"])
        self.assertEqual(sorted(os.listdir(self.new)), [STATE, "ok", "up"])
        self.assertEqual((self.new / "ok").read_bytes(), b"first")

    def test_expansion_is_capped(self) -> None:
        self.pack([(b"zeros", bytes(3 << 20))])
        done = self.call("--max-expansion", "1MB", "site.zip", "new", status=1)
        self.assertIn(b"--max-expansion", done.stderr)
        self.assertFalse(self.new.exists())
        honest = (self.folder / "site.zip").read_bytes()
        self.file("site.zip", honest.replace((3 << 20).to_bytes(4, "little"), b"\x10\0\0\0"))
        self.call("--max-expansion", "1MB", "site.zip", "new", status=1)
        self.assertEqual(contents(self.new), {})


if __name__ == "__main__":
    unittest.main()

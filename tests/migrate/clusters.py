"""However the work is split, the result is that of one machine."""

import os
import random
import subprocess
import unittest
from pathlib import Path

from programs import TOOLS, ProgramTest
from trees import PROSE, TRADITIONAL, build, build_gbk, contents, gbk, lines_of, page, snapshot
from warc_records import http_head, members, record, response, sha1

SAMPLES = Path(__file__).resolve().parents[2] / "samples/cluster"


def make_site(root: Path, pages: int = 30) -> Path:
    link = "<a href=../%C4%BF%C2%BC/>"
    build_gbk(root, {f"栏目{n % 3}/文章{n}.htm": page(link) for n in range(pages)})
    build_gbk(root, {"目录/短.txt": "学习", "a%41 b\n.txt": PROSE})
    build(root, {b"tw/%d.txt" % n: TRADITIONAL.encode("big5") for n in range(9)})
    build(root, {b"tw/short.txt": "中文".encode("big5")})
    (root / "link").symlink_to(os.fsdecode(gbk("目录")))
    return root


def make_collection(root: Path, archives: int = 6, pages: int = 3) -> Path:
    """Each archive revisits the pages of the next."""

    def body(archive: int, number: int) -> bytes:
        return gbk(page(f"{archive % archives} {number} {PROSE * 20}"))

    for archive in range(archives):
        records = []
        for number in range(pages):
            uri = f"http://example.org/{archive}/{number}"
            records.append(response(uri, body(archive, number)))
            revisited = sha1(body(archive + 1, number))
            records.append(record("revisit", uri + "?", http_head(), Payload_Digest=revisited))
        build(root, {b"%d.warc.gz" % archive: members(*records)})
    return root


class Clusters(ProgramTest):
    program = "autoconv-migrate"

    def in_shards(self, *arguments: str) -> bytes:
        """In any order, with some items done twice."""
        items = self.call("--list", "old").stdout.splitlines(keepends=True)
        items += items[::4]
        random.Random(len(arguments)).shuffle(items)
        shards = [b"".join(items[start::3]) for start in range(3)]
        output = b"".join(
            self.call("--files-from", "-", *arguments, data=one).stdout for one in shards
        )
        self.assertEqual(len(lines_of(output)), len(items))
        return output

    def check(self) -> None:
        whole = self.call("--report", "-", "old", "whole").stdout
        expected = snapshot(self.folder / "whole")

        survey = self.in_shards("--survey", "old")
        self.call("--make-plan", "-", "--plan", "plan", "old", "new", data=survey)
        results = self.in_shards("--plan", "plan", "old", "new")
        report = self.call(
            "--finish", "-", "--plan", "plan", "--report", "-", "old", "new", data=results
        )
        self.assertEqual(snapshot(self.folder / "new"), expected)
        self.assertEqual(
            lines_of(report.stdout), [one for one in lines_of(whole) if one["type"] != "record"]
        )

        self.in_shards("old", "unplanned")
        self.assertEqual(contents(self.folder / "unplanned"), contents(self.folder / "whole"))

        recipe = [str(SAMPLES / "with-parallel.sh"), "old", "parallel", "work"]
        path = f"{TOOLS}:{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path, "HOME": str(self.folder), "ITEMS_PER_TASK": "4"}
        subprocess.run(recipe, cwd=self.folder, env=environment, check=True, capture_output=True)
        self.assertEqual(snapshot(self.folder / "parallel"), expected)

    def test_a_site(self) -> None:
        make_site(self.folder / "old")
        self.check()
        self.assertEqual(contents(self.folder / "new")["tw/short.txt"].decode(), "中文")

    def test_a_collection(self) -> None:
        make_collection(self.folder / "old")
        self.check()

    def test_a_failed_item_need_not_fail_the_batch(self) -> None:
        build(make_collection(self.folder / "old", 2), {b"bad.warc": b"junk"})
        manifest = b"bad.warc\r\n\r\n../old/0.warc.gz\nold/0.warc.gz\n./1.warc.gz"
        for options, status in (((), 1), (("--keep-going",), 0)):
            done = self.call(
                *options, "--files-from", "-", "old", "new", data=manifest, status=status
            )
            statuses = [one["status"] for one in lines_of(done.stdout)]
            self.assertEqual(statuses, ["failed", "failed", "fine", "fine"])

    def test_raw_names_from_find(self) -> None:
        make_site(self.folder / "old")
        names = subprocess.check_output(["find", "old", "-print0"], cwd=self.folder)
        self.call("-0", "--files-from", "-", "old", "new", data=names)
        self.call("old", "whole")
        self.assertEqual(contents(self.folder / "new"), contents(self.folder / "whole"))

    def test_steps_that_do_not_fit_are_refused(self) -> None:
        make_collection(self.folder / "old")
        survey = self.in_shards("--survey", "old")
        plan = ("--plan", "plan", "old", "new")

        def refusal(*arguments: str, data: bytes = b"") -> bytes:
            return self.call(*arguments, *plan, data=data, status=1).stderr

        self.assertIn(
            b"missing from the survey", refusal("--make-plan", "-", data=survey.splitlines()[0])
        )
        self.call("--make-plan", "-", *plan, data=survey)
        self.assertIn(b"other options", refusal("--preserve", "--files-from", "-"))
        self.assertIn(b"no task reported", refusal("--finish", "-"))
        self.file("old/0.warc.gz", b"changed")
        self.assertIn(b"has changed", refusal("--files-from", "-", data=b"0.warc.gz"))
        self.file("plan", (self.folder / "plan").read_bytes().splitlines()[0])
        self.assertIn(b"cut short", refusal("--files-from", "-"))


if __name__ == "__main__":
    unittest.main()

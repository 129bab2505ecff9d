"""WARC and ARC files, alone and in collections."""

import gzip
import os
import subprocess
import time
import unittest
import zlib

from programs import ProgramTest
from trees import (
    PROSE,
    TRADITIONAL,
    build,
    contents,
    findings,
    gbk,
    lines_of,
    page,
    relabelled,
    snapshot,
)
from warc_records import (
    DATE,
    Record,
    chunked,
    http_head,
    members,
    read,
    record,
    response,
    sha1,
    wrong_digests,
)

URI = "http://example.org/%D6%D0/"
OLD = gbk(page("<a href='/%D6%D0/?q=中'>"))
NEW = relabelled(page("<a href='/%D6%D0/?q=%D6%D0'>"))


def packed(program: str, content: bytes, *options: str) -> bytes:
    return subprocess.run(
        [program, "-c", *options], input=content, capture_output=True, check=True
    ).stdout


def of_type(kind: str, records: list[Record]) -> list[Record]:
    return [one for one in records if one["type"] == kind]


class ArchiveTest(ProgramTest):
    program = "autoconv-migrate"

    def migrate(self, data: bytes, *options: str, status: int = 0) -> list[Record]:
        done = self.call(*options, "--report", "report", "-", "-", data=data, status=status)
        self.messages = done.stderr.decode()
        self.report = lines_of((self.folder / "report").read_bytes())
        again = self.call(*options, "-", "-", data=done.stdout, status=None).stdout
        self.assertTrue(again == done.stdout, "a second pass changed it")
        return read(done.stdout)


class Records(ArchiveTest):
    def test_the_check_catches_a_bad_digest(self) -> None:
        sound = response(URI, OLD)
        self.assertEqual(wrong_digests(read(sound)[0]), [])
        self.assertEqual(
            wrong_digests(read(sound.replace(b"<body", b"<BODY"))[0]), ["block", "payload"]
        )

    def test_an_access_copy(self) -> None:
        old = response(URI, OLD, http_head("ETag: 1", "Server: x", f"Content-Length: {len(OLD)}"))
        old_id = read(old)[0]["record-id"]
        request = record("request", URI, b"GET / HTTP/1.1\r\n\r\n", Concurrent_To=old_id)
        records = self.migrate(members(old, request))
        info, new, asked, about = records
        self.assertEqual(
            [one["type"] for one in records], ["warcinfo", "response", "request", "metadata"]
        )
        self.assertEqual([wrong_digests(one) for one in records], [[]] * 4)
        self.assertEqual((new.body, new["target-uri"], new["date"]), (NEW, URI, DATE))
        self.assertEqual(
            new.http,
            {
                "content-type": "text/html; charset=utf-8",
                "server": "x",
                "content-length": str(len(NEW)),
            },
        )
        self.assertNotEqual(new["record-id"], old_id)
        self.assertEqual({asked["concurrent-to"], about["refers-to"]}, {new["record-id"]})
        self.assertEqual(about["warcinfo-id"], info["record-id"])
        self.assertIn(old_id.encode(), about.block)

    def test_codings_and_headers_that_lie(self) -> None:
        in_chunks, zipped = "Transfer-Encoding: chunked", "Content-Encoding: gzip"
        cases = [
            (chunked(OLD), [in_chunks]),
            (chunked(gzip.compress(OLD)), [in_chunks, zipped]),
            (zlib.compress(OLD), ["Content-Encoding: deflate"]),
            (zlib.compress(OLD)[2:-4], ["Content-Encoding: deflate"]),
            (packed("brotli", OLD), ["content-encoding: BR"]),
            (packed("zstd", OLD), ["Content-Encoding: zstd"]),
            (OLD, [in_chunks, zipped]),
            (OLD, ["Content-Encoding: br"]),
            (chunked(gzip.compress(OLD)), []),
        ]
        records = self.migrate(
            b"".join(response(URI, body, http_head(*lines)) for body, lines in cases)
        )
        responses = of_type("response", records)
        self.assertEqual([one.body for one in responses], [NEW] * len(cases))
        self.assertEqual(
            {name for one in responses for name in one.http}, {"content-type", "content-length"}
        )

    def test_the_header_is_a_hint(self) -> None:
        plain = http_head(media="text/plain; charset=gb2312")
        bodies = [gbk("学习"), TRADITIONAL.encode("big5"), PROSE.encode()]
        responses = of_type(
            "response", self.migrate(b"".join(response(URI, one, plain) for one in bodies))
        )
        self.assertEqual([one.body.decode() for one in responses], ["学习", TRADITIONAL, PROSE])
        self.assertEqual(
            {one.http["content-type"] for one in responses}, {"text/plain; charset=utf-8"}
        )

    def test_what_is_copied(self) -> None:
        records = [
            response(URI, OLD, http_head(media="image/gif")),
            response(URI, b"<html>plain"),
            response(URI, NEW, http_head(media="text/html; charset=UTF-8")),
            response(URI, OLD, http_head(status=206)),
            response(URI, OLD, Segment_Number="1"),
            response(URI, OLD, Truncated="length"),
            response(URI, gzip.compress(OLD)[:-20], http_head("Content-Encoding: gzip")),
            response(URI, chunked(OLD)[:-30], http_head("Transfer-Encoding: chunked")),
            response(URI, gzip.compress(OLD * 1000), http_head("Content-Encoding: gzip")),
        ]
        copied = self.migrate(b"".join(records), "--max-expansion", "100kB", status=2)
        self.assertEqual([one.raw for one in copied[1:]], records)
        self.assertEqual(
            [kind for line in self.report for kind, _ in findings(line)],
            ["partial", "segment", "truncated", "undecodable", "undecodable", "too-large"],
        )
        converted = self.migrate(records[5], "--convert-truncated")[1]
        self.assertEqual((converted.body, converted["truncated"]), (NEW, "length"))

    def test_preserve(self) -> None:
        originals = [response(URI, chunked(OLD)), record("revisit", URI, http_head())]
        when = "2024-05-17T09:30:00Z"
        _, first, added, second = self.migrate(members(*originals), "--preserve", "--date", when)
        self.assertEqual([first.raw, second.raw], originals)
        self.assertEqual((added["type"], added["date"], added.block), ("conversion", when, NEW))
        self.assertEqual((added["refers-to"], wrong_digests(added)), (first["record-id"], []))

    def test_overrides_name_a_uri(self) -> None:
        self.file("rules", f"{URI} binary".encode())
        self.assertEqual(self.migrate(response(URI, OLD), "--overrides", "rules")[1].body, OLD)

    def test_arc(self) -> None:
        def entry(line: bytes, block: bytes) -> bytes:
            return b"%s %d\n%s\n" % (line, len(block), block)

        head = entry(b"filedesc://a.arc 0.0.0.0 20080501120000 text/plain", b"1 0 x\nURL\n")
        capture = entry(
            b"http://example.org/a b 192.0.2.1 20080501120000 text/html", http_head() + OLD
        )
        for data in (head + capture, members(head, capture)):
            records = self.migrate(data)
            (new,) = of_type("response", records)
            self.assertEqual(
                (new["target-uri"], new["date"], new.body), ("http://example.org/a%20b", DATE, NEW)
            )
            self.assertEqual([wrong_digests(one) for one in records], [[]] * 4)


class Containers(ArchiveTest):
    records = [response(f"{URI}{number}", OLD + b"%d" % number) for number in range(5)]

    def numbers(self, data: bytes, status: int = 1) -> str:
        return "".join(
            one["target-uri"][-1] for one in of_type("response", self.migrate(data, status=status))
        )

    def test_every_wrapping_gives_the_same_bytes(self) -> None:
        whole = b"".join(self.records)
        dictionary = b"\x5d\x2a\x4d\x18" + len(OLD).to_bytes(4, "little") + OLD
        path = str(self.file("dictionary", OLD))
        inputs = [
            whole,
            gzip.compress(whole),
            members(*self.records),
            members(whole[:700], whole[700:]),
            b"".join(packed("zstd", one) for one in self.records),
            dictionary + b"".join(packed("zstd", one, "-D", path) for one in self.records),
        ]
        (output,) = {self.call("-", "-", data=data).stdout for data in inputs}
        expected = [one.raw for one in read(output)]
        for one in expected:
            member = zlib.decompressobj(31)
            self.assertEqual(member.decompress(output), one)
            output = member.unused_data
        for name, magic in (("a.warc", b"WARC"), ("a.warc.zst", b"\x28\xb5\x2f\xfd")):
            self.call("-", name, data=whole)
            self.assertEqual((self.folder / name).read_bytes()[:4], magic)
            self.assertEqual([one.raw for one in read(self.folder / name)], expected)

    def test_damage_costs_only_its_own_record(self) -> None:
        zipped = [members(one) for one in self.records]
        plain = self.records
        length = b"Content-Length: "
        for pieces, damaged in (
            (zipped, zipped[2][:-40]),
            (zipped, zipped[2][:90] + bytes(9) + zipped[2][99:]),
            (zipped, zipped[2][:-8] + bytes(4) + zipped[2][-4:]),
            (zipped, members(plain[2][:-50])),
            (zipped, b"junk"),
            (plain, plain[2][:-50]),
            (plain, plain[2][:60]),
            (plain, plain[2].replace(length, length + b"9999999999")),
            (plain, plain[2].replace(length, length + b"-")),
        ):
            self.assertEqual(self.numbers(b"".join([*pieces[:2], damaged, *pieces[3:]])), "0134")
            self.assertIn(f"offset {len(pieces[0] + pieces[1])}", self.messages)
        self.assertEqual(self.numbers(b"".join(zipped)[:-30]), "0123")
        self.assertEqual(self.numbers(b"".join(plain)[:-30]), "0123")

    def test_a_wrong_digest_is_not_laundered(self) -> None:
        damaged = self.records[0].replace(b"<body", b"<BODY")
        self.assertEqual(self.migrate(damaged, status=1)[1].raw, damaged)

    def test_refusals(self) -> None:
        for data in (b"", b"hello\n", gzip.compress(b"hello\n")):
            self.assertIn(b"not a WARC", self.call("-", "new.warc", data=data, status=1).stderr)
        bomb = members(response(URI, bytes(1 << 20)))
        self.call("--max-expansion", "99kB", "-", "new.warc", data=bomb, status=1)
        self.assertEqual(os.listdir(self.folder), [])
        self.file("other.warc", self.records[1])
        self.call("-", "other.warc", data=self.records[0], status=1)
        self.call("other.warc", "other.warc", status=64)
        self.assertEqual(contents(self.folder), {"other.warc": self.records[1]})

    def test_a_huge_record_takes_little_memory_and_survives_a_kill(self) -> None:
        line = f"<p>{PROSE}\n"
        count = 1_200_000
        source = self.file("old.warc.gz", members(response(URI, gbk(line) * count)))
        target = self.folder / "new.warc.zst"
        process = self.start(str(source), str(target))
        while process.poll() is None and len(os.listdir(self.folder)) == 1:
            time.sleep(0.001)
        process.kill()
        process.wait()
        timed = ["time", "-f", "%M", *map(str, process.args)]  # type: ignore[arg-type]
        kibibytes = subprocess.run(timed, capture_output=True, check=True).stderr.split()[-1]
        if "TSAN_OPTIONS" not in os.environ:  # its shadow memory would be counted too
            self.assertLess(int(kibibytes), 90 << 10)
        self.assertEqual(sorted(os.listdir(self.folder)), [target.name, source.name])
        self.assertTrue(read(target)[1].body == line.encode() * count)


class Collections(ArchiveTest):
    def test_revisits_follow_their_originals(self) -> None:
        first = response(URI, OLD)
        old_id = read(first)[0]["record-id"]
        head = http_head("Content-Length: 1", "Content-Encoding: gzip")
        revisits = [
            record("revisit", URI, head, Payload_Digest=sha1(OLD)),
            record("revisit", URI + "x", head, Payload_Digest=sha1(OLD).lower(), Refers_To=old_id),
            record("revisit", URI + "y", head, Refers_To_Target_URI=URI, Refers_To_Date=DATE),
        ]
        files = {b"a.warc.gz": members(*revisits), b"b/b.warc": first, b"a.cdx": b"", b"notes": OLD}
        build(self.folder / "old", files)
        self.assertIn(b"a.cdx", self.call("old", "new", status=2).stderr)
        migrated = contents(self.folder / "new")
        self.assertEqual(
            (set(migrated), migrated["notes"]), ({"a.warc.gz", "b/b.warc", "notes"}, OLD)
        )
        original = read(migrated["b/b.warc"])[1]
        patched = of_type("revisit", read(migrated["a.warc.gz"]))
        self.assertEqual([one["payload-digest"] for one in patched], [sha1(NEW)] * 3)
        self.assertEqual([one.http for one in patched], [original.http] * 3)
        self.assertEqual([wrong_digests(one) for one in patched], [[]] * 3)
        self.assertEqual(patched[1]["refers-to"], original["record-id"])

        self.assertEqual(self.migrate(revisits[0] + first)[1]["payload-digest"], sha1(NEW))
        self.assertEqual(self.migrate(revisits[0], status=2)[1].raw, revisits[0])

    def test_resuming_goes_by_input_and_options(self) -> None:
        build(self.folder / "old", {b"%d.warc" % n: response(URI, OLD * n) for n in (1, 2, 3)})
        report = self.call("--report", "-", "old", "new").stdout
        unbroken = snapshot(self.folder / "new")
        kept, lost, damaged = sorted((self.folder / "new").glob("*.warc"))
        os.link(kept, self.folder / "witness")
        lost.unlink()
        times = damaged.stat()
        damaged.write_bytes(bytes(times.st_size))
        os.utime(damaged, ns=(times.st_atime_ns, times.st_mtime_ns))
        self.assertEqual(self.call("--report", "-", "old", "new").stdout, report)
        self.assertEqual(snapshot(self.folder / "new"), unbroken)
        self.assertTrue(kept.samefile(self.folder / "witness"))
        self.call("--preserve", "old", "new")
        self.assertEqual(read(kept)[2]["type"], "conversion")


if __name__ == "__main__":
    unittest.main()

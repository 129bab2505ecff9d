"""on_corpus.py CORPUS: real sites and archives migrate with all their text and records."""

import gzip
import re
import sys
import tarfile
import unittest
from pathlib import Path

from programs import ProgramTest
from trees import build, contents, gbk, lines_of
from warc_records import Record, read, wrong_digests
from with_peers import index_of

CORPUS = Path(sys.argv[1]).resolve()
# What is truly wrong with an archive, as the message words it, and the exit status.
FAULTS = {
    "example-trunc.warc": ("its Content-Length is wrong", 1),
    "example-space-in-url.arc": ("it ends after", 1),
    "wrong-payload-digest.warc": ("payload digest is wrong", 2),
    "dupes.warc.gz": ("not in this collection", 2),
}
# Records in these have wrong digests, and are copied with them.
KNOWN_BAD = {"wrong-payload-digest.warc", "example-digest.warc", "example-bad-non-chunked.warc.gz"}


def prose_of(document: str) -> str:
    """All that is not ASCII, but for queries, which become escapes."""
    return re.sub(r"[\0-\x7f]+", "", re.sub(r"""\?[^"'<>\s]*=[^"'<>]*""", "", document))


def decoded(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("gb18030")


class OnCorpus(ProgramTest):
    program = "autoconv-migrate"

    def test_the_site_and_the_pages(self) -> None:
        files = {f"pages/{path.name}": path.read_bytes() for path in (CORPUS / "pages").iterdir()}
        with tarfile.open(CORPUS / "site.tar.xz") as site:
            for member in site:
                if source := site.extractfile(member):
                    files[member.name.removeprefix("./")] = source.read()
        build(self.folder / "old", {gbk(name): content for name, content in files.items()})
        report = lines_of(self.call("--report", "-", "old", "new", status=None).stdout)
        self.assertLessEqual({one["status"] for one in report}, {"fine", "flagged"})
        migrated = contents(self.folder / "new")
        self.assertEqual(migrated.keys(), files.keys())
        for name, content in files.items():
            if name.endswith((".png", ".thmx")):
                self.assertEqual(migrated[name], content)
            else:
                self.assertEqual(
                    prose_of(migrated[name].decode()), prose_of(decoded(content)), name
                )
        self.call("new", "again", status=None)
        self.assertTrue(contents(self.folder / "again") == migrated)

    def check_records(self, old: Path, new: list[Record]) -> None:
        data = old.read_bytes()
        data = gzip.decompress(data) if old.suffix == ".gz" else data
        wrong = [one for one in new if wrong_digests(one)]
        self.assertEqual(bool(wrong), old.name in KNOWN_BAD)
        if ".arc" in old.suffixes or old.name == "example-trunc.warc":
            return
        written = b"".join(one.raw for one in new)
        for name in re.findall(rb"(?m)^WARC-Record-ID: (<[^>]+>)", data):
            self.assertIn(name, written, "a record is neither there nor named as an original")

    def test_the_archives(self) -> None:
        archives = [
            path for path in CORPUS.glob("warc/*/*") if {".arc", ".warc"} & set(path.suffixes)
        ]
        self.assertGreater(len(archives), 30)
        for old in archives:
            with self.subTest(old.name):
                new = self.folder / f"{old.name}.warc.gz"
                message, status = FAULTS.get(old.name, ("", 0))
                self.assertIn(message, self.call(str(old), str(new), status=status).stderr.decode())
                records = read(new)
                self.check_records(old, records)
                captures = [one for one in records if one["type"] in ("response", "revisit")]
                self.assertGreaterEqual(len(index_of(new)), len(captures))
                self.assertTrue(self.call(str(new), "-", status=None).stdout == new.read_bytes())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])

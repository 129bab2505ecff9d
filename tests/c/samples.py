"""The samples of the C interface, and what the shared library shows of itself."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from programs import ProgramTest

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = os.environ["AUTOCONV_LIBRARY"]
TEXT = "今天天气很好，我们去公园散步。\n" * 5000


class Samples(ProgramTest):
    def test_c_and_ctypes(self) -> None:
        path = self.file("in", TEXT.encode("gbk"))
        with_ctypes = [sys.executable, str(ROOT / "samples/with_ctypes.py"), LIBRARY]
        for command in ([os.environ["AUTOCONV_SAMPLE"]], with_ctypes):
            self.assertEqual(subprocess.check_output([*command, path]), TEXT.encode())

    def test_only_the_public_interface_is_exported(self) -> None:
        listing = subprocess.check_output(["nm", "-DC", "--defined-only", LIBRARY], text=True)
        names = {
            re.sub(r"^\w+ \w (\w+( name)? for |\S+ thunk to )?|[(\[].*", "", line)
            for line in listing.splitlines()
        }
        headers = "".join(path.read_text() for path in (ROOT / "include/autoconv").iterdir())
        for name in names:
            self.assertRegex(name, "^autoconv(::|_)")
            for part in name.replace("~", "").split("::"):
                self.assertIn(part, headers, name)
            self.assertNotIn("::state::", name)
        self.assertIn("virtual thunk to autoconv::istream::~istream", listing)
        self.assertLessEqual(set(re.findall(r"(autoconv_\w+)\(", headers)), names)

    def test_soname(self) -> None:
        self.assertRegex(subprocess.check_output(["readelf", "-d", LIBRARY]), rb"SONAME.*\.so\.\d")


if __name__ == "__main__":
    unittest.main()

"""Installs this build, and uses it from outside. The library is not compiled again."""

import os
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from programs import TOOLS, ProgramTest

HERE = Path(__file__).resolve().parent
BUILD = TOOLS.parent


class Installed(ProgramTest):
    def shell(self, *command: str | Path, **variables: str) -> str:
        environment = {**os.environ, **variables}
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=self.folder, env=environment
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_cmake_and_pkg_config_find_a_moved_prefix(self) -> None:
        self.shell("cmake", "--install", BUILD, "--prefix", "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        source = shutil.copytree(HERE / "consumer", self.folder / "source")
        self.shell("cmake", "-S", source, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.shell("cmake", "--build", "build")
        self.assertEqual(self.shell("build/from-cpp"), "学习中文 博客\n")
        self.assertEqual(self.shell("build/from-c"), "GB18030\n")

        found = next(prefix.rglob("autoconv.pc")).parent
        search = f"{found}:{os.environ.get('PKG_CONFIG_PATH', '')}"
        flags = self.shell("pkg-config", "--cflags", "--libs", "autoconv", PKG_CONFIG_PATH=search)
        flags += " " + os.environ["LDFLAGS"]
        self.shell(os.environ["CC"], "-std=c99", source / "main.c", *shlex.split(flags))
        self.assertEqual(self.shell("./a.out", LD_LIBRARY_PATH=str(found.parent)), "GB18030\n")

    def test_as_a_subdirectory_it_adds_only_the_library(self) -> None:
        self.shell("cmake", "-G", "Ninja", "-S", HERE / "consumer", f"-DFOLDER={HERE.parents[1]}")
        plan = self.shell("ninja", "-t", "commands")
        self.assertIn("libautoconv.a", plan)
        self.assertNotRegex(plan, "-program|sample-|Werror")

    @unittest.skipIf("CONDA_PREFIX" in os.environ, "a .deb can only depend on Debian's libraries")
    def test_debian_package(self) -> None:
        self.shell(
            "cpack",
            "--config",
            BUILD / "CPackConfig.cmake",
            "-B",
            self.folder,
            "-D",
            "CPACK_DEBIAN_COMPRESSION_TYPE=zstd",
        )
        package = next(self.folder.glob("autoconv_*.deb"))
        self.assertIn("libicu", self.shell("dpkg-deb", "--field", package, "Depends"))
        self.shell("dpkg-deb", "--extract", package, "root")
        self.file("in", "学习中文".encode("gbk"))
        self.assertEqual(self.shell("root/usr/bin/autoconv", "in"), "学习中文")
        for name in (
            "man/man1/autoconv.1",
            "man/man3/autoconv.3",
            "bash-completion/completions/autoconv-url",
        ):
            self.assertTrue((self.folder / "root/usr/share" / name).exists(), name)


if __name__ == "__main__":
    unittest.main()

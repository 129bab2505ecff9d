"""Other programs accept what a migration writes: nginx, Apache, wget and warcio."""

import http.client
import json
import os
import socket
import subprocess
import time
import unittest
from pathlib import Path
from urllib.parse import quote

from loopback import serve
from programs import ProgramTest
from trees import build_gbk, gbk, page, relabelled
from warc_records import read, wrong_digests

WARCIO = Path(__file__).parent / "node_modules/.bin/warcio"
NAMES = ["新闻中心/乗客须知.htm", '新闻中心/a "b" $c;{d}#?%41\\e\n.htm', "目录/"]

NGINX = """daemon off; master_process off; pid {0}/pid; error_log {0}/errors; events {{}}
http {{ access_log off; server {{ listen 127.0.0.1:{1}; root {0}/none; include {0}/moved; }} }}"""
APACHE = """LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
LoadModule rewrite_module /usr/lib/apache2/modules/mod_rewrite.so
ServerName localhost
Listen 127.0.0.1:{1}
PidFile {0}/pid
ErrorLog {0}/errors
User nobody
Group nogroup
Include {0}/moved"""


def index_of(archive: Path) -> list[dict[str, str]]:
    done = subprocess.run(
        [WARCIO, "cdx-index", "--format", "json", archive], capture_output=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def redirect_for(port: int, target: str) -> str:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    for _ in range(500):
        try:
            connection.connect()
            break
        except ConnectionRefusedError:
            time.sleep(0.01)
    connection.request("GET", target)
    location = connection.getresponse().getheader("Location", "")
    connection.close()
    return location.partition(str(port))[2]


class WithPeers(ProgramTest):
    program = "autoconv-migrate"

    def check_redirects(self, server: str, configuration: str, *command: str) -> None:
        build_gbk(self.folder / "old", {name + "a" * name.endswith("/"): page() for name in NAMES})
        self.call("--redirects", "moved", "--server", server, "old", "new")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        path = self.file("server.conf", configuration.format(self.folder, port).encode())
        environment = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/sbin"}
        process = subprocess.Popen([*command, path], env=environment, start_new_session=True)
        self.enterContext(process)
        self.addCleanup(process.kill)
        for name in NAMES:
            self.assertEqual(
                redirect_for(port, f"/{quote(gbk(name))}?a=%D6"), f"/{quote(name)}?a=%D6"
            )
            self.assertEqual(redirect_for(port, f"/{quote(name)}"), "")

    def test_nginx(self) -> None:
        self.check_redirects("nginx", NGINX, "nginx", "-c")

    def test_apache(self) -> None:
        self.check_redirects("apache", APACHE, "apache2", "-X", "-f")

    def test_a_crawl_by_wget(self) -> None:
        pages = {
            "index.htm": page("<a href=a.htm>甲</a><a href=b.htm>乙</a>"),
            "a.htm": page("甲"),
            "b.htm": page("乙"),
        }
        with serve(build_gbk(self.folder / "site", pages)) as site:
            crawl = ["wget", "-qr", "--no-proxy", "-e", "robots=off", f"{site.origin}/index.htm"]
            for options in (
                ["--warc-file=old/1", "--warc-cdx"],
                ["--warc-file=old/2", "--warc-dedup=old/1.cdx"],
            ):
                (self.folder / "old").mkdir(exist_ok=True)
                subprocess.run([*crawl, *options], cwd=self.folder, check=True)
        (self.folder / "old/1.cdx").unlink()
        self.call("old", "new")
        first, second = read(self.folder / "new/1.warc.gz"), read(self.folder / "new/2.warc.gz")
        self.assertEqual([one for one in first + second if wrong_digests(one)], [])
        responses = [one for one in first if one["type"] == "response"]
        self.assertEqual(
            [one.body for one in responses], [relabelled(text) for text in pages.values()]
        )
        self.assertEqual(
            [
                (one["refers-to"], one["payload-digest"])
                for one in second
                if one["type"] == "revisit"
            ],
            [(one["record-id"], one["payload-digest"]) for one in responses],
        )

        archive = (self.folder / "new/1.warc.gz").read_bytes()
        indexed = [
            one for one in index_of(self.folder / "new/1.warc.gz") if one["url"].startswith("http")
        ]
        found = [read(archive[int(one["offset"]) :][: int(one["length"])]) for one in indexed]
        self.assertEqual(found, [[one] for one in responses])


if __name__ == "__main__":
    unittest.main()

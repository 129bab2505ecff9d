"""The pinned public packages that the model is trained on, and how to read text out of each."""

import gettext
import html
import io
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

LIBREOFFICE_VERSION = "4:7.4.7-1+deb12u14"
PACKAGES = {
    "debian-handbook": "11.20220922",
    "fortunes-eo": "20020729b-1.1",
    "fortunes-ga": "0.10+nmu1",
    "fortunes-zh": "2.98",
    "freeciv-data": "3.0.6-1+deb12u1",
    "iso-codes": "4.15.0-1",
    "mediawiki": "1:1.39.17-1+deb12u2",
    "rime-data-jyut6ping3": "0.0~git20230209.e0295fa-2~deb12u1",
    "rime-essay": "0.0~git20230204.e0519d0-1",
    "unicode-cldr-core": "41-0.1",
    "wesnoth-1.16-data": "1:1.16.9-1",
    "wesnoth-1.16-httt": "1:1.16.9-1",
    "wesnoth-1.16-utbs": "1:1.16.9-1",
}
TESSERACT = {"be": "bel", "eo": "epo", "et": "est", "ga": "gle", "mt": "mlt", "th": "tha"}
TESSERACT_VERSION = "1:4.1.0-2"
FORTUNES = {"eo": "eo/proverbaro", "ga": "ga/proverbs", "zh-Hans": "chinese"}
# What the packages call a language, where that is more than its tag.
LOCALES = {
    "en": ["en", "en_GB", "en-US"],
    "nb": ["nb", "nb_NO"],
    "pt": ["pt", "pt_BR"],
    "sr": ["sr", "sr-ec"],
    "zh-Hans": ["zh_CN", "zh-CN", "zh-hans", "zh"],
    "zh-Hant": ["zh_TW", "zh-TW", "zh-hant", "zh_Hant", "yue"],
}
CLDR_NAMES = re.compile(
    r"<(?:annotation|language|territory|exemplarCity|subdivision|month|day)\b[^>]*>([^<]+)<"
)
MARKUP = re.compile(r"<[^>]*>|\{\{[^|}]*|%\S+|\$\S+|https?:\S+|\x1b\[[0-9;]*m|&\w+;|^\S+\^|^\?\S+:")


def fetch(root: Path, languages: list[str]) -> None:
    """Unpacks each package into a folder of its name, without installing it."""
    pins = dict(PACKAGES)
    pins |= {f"tesseract-ocr-{code}": TESSERACT_VERSION for code in TESSERACT.values()}
    for tag in set(languages) - {"en", "mt"}:
        suffix = {"zh-Hans": "zh-cn", "zh-Hant": "zh-tw"}.get(tag, tag)
        pins[f"libreoffice-l10n-{suffix}"] = LIBREOFFICE_VERSION
    for name, version in sorted(pins.items()):
        if (root / name).exists():
            continue
        with tempfile.TemporaryDirectory(dir=root) as scratch:
            subprocess.run(
                ["apt-get", "download", "-qq", f"{name}={version}"], cwd=scratch, check=True
            )
            (archive,) = Path(scratch).glob("*.deb")
            subprocess.run(["dpkg-deb", "-x", archive, f"{scratch}/files"], check=True)
            Path(scratch, "files").rename(root / name)


def catalogue_text(path: Path) -> Iterator[str]:
    data = path.read_bytes()
    if b"charset=utf-8" not in data.lower():
        return  # the few legacy catalogues have headers that gettext cannot read
    messages = vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"]
    for original, translation in messages.items():
        if original and not str(original).endswith(translation):
            yield re.sub("[_~]", "", translation)  # keyboard accelerators


class Sources:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.catalogues = sorted(root.rglob("*.mo"))
        self.messages = sorted((root / "mediawiki").rglob("i18n/**/*.json"))

    def raw_text(self, tag: str) -> Iterator[str]:
        locales = LOCALES.get(tag, [tag])
        for path in self.catalogues:
            if path.parent.parent.name in locales:
                yield from catalogue_text(path)
        for path in self.messages:
            if path.stem in locales:
                values = json.loads(path.read_bytes()).values()
                yield from (value for value in values if isinstance(value, str))
        for folder in sorted(self.root.glob("debian-handbook/usr/share/doc/*/html/*")):
            if folder.name in locales or folder.name.split("-")[0] == tag:
                for page in sorted(folder.glob("*.html")):
                    paragraphs = re.findall(
                        r'(?s)<div class="para">(.*?)</div>', page.read_text("utf-8")
                    )
                    # Untranslated paragraphs are left in English.
                    yield from (
                        one
                        for one in paragraphs
                        if tag == "en" or not re.search(r"\b(the|and|is|of)\b", one)
                    )
        for locale in locales:
            for path in sorted(
                self.root.glob(f"unicode-cldr-core/usr/share/unicode/cldr/common/*/{locale}.xml")
            ):
                if path.parent.name in ("annotations", "main", "subdivisions"):
                    yield from CLDR_NAMES.findall(path.read_text("utf-8"))
        if tag in FORTUNES:
            folder = self.root / f"fortunes-{tag[:2]}/usr/share/games/fortunes"
            yield (folder / FORTUNES[tag]).read_text("utf-8", "replace")

    def running_text(self, tag: str) -> list[str]:
        """Each distinct line once: menus and messages repeat themselves."""
        lines = (
            line.strip()
            for text in self.raw_text(tag)
            for line in MARKUP.sub(" ", html.unescape(text)).splitlines()
        )
        return sorted(set(lines))

    def web_words(self, tag: str) -> list[str]:
        """Tesseract's list of words seen on the web, which has no frequencies."""
        code = TESSERACT[tag]
        (data,) = self.root.glob(f"tesseract-ocr-{code}/usr/share/*/*/tessdata/{code}.traineddata")
        with tempfile.TemporaryDirectory() as scratch:
            for command in (
                ["combine_tessdata", "-u", str(data), "x."],
                ["dawg2wordlist", "x.lstm-unicharset", "x.lstm-word-dawg", "words"],
            ):
                subprocess.run(command, cwd=scratch, check=True, capture_output=True)
            return Path(scratch, "words").read_text("utf-8").split()

    def rime_words(self, package: str, name: str) -> dict[str, float]:
        text = (self.root / package / "usr/share/rime-data" / name).read_text("utf-8")
        rows = (line.split("\t") for line in text.splitlines())
        return {row[0]: float(row[1]) for row in rows if len(row) == 2}

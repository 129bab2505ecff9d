"""Writes the trainer's input: corpus.py WORK_FOLDER LANGUAGE...

For each language and kind of text it writes WORK_FOLDER/corpus/LANGUAGE.KIND. The first line is
that file's share of the language's model; each other line is a count, a tab and a text.
"""

import re
import subprocess
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import wordfreq
from sources import TESSERACT, Sources, fetch

Counts = dict[str, float]

UNSPACED = {"ja", "ko", "th", "zh-Hans", "zh-Hant"}
WORDFREQ_NAMES = {"hr": "sh", "sr": "sh", "zh-Hans": "zh", "zh-Hant": "zh"}
# Names and rare words are commoner in short inputs than in prose, so frequencies are flattened.
FLATTENING = 0.8
SERBIAN_LATIN = "lj nj dž a b v g d đ e ž z i j k l m n o p r s t ć u f h c č š"
SERBIAN = dict(zip(SERBIAN_LATIN.split(), "љњџабвгдђежзијклмнопрстћуфхцчш", strict=True))
VIETNAMESE_TONES = "\u0300\u0301\u0303\u0309\u0323"


def flattened(counts: Counts) -> Counts:
    rarest = min(counts.values())
    return {text: (count / rarest) ** FLATTENING for text, count in counts.items()}


def respelled(counts: Counts, spell: Callable[[str], str]) -> Counts:
    result: Counts = defaultdict(float)
    for text, count in counts.items():
        result[spell(text)] += count
    return result


def for_taiwan(counts: Counts, configuration: str) -> Counts:
    text = subprocess.run(
        ["opencc", "-c", configuration],
        input="\n".join(counts),
        text=True,
        capture_output=True,
        check=True,
    ).stdout
    return respelled(counts, dict(zip(counts, text.splitlines(), strict=True)).__getitem__)


def as_in_cp1258(char: str) -> str:
    """That code page has few precomposed letters, and writes the other tones as combining marks."""
    if char.encode("cp1258", "ignore"):
        return char
    parts = unicodedata.normalize("NFD", char)
    base = unicodedata.normalize("NFC", "".join(c for c in parts if c not in VIETNAMESE_TONES))
    return base + "".join(c for c in parts if c in VIETNAMESE_TONES)


def word_list(tag: str, vocabulary: Counts) -> Counts:
    """wordfreq's list, with the spelling that it folds away put back."""
    frequencies: Counts = wordfreq.get_frequency_dict(WORDFREQ_NAMES.get(tag, tag))
    rarest = 1e-8 if tag in UNSPACED else 5e-8
    words = {word: share for word, share in frequencies.items() if share >= rarest}
    if tag == "de":
        # Pieces of known words with a sharp s find it in compounds too.
        pieces = {piece for word in vocabulary for piece in re.findall(r"\w{3}ß", word)}
        pattern = re.compile(r"(\w{3})ss")
        return respelled(
            words,
            lambda word: pattern.sub(lambda m: f"{m[1]}ß" if f"{m[1]}ß" in pieces else m[0], word),
        )
    if tag == "el":
        return respelled(words, lambda word: re.sub(r"σ\b", "ς", word))
    if tag == "sr":
        letters = re.compile("|".join(SERBIAN))
        native = {word: share for word, share in words.items() if not letters.sub("", word)}
        return respelled(native, lambda word: letters.sub(lambda m: SERBIAN[m[0]], word))
    return for_taiwan(words, "s2twp.json") if tag == "zh-Hant" else words


def parts_of(tag: str, sources: Sources) -> Iterator[tuple[str, float, Counts]]:
    lines = sources.running_text(tag)
    if tag in UNSPACED:
        text: Counts = dict.fromkeys(lines, 1.0)
    else:
        words = re.findall(
            r"[^\W\d_]+", unicodedata.normalize("NFC", "\n".join(lines)).replace("İ", "i").lower()
        )
        text = flattened(dict(Counter(words)))
    yield "text", 0.25, text
    if tag in TESSERACT:
        yield (
            "web",
            0.1,
            dict.fromkeys(sorted({word.lower() for word in sources.web_words(tag)}), 1.0),
        )
    else:
        yield "words", 0.4 if tag == "zh-Hant" else 0.75, flattened(word_list(tag, text))
    if tag == "zh-Hant":
        for kind, share, package, name in (
            ("rime", 0.3, "rime-essay", "essay.txt"),
            ("cantonese", 0.05, "rime-data-jyut6ping3", "essay-cantonese.txt"),
        ):
            used = {
                word: max(count, 20)
                for word, count in sources.rime_words(package, name).items()
                if count > 1
            }
            yield kind, share, flattened(for_taiwan(used, "t2tw.json") if kind == "rime" else used)


def write(path: Path, share: float, counts: Counts) -> None:
    rows = (f"{count:.3f}\t{text}\n" for text, count in counts.items())
    path.write_text(f"{share}\n" + "".join(rows), "utf-8")


def main() -> None:
    work, languages = Path(sys.argv[1]).resolve(), sys.argv[2:]
    for folder in ("packages", "corpus"):
        (work / folder).mkdir(parents=True, exist_ok=True)
    fetch(work / "packages", languages)
    sources = Sources(work / "packages")
    for tag in languages:
        for kind, share, counts in parts_of(tag, sources):
            write(work / "corpus" / f"{tag}.{kind}", share, counts)
            if tag == "vi":
                legacy = respelled(counts, lambda word: "".join(map(as_in_cp1258, word)))
                write(work / "corpus" / f"{tag}.{kind}-cp1258", 2 * share, legacy)


if __name__ == "__main__":
    main()

"""Text as syllables, so that homophones, digits and traditional characters all compare equal."""

import re
from itertools import pairwise

from opencc import OpenCC
from pypinyin import Style, lazy_pinyin, load_phrases_dict, load_single_dict

_DIGITS = str.maketrans("0123456789", "零一二三四五六七八九")
_LETTER_K = "kei4"
_SIMPLIFIED = OpenCC("tw2s")

# Readings that the dictionary has otherwise; most are neutral tones.
_READINGS = {
    "打得": "dǎ de",
    "打的": "dǎ de",
    "配合的": "pèi hé de",
    "配合得": "pèi hé de",
    "对子": "duì zi",
    "顺子": "shùn zi",
    "葫芦": "hú lu",
    "漂亮": "piào liang",
    "不好意思": "bù hǎo yì si",
    "运气": "yùn qi",
    "要不起": "yào bu qǐ",
    "谢谢": "xiè xie",
}
load_phrases_dict({word: [[each] for each in reading.split()] for word, reading in _READINGS.items()})
load_single_dict({ord("似"): "sì"})


def syllables(text: str) -> list[str]:
    """`对3!` gives `["dui4", "san1"]`. The neutral tone is 5."""
    bare = re.sub(r"\W", "", _SIMPLIFIED.convert(text).upper())
    spelt = re.sub("2(?=[分张对])", "两", bare).replace("10", "十").translate(_DIGITS)
    readings = lazy_pinyin(spelt, Style.TONE3, neutral_tone_with_five=True)
    return [_LETTER_K if reading == "K" else reading for reading in readings]


def toneless(text: str) -> list[str]:
    return [syllable.rstrip("12345") for syllable in syllables(text)]


def spoken(clause: str) -> list[str]:
    """The syllables of a clause, with the tones that 一, 不 and the third tone take before another syllable."""
    written = syllables(clause)
    result = written.copy()
    for index, (syllable, following) in enumerate(pairwise(written)):
        if syllable in ("yi1", "yi2", "yi4", "bu4"):
            result[index] = syllable[:-1] + ("2" if following[-1] == "4" else "4")
        elif syllable[-1] == following[-1] == "3":
            result[index] = syllable[:-1] + "2"
    return result

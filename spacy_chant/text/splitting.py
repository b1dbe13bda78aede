"""Cut a run of text into items: spoken words, punctuation and line breaks. It ignores spaCy's tokens."""

import re

from ..lexicon import ABBREVIATIONS, fold
from ..lexicon.phonics import SLASHED, sound

MAX_RUN = 200  # characters with no space in them; a longer run isn't speech
MAX_SIGNS = 300  # in a row, since spaCy's tokenizer takes quadratic time on them
_SIGN, _ALPHA = r"(?:[^\w\s]|_)", r"[^\W\d_]"
# Up to two letters may part them, as in 's's's. Only a run's first sign starts a match, so the search is linear.
SIGN_RUN = re.compile(
    rf"{_SIGN}(?<!{_SIGN}.)(?<!{_SIGN}{_ALPHA}.)(?<!{_SIGN}{_ALPHA}{{2}}.)"
    rf"(?:{_ALPHA}{{0,2}}{_SIGN}){{{MAX_SIGNS}}}"
)

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿﬀ-ﬆＡ-Ｚａ-ｚ"
_DIGIT = "0-9０-９¼-¾⅓-⅞₀-₉"
_LETTERS = f"[{_LETTER}{_DIGIT}][{_LETTER}{_DIGIT}\u0300-\u036f\u00ad\u200b-\u200d\u2060]*"
_APOSTROPHE = "['’ʼ´`‘＇]"
CLITIC = re.compile(rf"(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|m|d|re|ve|ll))\b", re.IGNORECASE)
_ITEM = re.compile(
    rf"""
      (?P<address> (?:\w+://|www\.)\S*[\w/] | [\w.+-]+@\w[\w.-]*\w )
    | (?P<sound> {SLASHED} )
    | (?P<spelled> (?!a-z\b) [a-z](?:[-‐‑][a-z])+ (?![-‐‑]?\w) )            # C-A-T
    | (?P<word>
          (?:[{_LETTER}][.．]){{2,}} (?![{_LETTER}])                         # U.S.A.
        | (?:^[-−–](?=[$£€¥]?\.?\d))? [$£€¥＄￥￡]? (?:(?<![\w.])\.(?=\d))? {_LETTERS}  # -$.50
          (?: (?: {_APOSTROPHE} | [-‐‑－] | (?<=\d)[.,:/．：／–](?=\d) | (?<=\d[ap]m)– ) {_LETTERS}  # don't, 3:30
            | [ ] {CLITIC.pattern}                                          # do n't, tokenized with a space
            | (?<=\d[ap]) \.m\.?                                            # 7a.m.
          )*
          (?: (?<=\d)(?:[%％℃℉¢]|[°º](?:[CFNSEW]\b)?) | (?<=\w\win){_APOSTROPHE} )?  # 20°C, goin'
        | [&＆+＋=＝%％π] | °[CF]\b | [⁰¹²³⁴-⁹]+
      )
    | (?P<blank> [_＿]{{2,}} )
    | (?P<ellipsis> \.{{2,}} )
    | (?P<foreign> [^\W{_LETTER}\d_ʼ]+ )
    | [^\s\ufeff\u200b-\u200d]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")

BLANK = "____"
UNSPOKEN = "\ufffd"
_STAND_IN = {"address": UNSPOKEN, "foreign": UNSPOKEN, "blank": BLANK, "ellipsis": "…"}


def split(run: str) -> list[tuple[str, int, int]]:
    """The items of a run, each with its start and end."""
    if run.isspace():
        # Three breaks say all that layout needs: an empty line, or more than one.
        breaks = [("\n", *match.span()) for match, _ in zip(_LINE_BREAK.finditer(run), range(3))]
        return breaks or [("\t", 0, len(run))] * ("\t" in run)
    if len(run) > MAX_RUN:
        return [(UNSPOKEN, 0, len(run))]
    items, end = [], 0
    while match := _ITEM.search(run, end):
        start, end = match.span()
        if match["spelled"]:
            items += [
                (run[at] if (at - start) % 2 == 0 else UNSPOKEN, at, at + 1) for at in range(start, end)
            ]
            continue
        if match["sound"] and not sound(match[0]):
            end = start + 1
        if run[end : end + 1] in (".", "．") and fold(match[0]) in ABBREVIATIONS:
            end += 1
        items.append((_STAND_IN.get(match.lastgroup or "") or run[start:end].replace(" ", ""), start, end))
    return items

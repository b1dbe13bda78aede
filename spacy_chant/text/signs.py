"""What can stand in the gap between two words, as bits, and the one-letter kinds that layout patterns read."""

COMMA, COLON, DASH, BRACKET, STOP, EXCLAMATION, QUESTION, ELLIPSIS = (1 << bit for bit in range(8))
QUOTE, CLOSING_QUOTE, NEWLINE, BULLET, TURN, REST, STANZA, END = (1 << bit for bit in range(8, 16))

FINAL = STOP | EXCLAMATION | QUESTION
PAUSE = COMMA | COLON | DASH | BRACKET | ELLIPSIS | FINAL

# Kinds of word: lower case, capitalised, a name, a numeral, a blank, a rest cue's word, a repeat cue's word.
WORD_KINDS = "aAP9_cx"
# Other kinds: a line break, the end of a Doc, and anything unspoken that isn't listed below.
LINE_BREAK, DOC_END, OTHER = "n", "$", "~"

# characters: (kind, signs)
_PUNCTUATION = {
    ",，、､": (",", COMMA),
    ":：": (":", COLON),
    ";；": (";", COLON),
    ".．。｡": (".", STOP),
    "!！‼": ("!", EXCLAMATION),
    "?？⁇⁈⁉": ("!", QUESTION),
    "…": (",", ELLIPSIS),
    "-‐‑‒–—―−－": ("-", DASH),
    "(（": ("(", BRACKET),
    ")）": (")", BRACKET),
    "[［【": ("[", BRACKET),
    "]］】": ("]", BRACKET),
    "\"'“”‘’„«»＂＇´ʼ`「」": ('"', QUOTE),
    "•·・◦▪■□●○◆◇‣⁃➢►▶✓★☆*＊\uf0b7": ("*", 0),
    "\n": (LINE_BREAK, NEWLINE),
}
PUNCTUATION = {character: value for characters, value in _PUNCTUATION.items() for character in characters}

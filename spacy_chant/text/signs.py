"""What can stand in the gap between two words, as bits, and the one-letter kinds that layout patterns read."""

COMMA, COLON, DASH, BRACKET, STOP, EXCLAMATION, QUESTION, ELLIPSIS = (1 << bit for bit in range(8))
QUOTE, CLOSING_QUOTE, NEWLINE, BULLET, TURN, REST, STANZA, END = (1 << bit for bit in range(8, 16))

CELL, ROW = 1 << 16, 1 << 17  # the end of a cell of a table, and of its row

FINAL = STOP | EXCLAMATION | QUESTION
PAUSE = COMMA | COLON | DASH | BRACKET | ELLIPSIS | FINAL

# Kinds of word: lower case, capitalised, a name, a numeral, a blank, a rest cue's word, a repeat cue's word.
WORD_KINDS = "aAP9_cx"
# Other kinds: a line break, a tab, the end of a Doc, and anything unspoken that isn't listed below.
LINE_BREAK, TAB, DOC_END, OTHER = "n", "t", "$", "~"

# characters: (kind, signs)
_PUNCTUATION = {
    ",，、､": (",", COMMA),
    ":：": (":", COLON),
    ";；": (";", COLON),
    ".．。｡": (".", STOP),
    "!！‼": ("!", EXCLAMATION),
    "?？⁇⁈⁉": ("!", QUESTION),
    "…": (",", ELLIPSIS),
    "-‐‑‒–—―−－\u00ad": ("-", DASH),
    "(（": ("(", BRACKET),
    ")）": (")", BRACKET),
    "[［【": ("[", BRACKET),
    "]］】": ("]", BRACKET),
    "\"'“”‘’„«»＂＇´ʼ`「」": ('"', QUOTE),
    "•·・◦▪■□●○◆◇‣⁃➢►▶✓★☆*＊\uf0b7": ("*", 0),
    "\n": (LINE_BREAK, NEWLINE),
    "\t": (TAB, 0),
}
PUNCTUATION = {character: value for characters, value in _PUNCTUATION.items() for character in characters}

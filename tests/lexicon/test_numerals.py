import pytest

from spacy_chant.lexicon import pronounce

READINGS = {
    "0": "zero",
    "315": "three hundred fifteen",
    "12,000": "twelve thousand",
    "1,984": "one thousand nine hundred eighty four",
    "1984": "nineteen eighty four",
    "1800": "eighteen hundred",
    "1906": "nineteen oh six",
    "2007": "two thousand seven",
    "2031": "twenty thirty one",
    "1970s": "nineteen seventies",
    "'60s": "sixties",
    "2.05": "two point zero five",
    "-4": "minus four",
    "007": "oh oh seven",
    "43rd": "forty third",
    "20th": "twentieth",
    "6:45": "six forty five",
    "6:05": "six oh five",
    "6:00": "six o'clock",
    "6:00pm": "six pm",
    "9a.m.": "nine a. m.",
    "$1": "one dollar",
    "£3.20": "three pounds twenty",
    "$0.75": "seventy five cents",
    "¥800": "eight hundred yen",
    "€2m": "two million euros",
    "30%": "thirty percent",
    "2/3": "two thirds",
    "2½": "two and a half",
    "24/7": "twenty four seven",
    "3–6": "three to six",
    "1-2-3": "one two three",
    "555-0123": "five five five oh one two three",
    "8kg": "eight kilograms",
    "#9": "number nine",
    "B12": "B twelve",
    "1+1=2": "one plus one equals two",
    "１２": "twelve",
}


@pytest.mark.parametrize(("numeral", "words"), READINGS.items())
def test_a_numeral_is_read_as_its_words(numeral, words):
    assert "".join(pronounce([numeral])[0].syllables) == words.replace(" ", "")


@pytest.mark.parametrize(
    ("numeral", "stress"), [("16", "21"), ("60", "10"), ("1860", "2010"), ("4:15", "221"), ("$9", "210")]
)
def test_the_last_word_has_the_main_stress(numeral, stress):
    assert pronounce([numeral])[0].stress == stress


def test_every_count_has_a_plural_and_an_ordinal():
    numbers = [*range(101), *(10**power for power in range(3, 20))]
    assert all(pronounce([f"{number}{ending}" for number in numbers for ending in ("s", "th", "ths")]))

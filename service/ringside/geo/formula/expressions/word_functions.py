"""The functions that turn a word into a number."""

import unicodedata

from ringside.geo.source_text import Place

WORD_FUNCTIONS = ("value", "length")
_LETTER_VALUES = {letter: value for value, letter in enumerate("abcdefghijklmnopqrstuvwxyzåäö", start=1)}


def count_word(function: str, word: str, place: Place) -> int:
    # Some systems paste Ä as an A followed by its dots.
    letters = [character for character in unicodedata.normalize("NFC", word) if character.isalpha()]
    if function == "length":
        return len(letters)
    for letter in letters:
        if letter.lower() not in _LETTER_VALUES:
            raise place.error(
                "syntax", f"{letter} in {place} has no value: only A to Z, Å, Ä and Ö have one."
            )
    return sum(_LETTER_VALUES[letter.lower()] for letter in letters)

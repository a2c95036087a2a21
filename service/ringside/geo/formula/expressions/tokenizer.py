"""Cutting a formula into tokens."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ringside.geo.formula.expressions.arithmetic import FUNCTIONS
from ringside.geo.formula.expressions.declared_names import Names, is_name_character
from ringside.geo.formula.expressions.word_functions import WORD_FUNCTIONS
from ringside.geo.size_limits import MAX_NESTING
from ringside.geo.source_text import Place
from ringside.geo.unwrapping import BRACKETS, Excerpt

_FLAGS = re.ASCII | re.IGNORECASE
_CALL = re.compile(rf"({'|'.join([*FUNCTIONS, *WORD_FUNCTIONS])})\s?(?=([(\[{{]))", _FLAGS)
_WORD = re.compile(r"""[(\[{]\s?(?:"([^"]*)"|'([^']*)')\s?[)\]}]""")
_BRACED_NAME = re.compile(r"\$\{([^{}]+)\}")
_SIGNS = {sign: sign for sign in "+-*/:%^²³.,;=|°'\"_"} | {"÷": "/"}


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` is a sign itself, or one of digit, name, x, function, value, length, open and close.

    Each digit is a token, as it is an item of its own in a join. `text` is the declared spelling of
    a name, and the word of `value` and `length`. An `x` is one that no declared name accounts for.
    """

    kind: str
    text: str
    place: Place
    after_space: bool
    in_brackets: bool


def tokenize(excerpt: Excerpt, names: Names) -> list[Token]:
    """Raises unless the brackets are balanced and every character has a meaning."""
    text = excerpt.text
    tokens = []
    position = depth = 0
    while position < len(text):
        if text[position].isspace():
            position += 1
            continue
        kind, spelling, end = _next_token(text, position, names)
        place = excerpt.place_of(position, end)
        tokens.append(Token(kind, spelling, place, position > 0 and text[position - 1].isspace(), depth > 0))
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        if depth > MAX_NESTING:
            raise place.error("too_large", f"The brackets are over {MAX_NESTING} levels deep.")
        position = end
    _check(tokens)
    return tokens


def _next_token(text: str, start: int, names: Names) -> tuple[str, str, int]:
    character = text[start]
    if character.isalpha():
        return _call_or_name(text, start, names)
    if character == "$":
        return _dollar_name(text, start, names)
    if text.startswith("''", start):
        return '"', '"', start + 2
    if character in "0123456789":
        kind = "digit"
    elif character in BRACKETS:
        kind = "open"
    elif character in BRACKETS.values():
        kind = "close"
    else:
        kind = _SIGNS.get(character, "stray")
    return kind, character, start + 1


def _call_or_name(text: str, start: int, names: Names) -> tuple[str, str, int]:
    declared = names.longest_at(text, start)
    call = _CALL.match(text, start)
    if call and (call[2] == "(" or not declared):
        function = call[1].lower()
        if function in WORD_FUNCTIONS and (word := _WORD.match(text, call.end())):
            return function, word[1] or word[2] or "", word.end()
        return "function", function, call.end()
    if declared:
        return "name", *declared
    return "x" if text[start] in "xX" else "name", text[start], start + 1


def _dollar_name(text: str, start: int, names: Names) -> tuple[str, str, int]:
    if braced := _BRACED_NAME.match(text, start):
        written, end = braced[1].strip(), braced.end()
    else:
        written = "".join(takewhile(is_name_character, text[start + 1 :]))
        end = start + 1 + len(written)
    return ("name", names.find(written) or written, end) if written else ("stray", "$", start + 1)


def _check(tokens: list[Token]) -> None:
    unclosed: list[Token] = []
    for token in tokens:
        if token.kind == "stray":
            shown = token.text if token.text.isprintable() else f"U+{ord(token.text):04X}"
            raise token.place.error("syntax", f"The character {shown} has no meaning in a formula.")
        if token.kind == "open":
            unclosed.append(token)
        elif token.kind == "close":
            if not unclosed:
                raise token.place.error("syntax", f"The bracket {token.text} closes nothing.")
            opening = unclosed.pop()
            if BRACKETS[opening.text] != token.text:
                place = opening.place.through(token.place)
                raise place.error(
                    "syntax", f"{place} opens with {opening.text} but closes with {token.text}."
                )
    if unclosed:
        raise unclosed[-1].place.error("syntax", f"The bracket {unclosed[-1].text} is never closed.")

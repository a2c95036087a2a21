"""Telling the hemisphere letters of a formula from variables of the same name, and so finding its halves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ringside.geo.errors import CoordinateError
from ringside.geo.formula.angle_parser import AngleFormula, parse_angle
from ringside.geo.formula.expressions.declared_names import Names
from ringside.geo.formula.expressions.nodes import count_items
from ringside.geo.formula.expressions.tokenizer import Token, tokenize
from ringside.geo.hemispheres import AXES
from ringside.geo.unwrapping import Excerpt

_SEPARATORS = {",", ";", "/", "-", "|"}
# With E1 declared, the E of E13° is still the hemisphere.
_HEMISPHERE = re.compile(r"[NSEWO][0-9]*", re.ASCII | re.IGNORECASE)
# Every letter that is tried costs a parse of the whole formula.
_MOST_TOKENS_PARSED = 20_000


@dataclass(frozen=True)
class _Cut:
    """A guess at which token is the hemisphere letter in the middle of the formula."""

    tokens: Sequence[Token]
    index: int
    letters_lead: bool

    @property
    def follows_separator(self) -> bool:
        return self.letters_lead and self.tokens[self.index - 1].kind in _SEPARATORS

    @property
    def is_set_apart(self) -> bool:
        return self.tokens[self.index].after_space or self.follows_separator


def split_formula(excerpt: Excerpt, names: Names) -> tuple[AngleFormula, AngleFormula]:
    """The two halves, in the order in which they are written."""
    cuts = list(_cuts(excerpt, tokenize(excerpt, names)))
    errors: list[CoordinateError] = []
    parsed = _parse_each([cut for cut in cuts if cut.is_set_apart], excerpt, errors)
    meant = [halves for cut, halves in parsed if not _splits_a_part(cut, halves[1])]
    if len(meant) == 1:
        return meant[0]
    if not meant:
        parsed += _parse_each([cut for cut in cuts if not cut.is_set_apart], excerpt, errors)
    if len(parsed) > 1:
        one, other = (f"{a.letter} {a.place} with {b.letter} {b.place}" for _, (a, b) in parsed[:2])
        cut = parsed[0][0]
        raise cut.tokens[cut.index].place.error(
            "ambiguous",
            f"The formula could be {one}, or {other}; put the letter that is a variable in brackets.",
        )
    if parsed:
        return parsed[0][1]
    raise next(iter(errors), None) or excerpt.place.error(
        "syntax", "A formula needs a latitude with N or S and a longitude with E or W."
    )


def _cuts(excerpt: Excerpt, tokens: Sequence[Token]) -> Iterator[_Cut]:
    axes = [_axis(token) for token in tokens]
    if len(tokens) < 2:
        return
    if axes[0]:
        yield from (_Cut(tokens, i, True) for i, axis in enumerate(axes) if axis not in (None, axes[0]))
    # N50° 12.ABC E008° 34.KLN could end in its hemisphere only by putting the longitude first as well.
    surely_leads = axes[0] == axes[-1] == "latitude" or (
        axes[0] and (tokens[1].after_space or tokens[1].kind in (":", "="))
    )
    if axes[-1] and len(tokens[-1].text) == 1 and not surely_leads and not _label_may_divide(excerpt):
        yield from (_Cut(tokens, i, False) for i, axis in enumerate(axes) if axis not in (None, axes[-1]))


def _label_may_divide(excerpt: Excerpt) -> bool:
    """In `AB:2° 12.345 N` what stands before the colon is no label, but the start of the degrees."""
    if not excerpt.label.endswith(":") or re.match(r"[A-Z][a-z]{2}", excerpt.label):
        return False
    is_punctuated = excerpt.source.text[excerpt.start - 1] in " \n(" and not excerpt.label[-2].isspace()
    return not (excerpt.label[0].isalpha() and is_punctuated)


def _axis(token: Token) -> str | None:
    if token.kind == "name" and not token.in_brackets and _HEMISPHERE.fullmatch(token.place.text):
        return AXES[token.place.text[0].upper()]
    return None


def _parse_each(
    cuts: list[_Cut], excerpt: Excerpt, errors: list[CoordinateError]
) -> list[tuple[_Cut, tuple[AngleFormula, AngleFormula]]]:
    if sum(len(cut.tokens) for cut in cuts) > _MOST_TOKENS_PARSED:
        raise excerpt.place.error(
            "too_large", "Too many letters could be the hemisphere; put those that are variables in brackets."
        )
    parsed = []
    for cut in cuts:
        try:
            parsed.append((cut, _parse(cut)))
        except CoordinateError as error:
            if error.code != "syntax":
                raise
            errors.append(error)
    return parsed


def _parse(cut: _Cut) -> tuple[AngleFormula, AngleFormula]:
    tokens, index = cut.tokens, cut.index
    middle, digits = _letter_and_digits(tokens[index])
    if cut.letters_lead:
        opening, opening_digits = _letter_and_digits(tokens[0])
        first = parse_angle(
            opening, _after_colon([*opening_digits, *tokens[1 : index - cut.follows_separator]])
        )
        second = parse_angle(middle, _after_colon([*digits, *tokens[index + 1 :]]))
    else:
        first = parse_angle(middle, tokens[:index])
        second = parse_angle(tokens[-1], _after_separator([*digits, *tokens[index + 1 : -1]]))
    # Otherwise the lone latitude N 50° 12.AEB would be read as N 50° 12.A and E B.
    for half, other in ((first, second), (second, first)):
        if len(half.measures) == 1 and not half.has_degree_sign:
            is_bare = half.measures[0].decimals is None
            if len(other.measures) > 1 or (is_bare and (other.measures[0].decimals or not cut.is_set_apart)):
                raise half.place.error(
                    "syntax",
                    f"{half.place} is not a whole {AXES[half.letter]}: it has no minutes or degree sign.",
                )
    return first, second


def _letter_and_digits(token: Token) -> tuple[Token, list[Token]]:
    start = token.place.start
    letter, *digits = (
        Token("digit", character, replace(token.place, start=offset, end=offset + 1), False, False)
        for offset, character in enumerate(token.place.text, start)
    )
    return replace(letter, kind="name"), digits


def _after_colon(tokens: list[Token]) -> list[Token]:
    return tokens[1:] if tokens and tokens[0].kind in (":", "=") else tokens


def _after_separator(tokens: list[Token]) -> list[Token]:
    if len(tokens) < 2 or tokens[0].kind not in _SEPARATORS:
        return tokens
    is_minus = tokens[0].kind == "-" and tokens[0].after_space and not tokens[1].after_space
    return tokens if is_minus else tokens[1:]


def _splits_a_part(cut: _Cut, second: AngleFormula) -> bool:
    """In `12.A-E E 008°` and `12,EAB E 008°` the sign is no separator: nobody writes degrees as `E 008`."""
    degrees = second.measures[0].whole
    return cut.follows_separator and (count_items(degrees) > 3 or any(map(str.isspace, degrees.place.text)))

"""Finding the coordinate inside what surrounds it: a label, a pair of brackets, a full stop."""

import re
from dataclasses import dataclass

from ringside.geo.source_text import Place, Source

BRACKETS = {"(": ")", "[": "]", "{": "}"}

_MOST_LABELS = 2
# A degree sign or decimals belong to a coordinate, and a label must not swallow those.
_LABEL = re.compile(r"(?:(?!\d[.,]\d\d)[^°:=]){1,120}[:=]")
# With no degree sign and letters for its decimals, a whole formula would pass for a label.
_FORMULA = re.compile(r"\b[NS][\s\d(\[].*(?:\.|,\S).*\b[EWO][\s\d(\[]", re.IGNORECASE | re.DOTALL)
_OTHER_DATUM = re.compile(r"\b(?:[KY]KJ|ED.?50|NAD.?27|OSGB(?:.?36)?|CH.?1903|DHDN)\b", re.IGNORECASE)
_COORDINATE_START = re.compile(r"(?![NSEWO]\d+\s?[:=])[NSEWO]\d*\b", re.IGNORECASE)


@dataclass(frozen=True)
class Excerpt:
    """A stretch of a source that may be the whole coordinate, and the label skipped to reach it."""

    source: Source
    start: int
    end: int
    label: str = ""

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def place(self) -> Place:
        return self.source.place(self.start, self.end)

    @property
    def ends_at_point(self) -> bool:
        """Whether the full stop that was dropped could be a decimal point that has lost its digits."""
        return self.text[-1:].isdigit() and self.source.text.startswith(".", self.end)

    def place_of(self, start: int, end: int) -> Place:
        return self.source.place(self.start + start, self.start + end)


def find_excerpts(source: Source) -> list[Excerpt]:
    """The likeliest comes first. There can be several, since a colon also follows `N` and divides."""
    whole = excerpt = _unwrap(source, 0, len(source.text))
    labelled: list[Excerpt] = []
    while len(labelled) < _MOST_LABELS and (label := _LABEL.match(excerpt.text)):
        divides = not any(map(str.isalpha, label[0])) and excerpt.text[label.end() :][:1].isdigit()
        if divides or _FORMULA.search(label[0]):
            break
        if datum := _OTHER_DATUM.search(label[0]):
            place = excerpt.place_of(*datum.span())
            raise place.error("syntax", f"{place} is not WGS84, the only datum that is read.")
        excerpt = _unwrap(source, excerpt.start + label.end(), excerpt.end, label[0])
        labelled.append(excerpt)
    return [whole, *labelled] if _COORDINATE_START.match(whole.text) else [*labelled, whole]


def _unwrap(source: Source, start: int, end: int, label: str = "") -> Excerpt:
    start, end = _trim(source.text, start, end)
    if _is_bracketed(source.text[start:end]):
        start, end = _trim(source.text, start + 1, end - 1)
    return Excerpt(source, start, end, label)


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    inner = text[start:end].lstrip()
    start = end - len(inner)
    inner = inner.rstrip()
    # An ellipsis stands for missing digits, so it stays and is refused.
    if not inner.endswith(".."):
        inner = inner.removesuffix(".").rstrip()
    return start, start + len(inner)


def _is_bracketed(text: str) -> bool:
    if not text or BRACKETS.get(text[0]) != text[-1]:
        return False
    depth = 0
    for character in text[:-1]:
        depth += (character == text[0]) - (character == text[-1])
        if depth == 0:
            return False
    return depth == 1

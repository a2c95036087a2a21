"""Joins that the owner of a cache may have meant another way."""

from collections.abc import Iterator
from itertools import pairwise

from ringside.geo.errors import Notice
from ringside.geo.tree import Digits, Join, Node, Padding, Variable


def doubts_about_join(join: Join, *, bracketed: bool, beside_operator: bool) -> Iterator[Notice]:
    items = join.operands
    times = [
        item
        for before, item, after in zip(items, items[1:], items[2:], strict=False)
        if _looks_like_times(before, item, after, bracketed)
    ]
    for item in times:
        detail = f"The {item.place} in {join.place} was read as a variable; to multiply, write * instead."
        yield item.place.notice("two_readings", detail)

    for left, right in pairwise(items):
        if (
            bracketed
            and isinstance(left, Digits)
            and not (isinstance(right, Digits | Padding) or right in times)
        ):
            place = left.place.through(right.place)
            detail = (
                f"{place} was read as digits joined together; to multiply, write {left.place}*{right.place}."
            )
            yield place.notice("two_readings", detail)

    if beside_operator and not bracketed and any(_are_spaced(*pair) for pair in pairwise(items)):
        yield join.place.notice(
            "two_readings",
            f"{join.place} was joined into one number before the arithmetic; "
            "if the spaces part the digits, put the calculation of each in brackets.",
        )

    if isinstance(items[-1], Padding):
        yield join.place.notice(
            "two_readings",
            f"The last _ in {join.place} was read as 0; if it is a blank to fill in, write a variable there.",
        )


def _looks_like_times(before: Node, item: Node, after: Node, bracketed: bool) -> bool:
    if not isinstance(item, Variable) or item.place.text not in ("x", "X"):
        return False
    set_apart = bracketed and _are_spaced(before, item) and _are_spaced(item, after)
    return set_apart or item.place.text != item.name


def _are_spaced(left: Node, right: Node) -> bool:
    return any(map(str.isspace, left.place.original[left.place.end : right.place.start]))

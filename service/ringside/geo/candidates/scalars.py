"""One value in a search for candidates, and one step of arithmetic on such values.

A search handles millions of values, so they are built-in objects that hash quickly. The common steps
have shortcuts in integers. Every other step is left to `Evaluation`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd
from typing import Any, TypeAlias

from ringside.geo.formula.expressions.arithmetic import Value
from ringside.geo.formula.expressions.evaluation import Evaluation
from ringside.geo.formula.expressions.nodes import Call, DecimalPoint, Join, Node, Operation, Padding
from ringside.geo.size_limits import MAX_DIGITS, TOO_LARGE

Ratio: TypeAlias = tuple[int, int]
# A whole number; digits that keep their zeros; a fraction; an inexact root; the result of an error.
Cell: TypeAlias = int | str | Ratio | tuple[int, int, None] | None
# It answers NotImplemented where it doesn't apply, and is never given a None.
Shortcut: TypeAlias = Callable[..., Any]
Exact: TypeAlias = Callable[[Sequence[Cell]], Cell]


class SilentEvaluation(Evaluation):
    """Starts from the values of some nodes, and so has no variables to quote in its messages."""

    def __init__(self, nodes: Sequence[Node], cells: Sequence[Cell]) -> None:
        super().__init__({})
        self._values.update(zip(nodes, map(_to_value, cells), strict=True))

    def describe(self, node: Node) -> str:
        return ""

    def _with_values(self, node: Node) -> str:
        return ""


def evaluate_node(node: Node, cells: Sequence[Cell]) -> Cell:
    evaluation = SilentEvaluation(node.operands, cells)
    if isinstance(node, Join | DecimalPoint):
        for operand in node.operands:
            evaluation.amount_of(operand, "a digit")
    value = evaluation.value_of(node)
    if not value.exact:
        return value.number.numerator, value.number.denominator, None
    return str(value) if value.width > len(str(value.number)) else to_cell(value.number)


def to_cell(number: Fraction) -> int | Ratio:
    return number.numerator if number.denominator == 1 else (number.numerator, number.denominator)


def to_ratio(cell: Cell) -> Ratio:
    return (cell[0], cell[1]) if isinstance(cell, tuple) else (int(cell or 0), 1)


def is_inexact(cell: Cell) -> bool:
    return isinstance(cell, tuple) and len(cell) == 3


def shortcut_for(node: Node) -> Shortcut | None:
    match node:
        case Operation() if node.operator in _OPERATORS:
            return _on_ratios(_OPERATORS[node.operator])
        case Call() if node.function in ROUNDINGS:
            rounding = ROUNDINGS[node.function]
            return lambda cell: NotImplemented if is_inexact(cell) else rounding(*to_ratio(cell))
        case Join() if not any(isinstance(item, Padding) for item in node.operands):
            return _join
        case Call() if node.function in _ON_INTEGERS:
            function = _ON_INTEGERS[node.function]
            return lambda *cells: function(*cells) if {*map(type, cells)} == {int} else NotImplemented
    return None


def _to_value(cell: Cell) -> Value:
    if isinstance(cell, str):
        return Value.of_digits(cell)
    return Value(Fraction(*to_ratio(cell)), exact=not is_inexact(cell))


def _join(*cells: Cell) -> Cell:
    digits = "".join(map(str, cells))
    return digits if digits.isdigit() and len(digits) <= MAX_DIGITS else None


def _on_ratios(operator: Callable[[int, int, int, int], Ratio]) -> Shortcut:
    def shortcut(left: Cell, right: Cell) -> Any:
        first = left if isinstance(left, tuple) else (int(left or 0), 1)
        second = right if isinstance(right, tuple) else (int(right or 0), 1)
        if len(first) == 3 or len(second) == 3:
            return NotImplemented
        top, bottom = operator(*first, *second)
        if not bottom:
            return None
        common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
        top, bottom = top // common, bottom // common
        if abs(top) >= TOO_LARGE or bottom >= TOO_LARGE:
            return None
        return top if bottom == 1 else (top, bottom)

    return shortcut


_OPERATORS: dict[str, Callable[[int, int, int, int], Ratio]] = {
    "+": lambda a, b, c, d: (a * d + c * b, b * d),
    "-": lambda a, b, c, d: (a * d - c * b, b * d),
    "*": lambda a, b, c, d: (a * c, b * d),
    "/": lambda a, b, c, d: (a * d, b * c),
    "%": lambda a, b, c, d: (a * d % (c * b), b * d) if c else (0, 0),
}
_ON_INTEGERS: dict[str, Callable[..., int]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "cs": lambda number: sum(map(int, str(abs(number)))),
    "qs": lambda number: sum(map(int, str(abs(number)))),
    "ics": lambda number: number and (abs(number) - 1) % 9 + 1,
}
ROUNDINGS: dict[str, Callable[[int, int], int]] = {
    "floor": lambda top, bottom: top // bottom,
    "ceil": lambda top, bottom: -(-top // bottom),
    "round": lambda top, bottom: (2 * top + bottom) // (2 * bottom),
    "trunc": lambda top, bottom: top // bottom if top > 0 else -(-top // bottom),
}

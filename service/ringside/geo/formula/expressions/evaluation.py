"""Working out expressions."""

from collections.abc import Mapping
from fractions import Fraction

from ringside.geo.errors import Notice
from ringside.geo.formula.expressions.arithmetic import ImpossibleError, Value, call, operate
from ringside.geo.formula.expressions.nodes import (
    Call,
    DecimalPoint,
    Digits,
    Join,
    Negation,
    Node,
    Operation,
    Padding,
    Variable,
    Word,
    variables_in,
)
from ringside.geo.source_text import shorten

_MOST_VALUES_QUOTED = 8


class Evaluation:
    """The values of expressions under one set of variables, which must be complete and not circular."""

    def __init__(self, definitions: Mapping[str, Node]) -> None:
        self.definitions = definitions
        self.warnings: list[Notice] = []
        self._values: dict[Node, Value] = {}

    def value_of(self, root: Node) -> Value:
        # A stack, because a long sum or a chain of variables is deeper than Python recurses.
        pending = [] if root in self._values else [(root, False)]
        while pending:
            node, joined = pending[-1]
            needs = (self.definitions[node.name],) if isinstance(node, Variable) else node.operands
            if waiting := [need for need in needs if need not in self._values]:
                pending.extend((need, isinstance(node, Join | DecimalPoint)) for need in reversed(waiting))
                continue
            pending.pop()
            try:
                self._values[node] = self._compute(node, [self._values[need] for need in needs])
            except ImpossibleError as error:
                detail = f"{node.place} {error.predicate}{self._with_values(node)}."
                raise node.place.error(error.code, detail) from None
            if joined:
                self.amount_of(node, "a digit")
        return self._values[root]

    def amount_of(self, node: Node, role: str, *, whole: bool = True) -> Value:
        """The value of a node that stands where a minus, and usually a fraction, can't."""
        value = self.value_of(node)
        if value.number < 0:
            raise node.place.error("negative_part", f"{self.describe(node)}, and {role} can't be negative.")
        if whole and not value.is_whole:
            raise node.place.error("not_an_integer", f"{self.describe(node)}, and {role} must be whole.")
        return value

    def describe(self, node: Node) -> str:
        """`(x3-22) is -7 with x3=15`"""
        if node.place.text == str(self.value_of(node)):
            return f"The text has {node.place}"
        values = "" if isinstance(node, Variable) else self._with_values(node)
        return f"{node.place} is {self.value_of(node)}{values}"

    def _with_values(self, node: Node) -> str:
        uses = list({use.name: use for use in variables_in(node)}.values())
        quoted = [f"{shorten(use.name)}={self._values[use]}" for use in uses[:_MOST_VALUES_QUOTED]]
        if len(uses) > len(quoted):
            quoted.append("…")
        return f" with {', '.join(quoted)}" if quoted else ""

    def _compute(self, node: Node, operands: list[Value]) -> Value:
        match node:
            case Digits():
                return Value.of_digits(node.digits)
            case Padding():
                return Value(Fraction(0))
            case Word():
                return Value(Fraction(node.count))
            case Negation():
                return Value(-operands[0].number, exact=operands[0].exact)
            case Operation():
                return operate(node.operator, *operands)
            case Call():
                return call(node.function, operands)
            case Join():
                return self._join(node)
            case DecimalPoint():
                whole, decimals = map(str, operands)
                return Value(Value.of_digits(whole + decimals).number / 10 ** len(decimals))
        return operands[0]

    def _join(self, join: Join) -> Value:
        is_alone = sum(not isinstance(item, Padding) for item in join.operands) == 1
        pieces: list[str] = []
        spare_zeros: list[int] = []
        room = 0
        for item in join.operands:
            digits = str(self._values[item])
            if isinstance(item, Padding):
                spare_zeros.append(len(pieces))
                room += 1
            else:
                extra = 0 if isinstance(item, Digits) else len(digits) - 1
                for _ in range(min(extra, len(spare_zeros))):
                    pieces[spare_zeros.pop()] = ""
                if extra > room and not (is_alone and room):
                    detail = f"{self.describe(item)}, which puts {len(digits)} digits in the place of one."
                    self.warnings.append(item.place.notice("multi_digit", detail))
                room = 0
            pieces.append(digits)
        return Value.of_digits("".join(pieces))

"""One step of a search for candidates, taken row by row where there is no way to take it at once."""

from collections.abc import Sequence

from ringside.geo.candidates.columns import Column, aligned
from ringside.geo.candidates.scalars import (
    Exact,
    Scalar,
    Shortcut,
    is_inexact,
    to_ratio,
)
from ringside.geo.candidates.work_budget import Budget, Cost
from ringside.geo.errors import CoordinateError
from ringside.geo.formula.expressions.nodes import Call, Node, Operation


class RowMemo(dict[tuple[Scalar, ...], Scalar]):
    """A function of scalars that remembers its results. An error in an operand or in itself gives None."""

    def __init__(
        self,
        budget: Budget,
        node: Node,
        shortcut: Shortcut | None,
        exact: Exact,
    ) -> None:
        self._budget, self._exact, self._shortcut = budget, exact, shortcut
        # An error's message quotes the text, however long that is.
        self._cost = Cost.EXACT + node.place.end - node.place.start
        self._shortcut_cost = Cost.SHORTCUT + Cost.TEXT * len(node.operands)
        self._has_root = (isinstance(node, Call) and node.function == "sqrt") or (
            isinstance(node, Operation) and node.operator == "^"
        )

    def __missing__(self, scalars: tuple[Scalar, ...]) -> Scalar:
        if None in scalars:
            result = None
        elif self._shortcut is None or (result := self._shortcut(*scalars)) is NotImplemented:
            result = self._evaluate(scalars)
        self[scalars] = result
        return result

    def apply(self, operands: Sequence[Column]) -> Column:
        known = len(self)
        rows = zip(*aligned([column.scalars for column in operands]), strict=True) if operands else [()]
        column = Column(map(self.__getitem__, rows))
        # Long numbers are slow to hash and to reduce, so a sample of them sets the price.
        length = max((len(str(scalar)) for each in operands for scalar in each.scalars[::97]), default=0)
        work = (
            len(column.scalars) * (Cost.LOOK_UP + len(operands)) + (len(self) - known) * self._shortcut_cost
        )
        self._budget.spend(work * (1 + length // 40))
        return column

    def _evaluate(self, scalars: Sequence[Scalar]) -> Scalar:
        work = self._cost + Cost.EXACT // 2 * len(scalars) + Cost.ROOT * sum(map(is_inexact, scalars))
        if self._has_root:
            work += Cost.ROOT + Cost.SHORTCUT * sum(part.bit_length() for part in to_ratio(scalars[0]))
        self._budget.spend(work)
        try:
            return self._exact(scalars)
        except CoordinateError:
            return None

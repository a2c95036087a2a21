"""Working out expressions for block after block of combinations.

Most steps see few different operands: the sum of six digits has 55 values. So a step is remembered both
for whole columns and for single cells.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial

from ringside.geo.budget import Budget, Cost
from ringside.geo.cells import Cell, Exact, Shortcut, evaluate_node, is_inexact, shortcut_for, to_ratio
from ringside.geo.columns import Column, aligned, compute_at_once
from ringside.geo.errors import CoordinateError
from ringside.geo.tree import Call, Group, Node, Operation, Variable

# Each call on a column then holds the interpreter's lock for under a millisecond.
_MOST_ROWS = 1024
_MOST_CELLS_KEPT = 400_000
_MOST_RESULTS_KEPT = 150_000
# A remembered result takes the room of this many cells of a column.
_CELLS_PER_RESULT = 3


class Rule(dict[tuple[Cell, ...], Cell]):
    """A function of cells that remembers its results. An error in an operand or in itself gives None."""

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

    def __missing__(self, cells: tuple[Cell, ...]) -> Cell:
        if None in cells:
            result = None
        elif self._shortcut is None or (result := self._shortcut(*cells)) is NotImplemented:
            result = self._evaluate(cells)
        self[cells] = result
        return result

    def apply(self, operands: Sequence[Column]) -> Column:
        known = len(self)
        rows = zip(*aligned([column.cells for column in operands]), strict=True) if operands else [()]
        column = Column(map(self.__getitem__, rows))
        # Long numbers are slow to hash and to reduce, so a sample of them sets the price.
        length = max((len(str(cell)) for each in operands for cell in each.cells[::97]), default=0)
        work = len(column.cells) * (Cost.LOOK_UP + len(operands)) + (len(self) - known) * self._shortcut_cost
        self._budget.spend(work * (1 + length // 40))
        return column

    def _evaluate(self, cells: Sequence[Cell]) -> Cell:
        work = self._cost + Cost.EXACT // 2 * len(cells) + Cost.ROOT * sum(map(is_inexact, cells))
        if self._has_root:
            work += Cost.ROOT + Cost.SHORTCUT * sum(part.bit_length() for part in to_ratio(cells[0]))
        self._budget.spend(work)
        try:
            return self._exact(cells)
        except CoordinateError:
            return None


class Sheet:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._rules: list[Rule] = []
        self._steps: list[tuple[Hashable, Sequence[Hashable], Callable[[Sequence[Column]], Column]]] = []
        self._same_as: dict[Hashable, Hashable] = {}
        self._results: dict[tuple[Hashable, ...], Column] = {}
        self._columns: dict[tuple[int, tuple[Cell, ...]], Column] = {}
        self._cells_kept = self._results_kept = 0

    @property
    def most_rows(self) -> int:
        """A block's columns are all held at once, so a long formula gets short blocks."""
        return max(1, min(_MOST_ROWS, _MOST_CELLS_KEPT // len(self._steps)))

    def add_rule(self, node: Node, shortcut: Shortcut | None, exact: Exact | None = None) -> Rule:
        """`exact` does what the shortcut doesn't, and is by default the node's own arithmetic."""
        self._rules.append(Rule(self.budget, node, shortcut, exact or partial(evaluate_node, node)))
        return self._rules[-1]

    def add_step(self, inputs: Iterable[Hashable], compute: Callable[[Sequence[Column]], Column]) -> int:
        """The key of a new column, computed from those of nodes, of unknowns or of earlier steps."""
        self._steps.append((len(self._steps), [self._same_as.get(key, key) for key in inputs], compute))
        return len(self._steps) - 1

    def add_expression(self, root: Node, name: str | None = None) -> None:
        """The variables that it uses must be unknowns, or have been added under their names."""
        nodes = [root]
        for node in nodes:
            nodes.extend(node.operands)
        for node in reversed(nodes):
            if isinstance(node, Variable):
                self._same_as[node] = self._same_as.get(node.name, node.name)
            elif isinstance(node, Group):
                self._same_as[node] = self._same_as[node.operands[0]]
            else:
                rule = self.add_rule(node, shortcut_for(node))
                self._same_as[node] = self.add_step(node.operands, partial(self._compute, node, rule))
        if name is not None:
            self._same_as[name] = self._same_as[root]

    def fill(self, unknowns: Mapping[str, Iterable[int]]) -> dict[Hashable, Column]:
        self.budget.spend(Cost.COLUMN * (len(self._steps) + len(unknowns)))
        columns: dict[Hashable, Column] = {name: self._keep(Column(each)) for name, each in unknowns.items()}
        for key, inputs, compute in self._steps:
            operands = [columns[each] for each in inputs]
            column = self._results.get((key, *operands))
            if column is None:
                self.budget.spend(Cost.COLUMN * (4 + len(operands)))
                column = self._results[key, *operands] = self._keep(compute(operands))
            columns[key] = column
        return columns

    def apply(self, rule: Rule, operands: Sequence[Column]) -> Column:
        if self._results_kept > _MOST_RESULTS_KEPT:
            for each in self._rules:
                each.clear()
            self._results_kept = 0
        known = len(rule)
        column = rule.apply(operands)
        self._results_kept += (len(rule) - known) * (1 + len(operands) // 4)
        return column

    def _compute(self, node: Node, rule: Rule, operands: Sequence[Column]) -> Column:
        return compute_at_once(node, operands, self.budget) or self.apply(rule, operands)

    def _keep(self, column: Column) -> Column:
        """The one column with these cells, so that later steps recognise it."""
        cells = column.stored
        self.budget.spend(column.rows * Cost.LOOK_UP)
        if column.rows > 1 and cells[0] == cells[-1] == cells[column.rows // 3] and len(set(cells)) == 1:
            column = Column(cells[:1], width=column.width)
        kept = self._columns.setdefault((column.width, column.stored), column)
        self._cells_kept += _CELLS_PER_RESULT + (column.rows if kept is column else 0)
        if self._cells_kept > _MOST_CELLS_KEPT:
            self._results.clear()
            self._columns.clear()
            self._cells_kept = 0
        return kept

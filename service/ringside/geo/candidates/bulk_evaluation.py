"""Working out expressions for block after block of combinations.

Most steps see few different operands: the sum of six digits has 55 values. So a step is remembered both
for whole columns and for single cells.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial

from ringside.geo.candidates.columns import Column, compute_at_once, round_quotients
from ringside.geo.candidates.row_memo import Rule
from ringside.geo.candidates.scalars import (
    ROUNDINGS,
    Cell,
    Exact,
    Shortcut,
    evaluate_node,
    shortcut_for,
)
from ringside.geo.candidates.work_budget import Budget, Cost
from ringside.geo.formula.expressions.nodes import Call, Group, Node, Operation, Variable

# Each call on a column then holds the interpreter's lock for under a millisecond.
_MOST_ROWS = 1024
_MOST_CELLS_KEPT = 400_000
_MOST_RESULTS_KEPT = 150_000
# A remembered result takes the room of this many cells of a column.
_CELLS_PER_RESULT = 3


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
            nodes.extend((_rounded_division(node) or node).operands)
        for node in reversed(nodes):
            if isinstance(node, Variable):
                self._same_as[node] = self._same_as.get(node.name, node.name)
            elif isinstance(node, Group):
                self._same_as[node] = self._same_as[node.operands[0]]
            elif isinstance(node, Call) and (division := _rounded_division(node)):
                divide, round_off = (self.add_rule(each, shortcut_for(each)) for each in (division, node))
                compute = partial(self._round, node, divide, round_off)
                self._same_as[node] = self.add_step(division.operands, compute)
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

    def _round(self, call: Call, divide: Rule, round_off: Rule, operands: Sequence[Column]) -> Column:
        at_once = round_quotients(call.function, operands[0], operands[1], self.budget)
        return at_once or self.apply(round_off, [self.apply(divide, operands)])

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


def _rounded_division(node: Node) -> Node | None:
    """The division in `floor(A/B)` and its like."""
    inner = node.operands[0] if isinstance(node, Call) and node.function in ROUNDINGS else None
    return inner if isinstance(inner, Operation) and inner.operator == "/" else None

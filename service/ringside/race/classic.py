"""The classic puzzle, a geocache in Finland. Its race is `Race()`."""

CLASSIC_FORMULA = (
    "N 61° (x1-x4-9)(x3-x2-2).(x3-22)(x4+x1-17)(x2-12)\nE 24° (x4-4)(x3-x2-10).(x1-7)(x3-x2-8)(x2-16)"
)

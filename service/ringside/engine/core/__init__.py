"""The engine's inner loops, which Cython compiles.

Each module is plain Python, and the `.pxd` file beside it gives the C types. A position is two
bitboards, `low` and `high`, which hold the two bits of each square's ring count. It is always seen
from the side to move, whose home row is row 0.
"""

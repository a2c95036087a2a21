"""The network's sizes. `shape.pxd` repeats them, since the C compiler must know them to vectorise."""

HIDDEN = 64
PIECE_INPUTS = 48 * 64
PATTERN_INPUTS = 6 * 64
MOST_LINKS = 7
SIDE_INPUTS = 2 * PATTERN_INPUTS + 3 * (MOST_LINKS + 1)
INPUTS = PIECE_INPUTS + 2 * SIDE_INPUTS
ACTIVE_INPUTS = 32
UNIT = 256
"""A score is the log-odds of winning in these units, and weights are fixed-point numbers in them too."""
OUTPUT_SCALE = 8
"""The output's weights are small, so they are stored this much finer."""
MOST = 12 * UNIT
WIN = 30000
"""The score of a win at the root. Each ply before the winning move takes one off."""
DECIDED = WIN - 1000

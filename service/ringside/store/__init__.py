"""Everything that knows SQL or Redis."""

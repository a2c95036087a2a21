"""Ringside. Its libraries are `ringside.gyges`, `ringside.race` and `ringside.geo`; the rest is private."""

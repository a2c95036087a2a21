"""Tools around the engine, which may use the clock, chance, files and other programs."""

"""Turn locks and wake-ups, which Redis shares between processes.

Play never depends on them: without Redis it is only slower.
"""

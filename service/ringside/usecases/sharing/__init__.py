"""Sharing a web process between its clients, so that nobody's work delays another's move.

Slow, pure work goes to child processes, by turns. What must stay on the event loop is done in slices.
"""

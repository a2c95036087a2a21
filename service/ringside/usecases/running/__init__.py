"""Keeping the service running, rather than answering a player.

Here are a web process's background work, the health checks, and what an operator clears away.
"""

"""The engine's work, which waits in the database as jobs.

A web process asks for a job in `asking`, and a worker's `runner` takes it and does one of the `tasks`.
"""

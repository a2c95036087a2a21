"""Everything that knows SQL or Redis, with a module for each thing that is stored.

Its functions take a connection, so that a use case decides what commits together.
"""

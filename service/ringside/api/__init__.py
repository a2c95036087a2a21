"""HTTP: a module for each resource, whose views declare who may call them, what goes in and what comes out.

Each view calls a use case, and all that the resources share is in the folders.
"""

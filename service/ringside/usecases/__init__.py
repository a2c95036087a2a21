"""A function for each thing that a user does, in a folder for each subject.

The modules here are what those folders share: the services, refusals, tokens and the engine's queue.
"""

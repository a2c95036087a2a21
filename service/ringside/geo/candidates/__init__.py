"""The points that a formula can give while some of its variables are unknown.

Trying up to a million combinations quickly belongs here, and so do the filters on their points.
"""

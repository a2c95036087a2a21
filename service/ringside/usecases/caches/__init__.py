"""What geocachers do: work out coordinates, design and publish a cache, and check an answer.

Only published caches and their checkers' tries are stored.
"""

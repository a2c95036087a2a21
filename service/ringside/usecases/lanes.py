"""The queues of the engine's jobs."""

PEOPLE = "people"
"""The lane of bots that face people. It never refuses."""
STUDY = "study"
"""The lane of a client's analyses, then its reviews, then its bots that face bots."""

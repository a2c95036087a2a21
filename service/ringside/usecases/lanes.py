"""The queues of the engine's jobs."""

PEOPLE = "people"
"""The lane of bots that face people. It never refuses."""
STUDY = "study"
"""The lane of analysis, then reviews, then bots that face bots."""

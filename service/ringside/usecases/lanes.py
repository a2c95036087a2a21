"""The queues of the engine's jobs. The workers' supervisor imports this, and so it imports nothing."""

PEOPLE = "people"
"""The lane of bots that face people. It never refuses."""
STUDY = "study"
"""The lane of analysis, then reviews, then bots that face bots."""

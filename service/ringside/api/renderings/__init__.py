"""Games and caches as pictures and as HTML, for people to look at.

Users' text enters them only through a library that escapes it.
"""

"""A coordinate whose degrees, minutes or seconds have to be calculated.

What knows of latitude and longitude belongs here, and the arithmetic itself in `expressions`.
"""

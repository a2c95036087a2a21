"""Reading and writing a point that has nothing to calculate.

Each way of writing one belongs here: degrees, grids, links and GPX.
"""

"""The language of one expression, such as `(A+B)*2`, from its text to its exact value.

Operators, functions and variables belong here, and nothing that needs a latitude or a longitude.
"""

"""What every resource needs of HTTP: bodies, access, limits, errors and the OpenAPI document.

Nothing here knows one resource from another, but for the table of rate limits.
"""

"""The shapes of requests and responses, as marshmallow schemas.

They validate what comes in, choose what goes out, and make the OpenAPI document.
"""

# For openapi-python-client, which can't send text/plain. With this, it sends and gets such text as bytes.
content_type_overrides:
  text/plain: application/octet-stream

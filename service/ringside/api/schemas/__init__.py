"""What requests and responses hold. The OpenAPI document is generated from these."""

"""HTTP: a blueprint for each resource. Views only declare: schema in, one use case, schema out."""

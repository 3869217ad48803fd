# A small spec in the published layout, into which the tests of the gate plant faults.
version: 0.9.0
paths: {schema: schema.yaml}

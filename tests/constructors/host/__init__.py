"""A stand-in for the Python package of MLIR."""

"""Random dialects, IR for their ops, and the comparison of two programs that are built from them."""

"""The schema, the two engines and the search index."""

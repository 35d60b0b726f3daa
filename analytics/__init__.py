"""Jobs, each a function from tables to tables."""

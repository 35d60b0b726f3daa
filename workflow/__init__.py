"""The Python API for changing an archive."""

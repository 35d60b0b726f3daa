"""The Python API for reading an archive."""

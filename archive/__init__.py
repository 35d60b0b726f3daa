"""The archive folder: evidence, cached findings and published editions."""

"""Letterbook: write with `letterbook.workflow`, read with `letterbook.explore`."""

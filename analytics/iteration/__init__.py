"""Khoussainov and Kushmerick's iteration between acts and links."""

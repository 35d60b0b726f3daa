"""Zones of a message body."""

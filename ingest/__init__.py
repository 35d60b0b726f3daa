"""From files to one record per copy, and from copies to messages and people."""

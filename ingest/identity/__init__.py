"""From names and addresses to people."""

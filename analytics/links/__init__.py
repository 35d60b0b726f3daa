"""Reply links."""

"""The bundled sample: the mail of an invented organisation."""

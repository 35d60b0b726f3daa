"""Finding sensitive mail, and cutting what is restricted or redacted out of the rest."""

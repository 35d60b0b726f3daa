class LetterbookError(Exception):
    """Something that the user can put right. Its text is one sentence with the cause and the remedy."""

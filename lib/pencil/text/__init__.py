"""The owner's text files, and letters with accents."""

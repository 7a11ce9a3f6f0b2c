"""Making a release, and putting it on a badge."""

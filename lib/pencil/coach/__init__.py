"""Looks back over a match."""

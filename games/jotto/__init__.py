"""Jotto: call squares to learn the letters of a hidden word."""

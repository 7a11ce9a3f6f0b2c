"""Pencilbadge's firmware: everything but the games themselves."""

VERSION = "1.0.0"

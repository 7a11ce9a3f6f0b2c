"""Linked play over a network, on the desktop: the embedded relay, and a peer's way into a room.

The room itself is in `portable/`. All but `addresses.py` needs the packages of the `network` extra.
"""

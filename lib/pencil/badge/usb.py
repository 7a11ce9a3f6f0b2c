"""Shares the drive with a computer, or keeps it from one."""

from __future__ import annotations

import storage

LENT = "A computer has the drive. Eject it to save."


def remount(shared: bool) -> bool:
    """Let the badge write, and a computer too if `shared`. False while one has the drive."""
    try:
        storage.remount("/", False, disable_concurrent_write_protection=shared)
    except RuntimeError:
        return False
    return True

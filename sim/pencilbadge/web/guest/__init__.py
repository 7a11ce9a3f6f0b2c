"""Runs in the browser, on MicroPython: the badge's built-in modules, and the page's tasks."""

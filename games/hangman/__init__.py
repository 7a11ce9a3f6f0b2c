"""Hangman: guess a word before the gallows is drawn."""

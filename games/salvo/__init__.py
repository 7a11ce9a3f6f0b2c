"""Salvo: three shots a turn strike every fleet at once, and nobody says which one hit."""

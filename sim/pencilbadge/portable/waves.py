"""What a sample sounds like."""

from __future__ import annotations


def sounding(wave: list[int], silence: int) -> list[int]:
    """A wave without the silence at its end."""
    end = len(wave)
    while end > 1 and wave[end - 1] == silence:
        end -= 1
    return wave[:end]


def heard(wave: list[int], rate: int, width: int) -> tuple[float, float]:
    """Its pitch in hertz, or 0, and its volume from 0 to 1. A value takes `width` bytes."""
    middle = (min(wave) + max(wave)) / 2
    cycles = sum(wave[i - 1] <= middle < wave[i] for i in range(len(wave)))
    return rate * cycles / len(wave), (max(wave) - min(wave)) / 256**width


def pulse_volume(duty: int) -> float:
    """Of a square wave, on the same scale."""
    return min(duty, 0xFFFF - duty) / 0x10000

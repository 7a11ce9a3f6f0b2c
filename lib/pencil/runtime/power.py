"""Applies the settings, and spares the battery by dimming and sleeping."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.badge.hardware import Hardware
    from pencil.store import Store

AWAKE, DIM, ASLEEP = 0, 1, 2
_DIM_AFTER_MS, _SLEEP_AFTER_MS = 60_000, 300_000

# Each setting's key, and its default level from 0 to 3. `pencil.menu.settings` names the levels.
SETTINGS = (("volume", 2), ("lights", 1), ("brightness", 3), ("animation", 2))


def setting(store: Store, key: str) -> int:
    text = store.get(key)
    return int(text) if text in ("0", "1", "2", "3") else dict(SETTINGS)[key]


class Power:
    def __init__(self, hardware: Hardware, store: Store) -> None:
        self._hardware, self._store = hardware, store
        self.state = AWAKE
        self.used_at = 0  # the time of the last press or move, in ms
        self._warned = False  # of a low battery

    def apply_settings(self) -> None:
        hardware, store, on = self._hardware, self._store, self.state != ASLEEP
        hardware.speaker.set_level(setting(store, "volume") * on)
        hardware.pixels.set_level(setting(store, "lights") * on)
        brightness = (setting(store, "brightness") + 1) / 4
        hardware.backlight.brightness = brightness if self.state == AWAKE else 0.05 * on

    def enter(self, state: int) -> None:
        if state != self.state:
            self.state = state
            self.apply_settings()

    def state_due(self, now: int) -> int:
        idle = now - self.used_at
        if idle > _SLEEP_AFTER_MS:
            return ASLEEP
        return DIM if idle > _DIM_AFTER_MS and "brightness" not in self._hardware.lacks else AWAKE

    def needs_warning(self) -> bool:
        """True once each time that the battery runs low."""
        charge = self._hardware.charge
        due = charge == 0 and not self._warned
        self._warned = due or (self._warned and charge < 20)
        return due

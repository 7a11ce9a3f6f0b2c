"""The drivers. Nothing else in the firmware touches the hardware."""

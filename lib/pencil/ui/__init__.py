"""What is seen and heard: the screen, its widgets, sound and light."""

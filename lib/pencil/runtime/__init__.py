"""What runs the badge: the loop, the routes, memory, power, and the screens for trouble."""

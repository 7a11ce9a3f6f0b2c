"""What `pencilbadge bench` plays, and the budgets that it holds the firmware to."""

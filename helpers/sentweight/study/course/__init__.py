"""What the notebooks share: their setting, their running examples and their exercise checks."""

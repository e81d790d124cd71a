"""Fits mnk's weights to the games that `mnk-tune` plays. See `docs/dev/training.md`."""

"""The graphics scene, in inches, and the views that look at it."""

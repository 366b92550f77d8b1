"""The graphics scene, in inches, and the painters of its layers."""

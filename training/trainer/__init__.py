"""Fits Tengen's network to a teacher's labels. docs/training.md has the method."""

"""Measurements. Each figure is set beside one from the same run, so that the ratios hold on other machines."""

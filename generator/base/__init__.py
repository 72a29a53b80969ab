"""What every stage may use: diagnostics, limits, paths."""

"""Builds the contenders, measures them and writes the reports."""

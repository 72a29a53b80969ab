"""Headers and sources."""

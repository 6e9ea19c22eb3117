"""Fills a store with every kind of thing, and packs it as a fixture."""

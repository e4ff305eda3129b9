"""Tests of real `serve` processes, over real connections."""

"""Promotion: gather evidence, plan changes and apply them.

This is the only code that writes the host's shared memory.
"""

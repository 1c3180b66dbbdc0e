"""The parts of isolation.py, load.py, faults.py and fuzz.py. The tests run them too, at a small size."""

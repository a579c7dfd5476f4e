"""A reader for each file format. `read.py` has the table of them."""

"""What the tables and figures in the papers' shapes share.

A study's code is imported before each run. So pandas and matplotlib, which are slow to load, are
imported only in the functions that use them.
"""

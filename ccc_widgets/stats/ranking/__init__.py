"""Many fits scored against one experiment: which is best, and is its lead real?"""

"""Records, and what makes numba compile the functions that work on them."""

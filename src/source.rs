//! Text files as people save them, and faults located in them.

//! From a map's ways to a paved network.

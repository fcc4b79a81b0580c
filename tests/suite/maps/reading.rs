//! Reading map files.

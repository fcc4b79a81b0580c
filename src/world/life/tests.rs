//! The walker among the traffic.

//! The process's resident memory. Only Linux reports it.
#![allow(dead_code, reason = "not every benchmark uses both")]

pub fn in_use() -> String {
    status("VmRSS:").unwrap_or("unknown".into())
}

pub fn peak() -> String {
    status("VmHWM:").unwrap_or("unknown".into())
}

fn status(key: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: u64 = status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MiB", kib / 1024))
}

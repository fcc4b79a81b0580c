//! `Error` and `Diagnostic`.

use cityloom::{Diagnostic, Error, Result};
use std::fmt::{Debug, Display};
use std::io;
use std::path::PathBuf;

fields!(Diagnostic { file: String, line: usize, column: usize, message: String, source_line: String });
implements!(Diagnostic: Debug, Clone, PartialEq, Eq, Display, Send, Sync);

variant!(Error::Config { 0: Vec<Diagnostic> });
variant!(Error::Io { action: &'static str, path: PathBuf, source: io::Error });
variant!(Error::File { path: PathBuf, reason: String });
variant!(Error::Request { 0: String });
variant!(Error::Usage { 0: String });
variant!(Error::Check { 0: String });
variant!(Error::Graphics { 0: String });
implements!(Error: Debug, std::error::Error, Display, Send, Sync);

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;

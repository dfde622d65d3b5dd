//! `pykont learn`

use crate::interpreter::Settings;

/// `arguments` are those after the subcommand. Gives the exit status.
pub fn main(_settings: Settings, _arguments: lexopt::Parser) -> Result<u8, lexopt::Error> {
    Err("not built yet".into())
}

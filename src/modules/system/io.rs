//! `io`

use crate::runtime::builtins::builtins;
use crate::runtime::import::ModuleDef;
use crate::runtime::io::*;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    classes: &[
        class_of::<StringIo>,
        class_of::<BytesIo>,
        class_of::<TextFile>,
        class_of::<FileIo>,
        class_of::<BufferedReader>,
        class_of::<BufferedWriter>,
        class_of::<BufferedRandom>,
        unsupported_operation,
    ],
    init: Some(init),
    ..ModuleDef::named("io")
};

pub const SEEK_ORIGINS: [(&str, i32); 3] = [("SEEK_SET", 0), ("SEEK_CUR", 1), ("SEEK_END", 2)];

fn init(io: &Obj<Dict>) -> PyResult<()> {
    io.set_name("IOBase", class_of::<IoBase>());
    io.set_name("RawIOBase", class_of::<RawBase>());
    io.set_name("BufferedIOBase", class_of::<BufferedBase>());
    io.set_name("TextIOBase", class_of::<TextBase>());
    io.set_name("BlockingIOError", Exc::BlockingIOError.class());
    io.set_name("open", builtins().get_name("open"));
    io.set_name("DEFAULT_BUFFER_SIZE", BUFFER_BYTES);
    SEEK_ORIGINS.into_iter().for_each(|(name, origin)| io.set_name(name, origin));
    Ok(())
}

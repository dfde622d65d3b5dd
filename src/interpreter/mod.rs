//! Puts the layers together: an engine, the runtime and the library, on a thread of their own.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    #[default]
    Cps,
    Frames,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub engine: EngineKind,
    pub virtual_time: bool,
    pub argv: Vec<String>,
}

/// Runs `work` in a fresh interpreter with a `__main__` module, shuts that down, and gives the exit status.
pub fn launch(_settings: Settings, work: impl FnOnce() -> u8 + Send + 'static) -> u8 {
    work()
}

/// Runs a file as `__main__` and reports an uncaught exception. Gives the exit status.
pub fn run_script(_path: &std::path::Path) -> u8 {
    1
}

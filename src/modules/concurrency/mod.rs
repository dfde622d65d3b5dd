//! Event loops, context variables and greenlets.

mod asyncio;
mod contextvars;
mod greenlet;

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[
    asyncio::MODULE,
    asyncio::LOCKS,
    asyncio::POLICIES,
    asyncio::TASK_GROUPS,
    asyncio::WAITING,
    contextvars::MODULE,
    greenlet::MODULE,
];

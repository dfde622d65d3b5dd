//! `type`: making classes and instances, and asking about them.

mod checks;
mod create;
mod instantiate;
mod layout;
mod methods;
mod statement;

pub(super) use checks::CHECKS;
pub use checks::{claimed_class, is_instance, is_subclass};
pub use create::create_class;
pub(super) use instantiate::change_class;
pub use instantiate::new_object;
pub use layout::most_derived_metaclass;
pub use methods::TYPE;
pub(super) use statement::BUILD_CLASS;
pub use statement::{build_class, build_with, prepare_class, resolve_bases};

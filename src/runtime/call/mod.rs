//! Calling anything.

mod args;
mod bind;
mod dispatch;
mod site;
mod spread;

pub use args::{Args, Keywords, OwnedArgs};
pub use bind::frame_for;
pub use dispatch::{Begun, begin_call, call, call_method, call_with, construct, initialiser_of, is_callable};
pub use site::{Arrangement, CallCache};
pub use spread::{extend_arguments, merge_keywords, with_spread};

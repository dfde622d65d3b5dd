//! How deeply source may nest. Every later pass recurs over the tree, as does dropping it.

pub const BRACKETS: usize = 200;
pub const INDENTS: usize = 100;
pub const FORMAT_STRINGS: usize = 150;
pub const FORMAT_SPECS: usize = 2;
/// The height of the tree. Each operator, call, attribute, lambda, clause, decorator and block is a level.
pub const TREE_HEIGHT: u32 = 2000;
/// Converting digits takes quadratic time.
pub const DECIMAL_DIGITS: usize = 4300;
/// Positions are 32 bits wide, and the grammar's input can be longer than the source.
pub const SOURCE_BYTES: usize = 1 << 29;

//! The instruction set: CPython 3.9's names and numbers, and a few more from 200 up.

use crate::syntax::tree::{BinaryOp, OrderOp};

/// What an instruction's argument means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Nothing,
    Number,
    Constant,
    Name,
    Local,
    Cell,
    Comparison,
    Intrinsic,
    /// A distance in bytes from the next instruction.
    Relative,
    /// An offset in bytes.
    Absolute,
}

macro_rules! opcodes {
    ($count:ident; $($name:ident = $number:literal, $operand:ident, $effect:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "these are the names that `dis` shows")]
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        #[repr(u8)]
        pub enum Op { $($name = $number,)* }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$name,)*];

            pub fn operand(self) -> Operand {
                match self { $(Op::$name => Operand::$operand,)* }
            }

            /// How the stack's height changes when the instruction does not jump. `count` is its argument,
            /// or for `CALL_INTRINSIC` the number of values that it takes.
            pub fn effect(self, $count: i32) -> i32 {
                match self { $(Op::$name => $effect,)* }
            }
        }
    };
}

/// The flags of `MAKE_FUNCTION`, in the order in which their values are pushed.
pub const HAS_DEFAULTS: u32 = 1;
pub const HAS_KEYWORD_DEFAULTS: u32 = 2;
pub const HAS_ANNOTATIONS: u32 = 4;
pub const HAS_CLOSURE: u32 = 8;

/// A flag of `FORMAT_VALUE`. The two bits below it choose a conversion.
pub const HAS_SPEC: u32 = 4;

/// What the argument of `COMPARE_OP` indexes.
pub const ORDERS: [OrderOp; 6] =
    [OrderOp::Less, OrderOp::LessEqual, OrderOp::Equal, OrderOp::NotEqual, OrderOp::Greater, OrderOp::GreaterEqual];

/// A handler starts with the exception that was being handled before, then a traceback, a value and a class.
pub const HANDLER_VALUES: i32 = 4;

opcodes! { n;
    POP_TOP = 1, Nothing, -1;
    ROT_TWO = 2, Nothing, 0;
    ROT_THREE = 3, Nothing, 0;
    DUP_TOP = 4, Nothing, 1;
    DUP_TOP_TWO = 5, Nothing, 2;
    ROT_FOUR = 6, Nothing, 0;
    UNARY_POSITIVE = 10, Nothing, 0;
    UNARY_NEGATIVE = 11, Nothing, 0;
    UNARY_NOT = 12, Nothing, 0;
    UNARY_INVERT = 15, Nothing, 0;
    BINARY_MATRIX_MULTIPLY = 16, Nothing, -1;
    INPLACE_MATRIX_MULTIPLY = 17, Nothing, -1;
    BINARY_POWER = 19, Nothing, -1;
    BINARY_MULTIPLY = 20, Nothing, -1;
    BINARY_MODULO = 22, Nothing, -1;
    BINARY_ADD = 23, Nothing, -1;
    BINARY_SUBTRACT = 24, Nothing, -1;
    BINARY_SUBSCR = 25, Nothing, -1;
    BINARY_FLOOR_DIVIDE = 26, Nothing, -1;
    BINARY_TRUE_DIVIDE = 27, Nothing, -1;
    INPLACE_FLOOR_DIVIDE = 28, Nothing, -1;
    INPLACE_TRUE_DIVIDE = 29, Nothing, -1;
    RERAISE = 48, Nothing, -3;
    WITH_EXCEPT_START = 49, Nothing, 1;
    GET_AITER = 50, Nothing, 0;
    GET_ANEXT = 51, Nothing, 1;
    BEFORE_ASYNC_WITH = 52, Nothing, 1;
    END_ASYNC_FOR = 54, Nothing, -HANDLER_VALUES - 1;
    INPLACE_ADD = 55, Nothing, -1;
    INPLACE_SUBTRACT = 56, Nothing, -1;
    INPLACE_MULTIPLY = 57, Nothing, -1;
    INPLACE_MODULO = 59, Nothing, -1;
    STORE_SUBSCR = 60, Nothing, -3;
    DELETE_SUBSCR = 61, Nothing, -2;
    BINARY_LSHIFT = 62, Nothing, -1;
    BINARY_RSHIFT = 63, Nothing, -1;
    BINARY_AND = 64, Nothing, -1;
    BINARY_XOR = 65, Nothing, -1;
    BINARY_OR = 66, Nothing, -1;
    INPLACE_POWER = 67, Nothing, -1;
    GET_ITER = 68, Nothing, 0;
    GET_YIELD_FROM_ITER = 69, Nothing, 0;
    LOAD_BUILD_CLASS = 71, Nothing, 1;
    YIELD_FROM = 72, Nothing, -1;
    GET_AWAITABLE = 73, Nothing, 0;
    LOAD_ASSERTION_ERROR = 74, Nothing, 1;
    INPLACE_LSHIFT = 75, Nothing, -1;
    INPLACE_RSHIFT = 76, Nothing, -1;
    INPLACE_AND = 77, Nothing, -1;
    INPLACE_XOR = 78, Nothing, -1;
    INPLACE_OR = 79, Nothing, -1;
    LIST_TO_TUPLE = 82, Nothing, 0;
    RETURN_VALUE = 83, Nothing, -1;
    IMPORT_STAR = 84, Nothing, -1;
    YIELD_VALUE = 86, Nothing, 0;
    POP_BLOCK = 87, Nothing, 0;
    POP_EXCEPT = 89, Nothing, -1;
    STORE_NAME = 90, Name, -1;
    DELETE_NAME = 91, Name, 0;
    UNPACK_SEQUENCE = 92, Number, n - 1;
    FOR_ITER = 93, Relative, 1;
    UNPACK_EX = 94, Number, (n & 0xFF) + (n >> 8);
    STORE_ATTR = 95, Name, -2;
    DELETE_ATTR = 96, Name, -1;
    STORE_GLOBAL = 97, Name, -1;
    DELETE_GLOBAL = 98, Name, 0;
    LOAD_CONST = 100, Constant, 1;
    LOAD_NAME = 101, Name, 1;
    BUILD_TUPLE = 102, Number, 1 - n;
    BUILD_LIST = 103, Number, 1 - n;
    BUILD_SET = 104, Number, 1 - n;
    BUILD_MAP = 105, Number, 1 - 2 * n;
    LOAD_ATTR = 106, Name, 0;
    COMPARE_OP = 107, Comparison, -1;
    IMPORT_NAME = 108, Name, -1;
    IMPORT_FROM = 109, Name, 1;
    JUMP_FORWARD = 110, Relative, 0;
    JUMP_IF_FALSE_OR_POP = 111, Absolute, -1;
    JUMP_IF_TRUE_OR_POP = 112, Absolute, -1;
    JUMP_ABSOLUTE = 113, Absolute, 0;
    POP_JUMP_IF_FALSE = 114, Absolute, -1;
    POP_JUMP_IF_TRUE = 115, Absolute, -1;
    LOAD_GLOBAL = 116, Name, 1;
    IS_OP = 117, Number, -1;
    CONTAINS_OP = 118, Number, -1;
    JUMP_IF_NOT_EXC_MATCH = 121, Absolute, -2;
    SETUP_FINALLY = 122, Relative, 0;
    LOAD_FAST = 124, Local, 1;
    STORE_FAST = 125, Local, -1;
    DELETE_FAST = 126, Local, 0;
    RAISE_VARARGS = 130, Number, -n;
    CALL_FUNCTION = 131, Number, -n;
    MAKE_FUNCTION = 132, Number, -1 - n.count_ones() as i32;
    BUILD_SLICE = 133, Number, 1 - n;
    LOAD_CLOSURE = 135, Cell, 1;
    LOAD_DEREF = 136, Cell, 1;
    STORE_DEREF = 137, Cell, -1;
    DELETE_DEREF = 138, Cell, 0;
    CALL_FUNCTION_KW = 141, Number, -n - 1;
    CALL_FUNCTION_EX = 142, Number, -n - 1;
    SETUP_WITH = 143, Relative, 1;
    EXTENDED_ARG = 144, Number, 0;
    LIST_APPEND = 145, Number, -1;
    SET_ADD = 146, Number, -1;
    MAP_ADD = 147, Number, -2;
    LOAD_CLASSDEREF = 148, Cell, 1;
    SETUP_ASYNC_WITH = 154, Relative, 0;
    FORMAT_VALUE = 155, Number, -(n >> 2);
    BUILD_CONST_KEY_MAP = 156, Number, -n;
    BUILD_STRING = 157, Number, 1 - n;
    LOAD_METHOD = 160, Name, 1;
    CALL_METHOD = 161, Number, -n - 1;
    LIST_EXTEND = 162, Number, -1;
    SET_UPDATE = 163, Number, -1;
    DICT_MERGE = 164, Number, -1;
    DICT_UPDATE = 165, Number, -1;
    CALL_INTRINSIC = 200, Intrinsic, 1 - n;
    CLEAR_FAST = 201, Local, 0;
    SETUP_COMPREHENSION = 202, Number, 0;
    END_COMPREHENSION = 203, Number, 0;
    BUILD_CONST_SET = 204, Number, 0;
}

/// Each operator, its instruction, and the instruction of its augmented assignment.
const ARITHMETIC: [(BinaryOp, Op, Op); 13] = [
    (BinaryOp::Add, Op::BINARY_ADD, Op::INPLACE_ADD),
    (BinaryOp::Subtract, Op::BINARY_SUBTRACT, Op::INPLACE_SUBTRACT),
    (BinaryOp::Multiply, Op::BINARY_MULTIPLY, Op::INPLACE_MULTIPLY),
    (BinaryOp::TrueDivide, Op::BINARY_TRUE_DIVIDE, Op::INPLACE_TRUE_DIVIDE),
    (BinaryOp::FloorDivide, Op::BINARY_FLOOR_DIVIDE, Op::INPLACE_FLOOR_DIVIDE),
    (BinaryOp::Modulo, Op::BINARY_MODULO, Op::INPLACE_MODULO),
    (BinaryOp::Power, Op::BINARY_POWER, Op::INPLACE_POWER),
    (BinaryOp::MatrixMultiply, Op::BINARY_MATRIX_MULTIPLY, Op::INPLACE_MATRIX_MULTIPLY),
    (BinaryOp::ShiftLeft, Op::BINARY_LSHIFT, Op::INPLACE_LSHIFT),
    (BinaryOp::ShiftRight, Op::BINARY_RSHIFT, Op::INPLACE_RSHIFT),
    (BinaryOp::And, Op::BINARY_AND, Op::INPLACE_AND),
    (BinaryOp::Or, Op::BINARY_OR, Op::INPLACE_OR),
    (BinaryOp::Xor, Op::BINARY_XOR, Op::INPLACE_XOR),
];

impl Op {
    pub fn binary(operator: BinaryOp) -> Op {
        ARITHMETIC[operator as usize].1
    }

    pub fn in_place(operator: BinaryOp) -> Op {
        ARITHMETIC[operator as usize].2
    }

    /// The operator of an arithmetic instruction, and whether it works in place.
    pub fn arithmetic(self) -> Option<(BinaryOp, bool)> {
        let row = ARITHMETIC.iter().find(|row| row.1 == self || row.2 == self)?;
        Some((row.0, row.2 == self))
    }

    pub fn has_target(self) -> bool {
        matches!(self.operand(), Operand::Relative | Operand::Absolute)
    }

    pub fn always_jumps(self) -> bool {
        matches!(self, Op::JUMP_FORWARD | Op::JUMP_ABSOLUTE)
    }

    pub fn falls_through(self) -> bool {
        !self.always_jumps() && !matches!(self, Op::RETURN_VALUE | Op::RAISE_VARARGS | Op::RERAISE)
    }
}

//! The special methods that operators look up. Each class caches them by number.

use crate::runtime::prelude::*;

macro_rules! specials {
    ($($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Special { $($variant,)* }

        impl Special {
            pub const ALL: &[Special] = &[$(Special::$variant,)*];

            pub fn name(self) -> &'static str {
                [$(concat!("__", $name, "__"),)*][self as usize]
            }
        }
    };
}

// The first rows follow the order of `BinaryOp`, `OrderOp` and `UnaryOp`.
specials! {
    Add "add" Sub "sub" Mul "mul" TrueDiv "truediv" FloorDiv "floordiv" Mod "mod" Pow "pow" MatMul "matmul"
    LShift "lshift" RShift "rshift" And "and" Or "or" Xor "xor"
    RAdd "radd" RSub "rsub" RMul "rmul" RTrueDiv "rtruediv" RFloorDiv "rfloordiv" RMod "rmod" RPow "rpow"
    RMatMul "rmatmul" RLShift "rlshift" RRShift "rrshift" RAnd "rand" ROr "ror" RXor "rxor"
    IAdd "iadd" ISub "isub" IMul "imul" ITrueDiv "itruediv" IFloorDiv "ifloordiv" IMod "imod" IPow "ipow"
    IMatMul "imatmul" ILShift "ilshift" IRShift "irshift" IAnd "iand" IOr "ior" IXor "ixor"
    Lt "lt" Le "le" Eq "eq" Ne "ne" Gt "gt" Ge "ge"
    Neg "neg" Pos "pos" Invert "invert"
    Abs "abs" DivMod "divmod" RDivMod "rdivmod" Index "index" Int "int" Float "float" Bool "bool" Hash "hash"
    Repr "repr" Str "str" Format "format"
    Len "len" GetItem "getitem" SetItem "setitem" DelItem "delitem" Contains "contains" Missing "missing"
    Iter "iter" Next "next" Reversed "reversed" Await "await" AIter "aiter" ANext "anext"
    Enter "enter" Exit "exit" AEnter "aenter" AExit "aexit"
    New "new" Init "init" Del "del" Call "call" InstanceCheck "instancecheck" SubclassCheck "subclasscheck"
    GetAttribute "getattribute" GetAttr "getattr" SetAttr "setattr" DelAttr "delattr"
    Get "get" Set "set" Delete "delete"
}

impl Special {
    pub fn binary(op: BinaryOp) -> Special {
        Self::ALL[Special::Add as usize + op as usize]
    }

    pub fn reflected(op: BinaryOp) -> Special {
        Self::ALL[Special::RAdd as usize + op as usize]
    }

    pub fn in_place(op: BinaryOp) -> Special {
        Self::ALL[Special::IAdd as usize + op as usize]
    }

    pub fn order(op: OrderOp) -> Special {
        Self::ALL[Special::Lt as usize + op as usize]
    }

    pub fn unary(op: UnaryOp) -> Special {
        Self::ALL[Special::Neg as usize + op as usize]
    }
}

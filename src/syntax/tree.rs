//! The tree that both engines compile: names are resolved and sugar is gone.
//!
//! `def`, `class`, decorators, annotations, type parameters, `match` and `except*` arrive as
//! assignments, conditions and [`Intrinsic`] calls. Private names arrive mangled.

use std::rc::Rc;

use num_bigint::BigInt;

use super::{Intrinsic, Source, Span};

pub type Ident = Rc<str>;
pub type Block = Vec<Stmt>;

/// One piece of code with its own frame: a module, a class body or a function.
#[derive(Debug)]
pub struct Unit {
    pub kind: UnitKind,
    pub flavor: Flavor,
    pub name: Ident,
    pub qualname: Ident,
    pub doc: Option<Rc<str>>,
    pub parameters: Parameters,
    /// The frame's slots. A function's start with its parameters: positional, keyword-only, `*`, `**`.
    /// A module's or class body's start with one hidden slot that holds its namespace.
    pub locals: Vec<Local>,
    /// The cells that it takes from the enclosing unit, indexed by [`Place::Free`].
    pub captures: Vec<Capture>,
    /// The units defined directly inside this one, indexed by [`FunctionExpr::unit`].
    pub children: Vec<Rc<Unit>>,
    /// Falling off the end returns `None`.
    pub body: Block,
    /// Whether the body has a `try`, a `with` or an asynchronous loop.
    pub handles_exceptions: bool,
    /// Whether the body has `yield from`, `await` or a construct that awaits.
    pub delegates: bool,
    /// The whole definition, from its first decorator.
    pub span: Span,
    pub source: Rc<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Module,
    /// Returns its `__class__` cell ([`ExprKind::CellOf`]) if it has one.
    Class,
    Function,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    Plain,
    Generator,
    Coroutine,
    AsyncGenerator,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Parameters {
    pub positional_only: u32,
    /// Includes the positional-only ones.
    pub positional: u32,
    pub keyword_only: u32,
    pub var_positional: bool,
    pub var_keyword: bool,
}

#[derive(Debug)]
pub struct Local {
    pub name: Ident,
    /// The slot holds a cell, made when the frame is.
    pub captured: bool,
    pub role: LocalRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalRole {
    Variable,
    /// A comprehension's variable, which has a slot apart from any variable of the same name.
    Comprehension,
    /// Made by the front end, and never shown to the program.
    Hidden,
}

#[derive(Debug)]
pub struct Capture {
    pub name: Ident,
    /// Where the enclosing unit has the cell: [`Place::Cell`] or [`Place::Free`].
    pub from: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Local(u32),
    /// In the cell that this slot holds.
    Cell(u32),
    Free(u32),
    Global,
    /// In the module's or class body's namespace. Reads fall back on globals and built-ins.
    Namespace,
    /// Read only: in the class body's namespace, or else in this captured cell.
    NamespaceOrFree(u32),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Ident,
    pub place: Place,
}

impl Variable {
    /// The name of the variables that the front end makes for itself.
    pub const HIDDEN: &str = ".temporary";

    pub fn hidden_slot(&self) -> Option<u32> {
        match self.place {
            Place::Local(slot) if &*self.name == Variable::HIDDEN => Some(slot),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Expr(Expr),
    Assign {
        targets: Vec<Target>,
        value: Expr,
    },
    /// The target is a variable, an attribute or a subscript.
    AugAssign {
        target: Target,
        op: BinaryOp,
        value: Expr,
    },
    /// Each target is a variable, an attribute or a subscript.
    Delete(Vec<Target>),
    /// Empties hidden slots, bound or not.
    Clear(Vec<u32>),
    Return(Option<Expr>),
    /// `if` and its `elif`s, side by side so that a long ladder needs no recursion.
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    While {
        test: Expr,
        body: Block,
        otherwise: Block,
    },
    For {
        target: Target,
        iterable: Expr,
        body: Block,
        otherwise: Block,
        is_async: bool,
    },
    Break,
    Continue,
    /// One item; `with a, b:` arrives nested.
    With {
        manager: Expr,
        target: Option<Target>,
        body: Block,
        is_async: bool,
    },
    Try {
        body: Block,
        handlers: Vec<Handler>,
        otherwise: Block,
        finally: Block,
    },
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    Assert {
        test: Expr,
        message: Option<Expr>,
    },
    /// `import a.b.c` binds the top package; with `aliased`, `import a.b.c as x` binds the last.
    Import {
        module: Ident,
        target: Variable,
        aliased: bool,
    },
    ImportFrom {
        module: Ident,
        level: u32,
        names: Vec<(Ident, Variable)>,
    },
    ImportStar {
        module: Ident,
        level: u32,
    },
}

#[derive(Debug)]
pub struct Handler {
    pub class: Option<Expr>,
    /// Unbound again when the handler ends.
    pub name: Option<Variable>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug)]
pub struct Target {
    pub kind: TargetKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum TargetKind {
    Variable(Variable),
    Attribute(Box<Expr>, Ident),
    Subscript(Box<Expr>, Box<Expr>),
    /// `starred` is the position of the target that takes the rest.
    Unpack {
        targets: Vec<Target>,
        starred: Option<usize>,
    },
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Constant(Constant),
    Variable(Variable),
    /// The cell in this slot, not its content.
    CellOf(u32),
    /// `variable := value`
    Bind(Variable, Box<Expr>),
    Attribute(Box<Expr>, Ident),
    Subscript(Box<Expr>, Box<Expr>),
    Slice {
        start: Option<Box<Expr>>,
        stop: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
    Unary(UnaryOp, Box<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Compare(Box<Expr>, Vec<(CompareOp, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Conditional {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Call(Box<Expr>, Arguments),
    /// A runtime routine that lowered sugar needs. Takes its arguments by position.
    Intrinsic(Intrinsic, Vec<Expr>),
    Display(Collection, Vec<Item>),
    /// An entry with no key is `**value`.
    Dict(Vec<(Option<Expr>, Expr)>),
    /// Runs in the enclosing frame, as in CPython 3.12 and later.
    Comprehension(Box<Comprehension>),
    /// Calls child `unit` with an iterator over `iterable`. Its outer loop takes that iterator as it is.
    GeneratorExpr {
        unit: u32,
        iterable: Box<Expr>,
        is_async: bool,
    },
    Function(Box<FunctionExpr>),
    /// `unit` is the class body; `arguments` are the bases and keywords.
    Class {
        unit: u32,
        arguments: Arguments,
    },
    FString(Vec<FStringPart>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    Await(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    Int(i64),
    BigInt(Rc<BigInt>),
    Float(f64),
    Imaginary(f64),
    Str(Rc<str>),
    Bytes(Rc<[u8]>),
    Tuple(Rc<[Constant]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Tuple,
    List,
    Set,
}

#[derive(Debug)]
pub struct Item {
    pub value: Expr,
    pub starred: bool,
}

#[derive(Debug, Default)]
pub struct Arguments {
    pub positional: Vec<Item>,
    /// An entry with no name is `**value`.
    pub keywords: Vec<(Option<Ident>, Expr)>,
}

#[derive(Debug)]
pub struct FunctionExpr {
    pub unit: u32,
    pub defaults: Vec<Expr>,
    pub keyword_defaults: Vec<(Ident, Expr)>,
    /// The child unit that becomes `__annotate__`.
    pub annotate: Option<u32>,
}

#[derive(Debug)]
pub struct Comprehension {
    pub output: Output,
    pub clauses: Vec<Clause>,
    /// The slots of its variables. Engines call `Frame::reset_local` on each when it ends.
    pub slots: Vec<u32>,
}

#[derive(Debug)]
pub enum Output {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
}

#[derive(Debug)]
pub struct Clause {
    pub target: Target,
    pub iterable: Expr,
    pub conditions: Vec<Expr>,
    pub is_async: bool,
}

#[derive(Debug)]
pub enum FStringPart {
    Text(Rc<str>),
    /// `spec` is a string constant or an f-string.
    Field {
        value: Expr,
        conversion: Option<Conversion>,
        spec: Option<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negative,
    Positive,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    TrueDivide,
    FloorDivide,
    Modulo,
    Power,
    MatrixMultiply,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Order(OrderOp),
    Is,
    IsNot,
    In,
    NotIn,
}

/// The six comparisons that a class can define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderOp {
    Less,
    LessEqual,
    Equal,
    NotEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "@", "<<", ">>", "&", "|", "^"][self as usize]
    }
}

impl OrderOp {
    pub fn symbol(self) -> &'static str {
        ["<", "<=", "==", "!=", ">", ">="][self as usize]
    }
}

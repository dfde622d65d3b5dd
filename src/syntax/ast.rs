//! The program as it was written: names are not resolved, and sugar is still there.

use std::rc::Rc;

use super::Span;
use super::tree::{BinaryOp, Collection, CompareOp, Constant, Conversion, Ident, UnaryOp};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Ident,
    pub span: Span,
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
        targets: Vec<Expr>,
        value: Expr,
    },
    AugAssign {
        target: Expr,
        op: BinaryOp,
        value: Expr,
    },
    Annotated {
        target: Expr,
        annotation: Box<Expr>,
        value: Option<Expr>,
    },
    Delete(Expr),
    Pass,
    Break,
    Continue,
    Return(Option<Expr>),
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    Assert {
        test: Expr,
        message: Option<Expr>,
    },
    Declare {
        names: Vec<Name>,
        is_global: bool,
    },
    Import(Vec<Alias>),
    /// No names means `*`.
    ImportFrom {
        module: Ident,
        level: u32,
        names: Vec<Alias>,
    },
    TypeAlias {
        name: Name,
        type_parameters: Vec<Parameter>,
        value: Expr,
    },
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    While {
        test: Expr,
        body: Block,
        otherwise: Block,
    },
    For(Box<For>),
    With {
        items: Vec<WithItem>,
        body: Block,
        is_async: bool,
    },
    Try(Try),
    Match {
        subject: Expr,
        cases: Vec<Case>,
    },
    Definition(Box<Definition>),
}

#[derive(Debug)]
pub struct Alias {
    pub name: Name,
    pub rename: Option<Name>,
}

#[derive(Debug)]
pub struct For {
    pub target: Expr,
    pub iterable: Expr,
    pub body: Block,
    pub otherwise: Block,
    pub is_async: bool,
}

#[derive(Debug)]
pub struct WithItem {
    pub manager: Expr,
    pub target: Option<Expr>,
}

#[derive(Debug)]
pub struct Try {
    pub body: Block,
    pub handlers: Vec<Handler>,
    pub otherwise: Block,
    pub finally: Block,
}

#[derive(Debug)]
pub struct Handler {
    pub is_star: bool,
    pub class: Option<Expr>,
    pub name: Option<Name>,
    pub body: Block,
    pub span: Span,
}

/// A `def` or a `class`.
#[derive(Debug)]
pub struct Definition {
    pub decorators: Vec<Expr>,
    pub name: Name,
    pub type_parameters: Vec<Parameter>,
    pub header: Header,
    pub body: Block,
    /// From its first decorator.
    pub span: Span,
}

#[derive(Debug)]
pub enum Header {
    Function { parameters: Vec<Parameter>, returns: Option<Expr>, is_async: bool },
    Class(Arguments),
}

/// Of a function, or a type parameter, whose annotation is its bound.
#[derive(Debug)]
pub struct Parameter {
    pub kind: ParameterKind,
    pub name: Name,
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
}

/// In the order of a frame's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParameterKind {
    PositionalOnly,
    Positional,
    KeywordOnly,
    VarPositional,
    VarKeyword,
}

#[derive(Debug)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PatternKind {
    Value(Expr),
    /// No name means `_`.
    Capture(Option<Name>),
    Star(Option<Name>),
    As(Box<Pattern>, Name),
    Or(Vec<Pattern>),
    Sequence(Vec<Pattern>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Name>,
    },
    /// The last patterns belong to the keywords.
    Class {
        class: Expr,
        patterns: Vec<Pattern>,
        keywords: Vec<Name>,
    },
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Without any parentheses that only group it.
    pub span: Span,
    pub is_grouped: bool,
}

#[derive(Debug)]
pub enum ExprKind {
    Constant(Constant),
    Name(Ident),
    Bind(Name, Box<Expr>),
    Attribute(Box<Expr>, Name),
    Subscript(Box<Expr>, Box<Expr>),
    Slice([Option<Box<Expr>>; 3]),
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
    Call(Box<Expr>, Box<Arguments>),
    Starred(Box<Expr>),
    Display(Collection, Vec<Expr>),
    /// An entry with no key is `**value`.
    Dict(Vec<(Option<Expr>, Expr)>),
    Comprehension(Box<Comprehension>),
    Lambda(Vec<Parameter>, Box<Expr>),
    FString(Vec<FormatPart>),
    Template(Vec<FormatPart>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    Await(Box<Expr>),
}

#[derive(Debug, Default)]
pub struct Arguments {
    pub positional: Vec<Expr>,
    /// An entry with no name is `**value`.
    pub keywords: Vec<(Option<Name>, Expr)>,
}

#[derive(Debug)]
pub struct Comprehension {
    pub output: Output,
    pub clauses: Vec<Clause>,
}

#[derive(Debug)]
pub enum Output {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
    Generator(Expr),
}

#[derive(Debug)]
pub struct Clause {
    pub target: Expr,
    pub iterable: Expr,
    pub conditions: Vec<Expr>,
    pub is_async: bool,
}

#[derive(Debug)]
pub enum FormatPart {
    Text(String),
    Field(Box<Field>),
}

#[derive(Debug)]
pub struct Field {
    pub value: Expr,
    /// The source of the value.
    pub text: Rc<str>,
    pub conversion: Option<Conversion>,
    pub spec: Option<Expr>,
}

impl Output {
    pub fn description(&self) -> &'static str {
        match self {
            Output::List(_) => "list comprehension",
            Output::Set(_) => "set comprehension",
            Output::Dict(..) => "dict comprehension",
            Output::Generator(_) => "generator expression",
        }
    }
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, is_grouped: false }
    }

    /// What error messages call it.
    pub fn description(&self) -> &'static str {
        match &self.kind {
            ExprKind::Constant(Constant::None) => "None",
            ExprKind::Constant(Constant::Bool(true)) => "True",
            ExprKind::Constant(Constant::Bool(false)) => "False",
            ExprKind::Constant(Constant::Ellipsis) => "ellipsis",
            ExprKind::Constant(_) => "literal",
            ExprKind::Name(_) => "name",
            ExprKind::Bind(..) => "named expression",
            ExprKind::Attribute(..) => "attribute",
            ExprKind::Subscript(..) => "subscript",
            ExprKind::Slice(_) => "slice",
            ExprKind::Unary(..) | ExprKind::Not(_) | ExprKind::Binary(..) | ExprKind::And(_) | ExprKind::Or(_) => {
                "expression"
            }
            ExprKind::Compare(..) => "comparison",
            ExprKind::Conditional { .. } => "conditional expression",
            ExprKind::Call(..) => "function call",
            ExprKind::Starred(_) => "starred",
            ExprKind::Display(Collection::Tuple, _) => "tuple",
            ExprKind::Display(Collection::List, _) => "list",
            ExprKind::Display(Collection::Set, _) => "set display",
            ExprKind::Dict(_) => "dict literal",
            ExprKind::Comprehension(comprehension) => comprehension.output.description(),
            ExprKind::Lambda(..) => "lambda",
            ExprKind::FString(_) => "f-string expression",
            ExprKind::Template(_) => "t-string expression",
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => "yield expression",
            ExprKind::Await(_) => "await expression",
        }
    }

    /// Whether it is in parentheses or binds at least as tightly as `|`.
    pub fn is_operand(&self) -> bool {
        use ExprKind::*;
        self.is_grouped
            || !matches!(
                self.kind,
                Bind(..)
                    | Not(_)
                    | Compare(..)
                    | And(_)
                    | Or(_)
                    | Conditional { .. }
                    | Lambda(..)
                    | Yield(_)
                    | YieldFrom(_)
            )
    }

    pub fn is_starred(&self) -> bool {
        matches!(self.kind, ExprKind::Starred(_))
    }
}

/// The docstring, if there is one, and the statements after it.
pub fn split_docstring(body: &[Stmt]) -> (Option<&Rc<str>>, &[Stmt]) {
    if let Some((Stmt { kind: StmtKind::Expr(first), .. }, rest)) = body.split_first()
        && let ExprKind::Constant(Constant::Str(doc)) = &first.kind
    {
        return (Some(doc), rest);
    }
    (None, body)
}

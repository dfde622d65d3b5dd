//! The random programs: two generator functions, and what to do to the outer one's generator.
//!
//! Every program ends, and keeps all its state in its own variables, so that a fork can repeat it.

use std::fmt::{self, Display, Write};

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub struct Program {
    inner: Block,
    outer: Block,
    actions: Vec<&'static str>,
    /// The same shape, written as coroutines.
    is_async: bool,
}

type Block = Vec<Statement>;

#[derive(Clone, Debug)]
enum Statement {
    Simple(String),
    /// `break` or `continue`, which is left out where there is no loop.
    Jump(&'static str),
    /// Headers and their blocks.
    Compound(Vec<(String, Block)>),
}

/// Each `@` stands for an operand, and `#` for a number that tells one use of the template from another.
const ATOMS: &[&str] = &[
    "#",
    "x",
    "(yield (#))",
    "(yield (#))",
    "(yield (x))",
    "None",
    "y",
    "note(#)",
    "(yield from inner())",
    "(yield from Plain(#))",
    "(yield from Polite(#))",
    "handling()",
    "fail(#)",
    "[note(v) for v in (x, #)]",
    "(lambda: y)()",
];
const OPERATIONS: &[&str] = &[
    "(yield (@))",
    "note(@)",
    "(@, @)",
    "(number(@) + number(@))",
    "(@ and @)",
    "(@ or @)",
    "(not @)",
    "(@ if @ else @)",
    "(number(@) < number(@) <= number(@))",
    "(x := @)",
    "(x, (x := @), x)",
    "[*(@, #), @]",
    "{#: @, 'key': @}",
    "last(@, keyword=@)",
    "last(*[@], **{'keyword': @})",
    "last(Noisy(#), keyword=@)",
    "box[number(@) % 2]",
    "f'{ @!r:>2}{ @}'",
];
const STATEMENTS: &[&str] =
    &["@", "(yield (#))", "note(#)", "x = @", "y = @", "x, y = @, @", "box[number(@) % 2] += number(@)"];
const EXITS: &[&str] = &[
    "return @",
    "return",
    "raise Red(#)",
    "raise Blue(#) from None",
    "raise StopIteration(#)",
    "raise",
    "assert @, #",
    "del x",
];
const LOOPS: &[&str] = &[
    "for x in range(2):",
    "for y in [@, @]:",
    "for x in source(#):",
    "for y in inner():",
    "while (fuel := fuel - 1) > 0:",
    "while (fuel := fuel - 1) > 0 and @:",
];
const MANAGERS: &[&str] = &["with Manager(#):", "with Manager(#, swallows=True) as x:", "with Manager(@), Manager(#):"];
const HANDLERS: &[&str] = &[
    "except Red:",
    "except (Red, Blue) as error:",
    "except GeneratorExit:",
    "except Exception:",
    "except BaseException as error:",
    "except last(@, keyword=Blue):",
];
const ACTIONS: &[&str] = &[
    "next", "next", "next", "next", "next", "next", "send", "send", "send", "loop", "red", "blue", "stop", "exit",
    "close", "fork", "inner",
];

/// What turns a generator function into a coroutine function.
const ASYNC_FORMS: &[(&str, &str)] = &[
    ("(yield from ", "(await "),
    ("(yield (", "(await Pause("),
    ("def ", "async def "),
    ("with ", "async with "),
    ("for x in source(", "async for x in async_source("),
    ("for y in inner()", "for y in [await inner()]"),
];

fn filled(templates: &'static [&'static str], operand: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let fill = |(template, number, operands): (&str, u8, [String; 3])| {
        let numbered = template.replace('#', &number.to_string());
        operands.iter().fold(numbered, |text, operand| text.replacen('@', operand, 1))
    };
    (select(templates), 0..10u8, [operand.clone(), operand.clone(), operand]).prop_map(fill).boxed()
}

fn expression() -> BoxedStrategy<String> {
    filled(ATOMS, Just(String::new()).boxed()).prop_recursive(2, 4, 2, |operand| filled(OPERATIONS, operand)).boxed()
}

fn compound(statement: BoxedStrategy<Statement>) -> impl Strategy<Value = Statement> {
    let block = vec(statement, 1..4);
    let clause = |headers| (filled(headers, expression()), block.clone());
    let with_else = |headers| {
        (clause(headers), option::of(clause(&["else:"])))
            .prop_map(|(first, last)| [first].into_iter().chain(last).collect::<Vec<_>>())
    };
    let try_except = (
        clause(&["try:"]),
        vec(clause(HANDLERS), 1..3),
        option::of(clause(&["else:"])),
        option::of(clause(&["finally:"])),
    )
        .prop_map(|(body, handlers, otherwise, finally)| {
            [body].into_iter().chain(handlers).chain(otherwise).chain(finally).collect()
        });
    prop_oneof![
        with_else(&["if @:"]),
        with_else(LOOPS),
        clause(MANAGERS).prop_map(|only| vec![only]),
        (clause(&["try:"]), clause(&["finally:"])).prop_map(|(body, finally)| vec![body, finally]),
        try_except,
    ]
    .prop_map(Statement::Compound)
}

pub fn program() -> impl Strategy<Value = Program> {
    let simple = prop_oneof![
        5 => filled(STATEMENTS, expression()).prop_map(Statement::Simple),
        2 => filled(EXITS, expression()).prop_map(Statement::Simple),
        1 => select(&["break", "continue"][..]).prop_map(Statement::Jump),
    ];
    let body = |depth| vec(simple.clone().prop_recursive(depth, 12, 2, compound), 1..4);
    (body(2), body(3), vec(select(ACTIONS), 0..12), prop::bool::weighted(0.25))
        .prop_map(|(inner, outer, actions, is_async)| Program { inner, outer, actions, is_async })
}

fn write_block(out: &mut String, block: &Block, depth: usize, in_loop: bool) -> fmt::Result {
    let indent = "    ".repeat(depth);
    block.iter().try_for_each(|statement| match statement {
        Statement::Simple(text) => writeln!(out, "{indent}{text}"),
        Statement::Jump(keyword) => writeln!(out, "{indent}{}", if in_loop { keyword } else { "pass" }),
        Statement::Compound(clauses) => clauses.iter().try_for_each(|(header, block)| {
            writeln!(out, "{indent}{header}")?;
            write_block(out, block, depth + 1, in_loop || header.starts_with("for ") || header.starts_with("while "))
        }),
    })
}

fn function(name: &str, body: &Block) -> Result<String, fmt::Error> {
    let mut text = format!("def {name}():\n    x, y, fuel, box = 0, 1, 4, [0, 0]\n");
    write_block(&mut text, body, 1, false)?;
    Ok(if text.contains("(yield") { text } else { text + "    (yield (0))\n" })
}

impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let inner = function("inner", &self.inner)?.replace("from inner()", "from Plain(0)");
        let mut text = inner.replace("in inner()", "in (x, y)") + &function("outer", &self.outer)?;
        if self.is_async {
            text = ASYNC_FORMS.iter().fold(text, |text, (plain, awaiting)| text.replace(plain, awaiting));
        }
        writeln!(out, "{text}check(outer, {:?})", self.actions)
    }
}

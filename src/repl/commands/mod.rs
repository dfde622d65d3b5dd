//! The commands that start with a colon.

mod show;
mod step;

use std::time::Instant;

use super::Session;
use super::timeline::continuations;
use crate::runtime::exec::{Frame, State, execute};
use crate::runtime::import::{compile_file, import, sys_attribute};
use crate::runtime::io::{describe_os_error, display, path_value, write_stdout};
use crate::runtime::objects::frames::resumable_frame;
use crate::runtime::prelude::*;
use crate::runtime::text::closest_name;
use crate::syntax::Mode;

pub struct Command {
    pub name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    run: fn(&Context, &str) -> Outcome,
}

const fn command(
    name: &'static str,
    arguments: &'static str,
    run: fn(&Context, &str) -> Outcome,
    summary: &'static str,
) -> Command {
    Command { name, arguments, summary, run }
}

pub const COMMANDS: &[Command] = &[
    command("step", "g [N]", step::step, "Resume g, N times; show each value, its line and what changed"),
    command("send", "g VALUE", step::send, "Resume g with a value"),
    command("back", "g [N]", step::back, "Rebind g to its state N steps earlier, running no clean-up"),
    command("fork", "g h", step::fork, "Bind h to an independent copy of g"),
    command("show", "g", show::show, "Show g's state, source, variables and delegation chain"),
    command("rest", "g", rest, "Show what g has left to do, as Python"),
    command("dis", "g", disassemble, "Show g's bytecode, with the paused instruction marked"),
    command("load", "FILE", load, "Run a script here"),
    command("save", "FILE", save, "Write this session as a transcript; :save! overwrites"),
    command("time", "EXPR", time, "Evaluate an expression, and show how long it took"),
    command("help", "", help, "Show this list"),
];

pub struct Context<'a> {
    pub session: &'a Session,
    /// The input's file name in tracebacks.
    pub name: &'a str,
    pub namespace: &'a Obj<Dict>,
}

enum Fault {
    /// The arguments have the wrong shape.
    Usage,
    /// A sentence that says why it cannot be done.
    Refused(String),
    Raised(Raised),
}

impl From<Raised> for Fault {
    fn from(raised: Raised) -> Self {
        Self::Raised(raised)
    }
}

type Outcome<T = ()> = Result<T, Fault>;

/// The prompt handles `:save` itself, as only it has a record of the session.
pub fn is_save(input: &str) -> bool {
    matches!(split_word(input).0, ":save" | ":save!")
}

/// `line` is what follows the colon. Complaints go to standard output, where a transcript can check them.
pub fn run(line: &str, context: &Context) -> PyResult<()> {
    let (name, arguments) = split_word(line);
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        let similar = closest_name(name, COMMANDS.iter().map(|command| command.name));
        let advice = similar.map_or("Type :help for the list.".to_owned(), |name| format!("Did you mean :{name}?"));
        return write_stdout(&format!("There is no command :{name}. {advice}\n"));
    };
    match (command.run)(context, arguments) {
        Ok(()) => Ok(()),
        Err(Fault::Usage) => write_stdout(&format!("Usage: :{name} {}\n", command.arguments)),
        Err(Fault::Refused(reason)) => write_stdout(&format!("{reason}\n")),
        Err(Fault::Raised(raised)) => Err(raised),
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The words of a command that takes no Python, which a comment may follow.
fn words(arguments: &str) -> Vec<&str> {
    arguments.split_whitespace().take_while(|word| !word.starts_with('#')).collect()
}

pub fn unquoted(path: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| path.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(path)
}

impl Context<'_> {
    fn evaluate(&self, expression: &str) -> Outcome<Value> {
        if expression.is_empty() {
            return Err(Fault::Usage);
        }
        Ok(self.session.run(expression, Mode::Eval, self.name, self.namespace)?)
    }

    /// The generator or coroutine that an expression gives, and its frame.
    fn generator(&self, expression: &str) -> Outcome<(Value, Gc<Frame>)> {
        let value = self.evaluate(expression)?;
        let frame = resumable_frame(&value).ok_or_else(|| not_a_generator(expression, &value))?.to_gc();
        Ok((value, frame))
    }
}

fn not_a_generator(expression: &str, value: &Value) -> Fault {
    let makes_one = value.exact::<crate::runtime::exec::Function>().is_some_and(|it| it.code.is_resumable());
    Fault::Refused(if makes_one {
        format!("{expression} is a function. Call it to get a generator: g = {expression}(...)")
    } else {
        format!("{expression} is not a generator: its type is {}.", value.type_name())
    })
}

fn rest(context: &Context, expression: &str) -> Outcome {
    let (generator, frame) = context.generator(expression)?;
    if frame.state() == State::Finished {
        return Err(Fault::Refused(format!("{expression} has finished.")));
    }
    let text = ops::str(&continuations("rest", &generator)?)?;
    Ok(write_stdout(&format!("{}\n", text.trim_end()))?)
}

fn disassemble(context: &Context, expression: &str) -> Outcome {
    let (value, module) = (context.evaluate(expression)?, import("dis")?);
    match resumable_frame(&value).filter(|frame| frame.state() != State::Finished) {
        Some(frame) => {
            let paused_at = get_attr(&frame.to_value(), "f_lasti")?;
            call_method(&module, "disassemble", &[frame.code().to_value(), paused_at])?
        }
        None => call_method(&module, "dis", &[value])?,
    };
    Ok(())
}

fn load(context: &Context, path: &str) -> Outcome {
    let path = Some(unquoted(path)).filter(|path| !path.is_empty()).ok_or(Fault::Usage)?;
    let unreadable = |error| Fault::Refused(format!("Cannot read {path}: {}", describe_os_error(&error)));
    let code = compile_file(path, &std::fs::read(path).map_err(unreadable)?)?;
    // The script may import its neighbours.
    let whole_path = std::path::absolute(path).map_err(unreadable)?;
    if let (Some(folder), Some(search_path)) = (whole_path.parent().map(path_value), sys_attribute("path"))
        && !ops::contains(&search_path, &folder)?
    {
        call_method(&search_path, "insert", &[0.into(), folder])?;
    }
    context.namespace.set_name("__file__", path_value(&whole_path));
    execute(&code, context.namespace, context.namespace.to_value())?;
    Ok(())
}

fn save(_: &Context, _: &str) -> Outcome {
    Err(Fault::Refused(":save works only at the prompt.".to_owned()))
}

fn time(context: &Context, expression: &str) -> Outcome {
    let start = Instant::now();
    let value = context.evaluate(expression)?;
    let elapsed = start.elapsed();
    display(&value)?;
    Ok(write_stdout(&format!("took {elapsed:.1?}\n"))?)
}

fn help(_: &Context, _: &str) -> Outcome {
    let line = |it: &Command| format!("{:15}{}\n", format!(":{} {}", it.name, it.arguments), it.summary);
    let others = "help(thing) describes a Python object. Tab completes, and exit leaves.\n";
    Ok(write_stdout(&(COMMANDS.iter().map(line).collect::<String>() + others))?)
}

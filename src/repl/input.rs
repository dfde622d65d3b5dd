//! Turning typed and pasted lines into whole statements.

use crate::syntax::{Completeness, completeness};

pub const FIRST_PROMPT: &str = ">>> ";
pub const NEXT_PROMPT: &str = "... ";
/// The keywords that carry on a compound statement.
pub const CLAUSES: &[&str] = &["elif", "else", "except", "finally"];

pub fn first_word(line: &str) -> &str {
    line.trim_start().split(|character| !unicode_ident::is_xid_continue(character)).next().unwrap_or_default()
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn after_prompt<'a>(line: &'a str, prompt: &str) -> Option<&'a str> {
    let line = line.trim_start();
    line.strip_prefix(prompt).or_else(|| (line == prompt.trim_end()).then_some(""))
}

/// Whether a line of a transcript starts an input.
pub fn is_typed(line: &str) -> bool {
    after_prompt(line, FIRST_PROMPT).is_some()
}

pub fn starts_with_prompt(text: &str) -> bool {
    text.trim_start().lines().next().is_some_and(is_typed)
}

/// What was typed in a transcript, without its output.
pub fn without_prompts(transcript: &str) -> String {
    let mut in_input = false;
    let typed = transcript.lines().filter_map(|line| {
        let code = after_prompt(line, FIRST_PROMPT).or_else(|| after_prompt(line, NEXT_PROMPT).filter(|_| in_input));
        in_input = code.is_some();
        code
    });
    typed.flat_map(|line| [line, "\n"]).collect()
}

/// The reverse, for one statement.
pub fn with_prompts(statement: &str) -> String {
    let prompts = std::iter::once(FIRST_PROMPT).chain(std::iter::repeat(NEXT_PROMPT));
    let line =
        |(prompt, line): (&str, &str)| format!("{}{line}\n", if line.is_empty() { prompt.trim_end() } else { prompt });
    prompts.zip(statement.trim_end().lines()).map(line).collect()
}

fn is_command(text: &str) -> bool {
    text.trim_start().starts_with(':')
}

/// Whether the text can be run as it is, or has an error that more lines would not mend.
fn is_whole(text: &str) -> bool {
    is_command(text) || !matches!(completeness(text.strip_suffix('\n').unwrap_or(text)), Completeness::Incomplete)
}

/// Whether an empty line would end it.
fn can_end(text: &str) -> bool {
    is_whole(&format!("{}\n\n", text.trim_end_matches('\n')))
}

/// Adds what one Enter gave, which is many lines after a paste, and tells whether the input is now whole.
pub fn extend(text: &mut String, entered: &str) -> bool {
    let entered = entered.replace("\r\n", "\n").replace('\r', "\n");
    let is_pasted_whole = text.is_empty() && entered.contains('\n');
    let is_blank = entered.trim().is_empty();
    if is_pasted_whole {
        *text = dedent(&entered);
    } else if starts_with_prompt(text) && after_prompt(&entered, NEXT_PROMPT).is_none() {
        *text += &format!("{NEXT_PROMPT}{entered}\n");
    } else {
        *text += &format!("{entered}\n");
    }
    let is_blank = is_blank || starts_with_prompt(text) && after_prompt(&entered, NEXT_PROMPT) == Some("");
    let code = if starts_with_prompt(text) { without_prompts(text) } else { text.clone() };
    // The parser would take a pasted command for an error, and so for the end.
    let last = if code.lines().any(is_command) { split_statements(&code).pop().unwrap_or_default() } else { code };
    if is_pasted_whole || is_blank { can_end(&last) } else { is_whole(&last) }
}

/// Removes the first line's indentation from each line that has it.
fn dedent(text: &str) -> String {
    let margin = text.lines().find(|line| !line.trim().is_empty()).map_or("", indent_of);
    text.lines().flat_map(|line| [line.strip_prefix(margin).unwrap_or(line), "\n"]).collect()
}

/// Top-level statements and commands, each ending in one newline. Comments between them are dropped.
pub fn split_statements(code: &str) -> Vec<String> {
    let mut statements = Vec::<String>::new();
    let mut gap = String::new();
    for line in code.lines() {
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            gap.extend([line, "\n"]);
            continue;
        }
        let may_start = indent_of(line).is_empty() && !CLAUSES.contains(&first_word(line));
        match statements.last_mut().filter(|last| !(is_command(last) || may_start && ends_before_next(last))) {
            Some(last) => last.extend([&gap, line, "\n"]),
            None => statements.push(format!("{line}\n")),
        }
        gap.clear();
    }
    statements
}

/// A decorator, or a header with no body yet, needs the next line even if that is an error.
fn ends_before_next(statement: &str) -> bool {
    let awaits_definition = statement.starts_with('@')
        && !statement
            .lines()
            .any(|line| indent_of(line).is_empty() && ["def", "class", "async"].contains(&first_word(line)));
    !awaits_definition && !statement.trim_end().ends_with([':', '\\']) && can_end(statement)
}

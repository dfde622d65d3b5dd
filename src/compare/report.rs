//! Lays out how the runs of one script went.

use super::run::Run;
use crate::runtime::text::printable;

/// How many characters of a differing line are shown, and how many of them come before the difference.
const SHOWN: usize = 100;
const LEAD_IN: usize = 30;

fn status(run: &Run) -> String {
    run.status.code().map_or_else(|| run.status.to_string(), |code| code.to_string())
}

pub fn table(runs: &[Run]) -> String {
    let row = |heading: &str, cell: fn(&Run) -> String| {
        let cells: String = runs.iter().map(|run| format!(" {:>11}", cell(run))).collect();
        format!("  {heading:11}{cells}\n")
    };
    [
        row("", |run| run.name.to_owned()),
        row("time", |run| format!("{:.3} s", run.time.as_secs_f64())),
        row("peak memory", |run| format!("{:.1} MB", run.peak_bytes as f64 / 1e6)),
        row("exit status", status),
    ]
    .concat()
}

/// Empty if the runs agree.
pub fn differences(runs: &[Run]) -> String {
    let exceptions = runs.iter().map(|run| run.exception.as_deref().map_or("(none)".to_owned(), printable));
    let mut text = output_difference(runs).unwrap_or_default();
    if !all_equal(runs.iter().map(|run| &run.exception)) {
        text += &section("the final exception differs", runs, exceptions);
    }
    if !all_equal(runs.iter().map(|run| run.status)) {
        text += &section("the exit status differs", runs, runs.iter().map(status));
    }
    text
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn section(heading: &str, runs: &[Run], cells: impl Iterator<Item = String>) -> String {
    let rows: String = runs.iter().zip(cells).map(|(run, cell)| format!("    {:6}  {cell}\n", run.name)).collect();
    format!("  {heading}:\n{rows}")
}

fn output_difference(runs: &[Run]) -> Option<String> {
    if all_equal(runs.iter().map(|run| &run.output)) {
        return None;
    }
    let mut readers: Vec<_> = runs.iter().map(|run| run.output.split_inclusive('\n')).collect();
    let rows = std::iter::repeat_with(|| readers.iter_mut().map(Iterator::next).collect::<Vec<_>>());
    let (lines, number) = rows.zip(1..).find(|(lines, _)| !all_equal(lines.iter()))?;
    let first = lines[0].unwrap_or_default();
    let shared =
        |line: &Option<&str>| first.chars().zip(line.unwrap_or_default().chars()).take_while(|(a, b)| a == b).count();
    let column = lines.iter().map(shared).min()?;
    let skipped = if column < SHOWN { 0 } else { column - LEAD_IN };
    let cells = lines.iter().map(|line| line.map_or("(end of output)".to_owned(), |line| excerpt(line, skipped)));
    Some(section(&format!("the output first differs at line {number}"), runs, cells))
}

fn excerpt(line: &str, skipped: usize) -> String {
    let (text, ending) = line.strip_suffix('\n').map_or((line, " (no newline)"), |text| (text, ""));
    let shown: String = text.chars().skip(skipped).take(SHOWN).collect();
    let before = if skipped > 0 { "..." } else { "" };
    let after = if text.chars().count() > skipped + SHOWN { "..." } else { ending };
    format!("{before}{}{after}", printable(&shown))
}

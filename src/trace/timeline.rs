//! The trace as lines in a terminal, between those that the script prints.

use std::io::IsTerminal;

use super::cast::Cast;
use super::event::{Event, Kind, Sink, limit_notice};
use super::show;
use crate::runtime::io::Stream;
use crate::runtime::report::display_width;
use crate::runtime::text::printable;

const DEEPEST_INDENT: usize = 16;
/// Where the source line starts, unless the text before it is longer.
const SOURCE_COLUMN: usize = 56;
const LONGEST_SOURCE: usize = 80;

const DIM: u8 = 2;
const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;
const BLUE: u8 = 34;
const MAGENTA: u8 = 35;
const CYAN: u8 = 36;

pub struct Timeline {
    has_colour: bool,
    /// Whether the script's last output left its line unfinished.
    is_mid_line: bool,
}

fn mark(kind: Kind) -> (char, u8) {
    match kind {
        Kind::Create | Kind::Task => ('+', BLUE),
        Kind::Resume => ('→', CYAN),
        Kind::Throw | Kind::Raise => ('!', RED),
        Kind::Close | Kind::Drop => ('×', RED),
        Kind::Delegate => ('↳', MAGENTA),
        Kind::Yield => ('←', GREEN),
        Kind::Return => ('■', BLUE),
        Kind::Switch => ('⇄', MAGENTA),
    }
}

impl Timeline {
    pub fn new() -> Timeline {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|setting| !setting.is_empty());
        Timeline { has_colour: std::io::stdout().is_terminal() && !is_refused, is_mid_line: false }
    }

    fn paint(&self, style: u8, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    fn show_line(&mut self, number: &str, text: &str) {
        let break_line = if std::mem::take(&mut self.is_mid_line) { "\n" } else { "" };
        show(&format!("{break_line}{} {}\n", self.paint(DIM, &format!("{number:>4} │")), text.trim_end()));
    }
}

impl Sink for Timeline {
    fn event(&mut self, event: &Event, _: &mut Cast) {
        let (symbol, colour) = mark(event.kind);
        let level = event.depth.saturating_sub(1);
        let overflow = if level > DEEPEST_INDENT { format!("[{level}] ") } else { String::new() };
        let what = format!("{}{overflow}{symbol} {}", "  ".repeat(level.min(DEEPEST_INDENT)), event.sentence());
        let changes = event.changed.iter().map(|(name, value)| match value {
            Some(value) => format!("  {name}={value}"),
            None => format!("  del {name}"),
        });
        let changes: String = changes.collect();
        let gap = " ".repeat(SOURCE_COLUMN.saturating_sub(display_width(&what) + display_width(&changes)));
        let code = event
            .cause()
            .and_then(|line| line.source.line(line.number))
            .map(|code| format!("  # {}", printable(&code.trim().chars().take(LONGEST_SOURCE).collect::<String>())));
        let (what, changes) = (self.paint(colour, &what), self.paint(YELLOW, &changes));
        let text = format!("{what}{changes}{gap}{}", self.paint(DIM, &code.unwrap_or_default()));
        self.show_line(&event.cause().map(|line| line.number.to_string()).unwrap_or_default(), &text);
    }

    fn output(&mut self, stream: Stream, text: &str, _: Option<&mut Cast>) -> bool {
        if stream == Stream::Stdout && !text.is_empty() {
            self.is_mid_line = !text.ends_with('\n');
        }
        false
    }

    fn limit_reached(&mut self, limit: usize) {
        self.show_line("", &self.paint(RED, &limit_notice(limit)));
    }
}

//! [`Progress`]: a line on standard error that shows how far a long run has come.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use super::escape;

/// The time before the line first shows, and between its updates. A short run never has one.
const PAUSE: Duration = Duration::from_millis(200);

/// How many characters of a file's name are shown. A line that wraps cannot be overwritten.
const NAME_LENGTH: usize = 20;

/// It does nothing unless standard error is a terminal. Clones share the line.
#[derive(Clone)]
pub struct Progress(Option<Rc<RefCell<Line>>>);

struct Line {
    file: String,
    bytes: u64,
    objects: usize,
    updated: Instant,
    /// The columns that it takes on the screen.
    width: usize,
    has_ended: bool,
}

impl Default for Progress {
    fn default() -> Self {
        let line =
            Line { file: String::new(), bytes: 0, objects: 0, updated: Instant::now(), width: 0, has_ended: false };
        Self(io::stderr().is_terminal().then(|| Rc::new(RefCell::new(line))))
    }
}

impl Progress {
    pub fn start_file(&self, path: &Path) {
        self.update(|line| {
            let name = escape::path(path.file_name().map_or(path, Path::new));
            line.file = escape::text(&name).chars().take(NAME_LENGTH).collect();
            line.bytes = 0;
        });
    }

    pub fn read_to(&self, bytes: u64) {
        self.update(|line| line.bytes = bytes);
    }

    pub fn count_object(&self) {
        self.update(|line| line.objects += 1);
    }

    /// Makes room for other output. The line comes back with the next update.
    pub fn clear(&self) {
        if let Some(line) = &self.0 {
            line.borrow_mut().show("");
        }
    }

    /// Takes the line away for good.
    pub fn end(&self) {
        self.update(|line| line.has_ended = true);
        self.clear();
    }

    fn update(&self, change: impl FnOnce(&mut Line)) {
        let Some(line) = &self.0 else { return };
        let mut line = line.borrow_mut();
        change(&mut line);
        // Someone may be typing the input, and has no use for the line.
        let is_large = line.bytes >= 1 << 20 || line.objects >= 100;
        if is_large && !line.has_ended && line.updated.elapsed() >= PAUSE {
            let text = format!("{}: at {} MiB, {} objects done", line.file, line.bytes >> 20, line.objects);
            line.show(&text);
            line.updated = Instant::now();
        }
    }
}

impl Line {
    fn show(&mut self, text: &str) {
        if self.width == 0 && text.is_empty() {
            return;
        }
        // Spaces erase on every terminal, with no escape sequence.
        let redrawn = format!("\r{}\r{text}", " ".repeat(self.width));
        // The line is only a courtesy, so an error is of no consequence.
        let _ = io::stderr().write_all(redrawn.as_bytes());
        self.width = text.width();
    }
}

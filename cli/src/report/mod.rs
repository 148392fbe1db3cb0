//! Errors and warnings on standard error, and the exit status that they add up to.

pub mod escape;
mod excerpt;
mod progress;
mod secret;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use apimachinery::{Error, Position};

pub use excerpt::Excerpts;
pub use progress::Progress;

use crate::{Stop, limits};

/// The status that clap gives its own errors.
const BAD_USAGE: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Warning,
    /// Makes the command fail, once it has done what it can.
    Error,
}

#[derive(Default)]
pub struct Reporter {
    has_failed: bool,
    pub progress: Progress,
}

impl Reporter {
    /// Reports something about a file as a whole.
    pub fn file(&mut self, severity: Severity, name: &Path, message: &str) {
        self.print(severity, &format!("{}: {message}", escape::path(name)), "");
    }

    /// Reports an error at a position in a file, without its line.
    pub fn file_at(&mut self, name: &Path, position: Option<Position>, message: &str) {
        self.print(Severity::Error, &format!("{}{}: {message}", escape::path(name), place(position)), "");
    }

    /// Reports an error of several lines about a file as a whole.
    pub fn file_lines(&mut self, name: &Path, message: &str) {
        let (headline, rest) = message.split_once('\n').unwrap_or((message, ""));
        let rest: String = rest.lines().map(|line| format!("{}\n", escape::text(line))).collect();
        self.print(Severity::Error, &format!("{}: {headline}", escape::path(name)), &rest);
    }

    /// Whether an error has been reported.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Reports something that is about no file.
    pub fn message(&mut self, severity: Severity, message: &str) {
        self.print(severity, message, "");
    }

    /// Reports what stopped the command, if anything, and gives its exit status.
    pub fn conclude(mut self, outcome: Result<(), Stop>) -> ExitCode {
        self.progress.clear();
        match outcome {
            Ok(()) => {}
            // The reader has all that it wants, as `head` has.
            Err(Stop::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(Stop::Write(error)) => self.print(Severity::Error, &format!("cannot write the output: {error}"), ""),
            Err(Stop::Usage(message)) => {
                self.print(Severity::Error, message, "");
                return ExitCode::from(BAD_USAGE);
            }
        }
        if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn print(&mut self, severity: Severity, headline: &str, excerpt: &str) {
        self.has_failed |= severity == Severity::Error;
        let label = match severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        let text = format!("{label}: {}\n{excerpt}", escape::text(headline));
        self.progress.clear();
        // If standard error cannot be written, there is nowhere to say so. The exit status still tells.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// Reports the errors and warnings of one document.
pub struct DocumentReport<'a> {
    pub reporter: &'a mut Reporter,
    pub file: &'a Path,
    /// Counted from 1 within the file, if that may have several.
    pub number: Option<usize>,
    /// Stands in for the place of an error that has none.
    pub start: Option<Position>,
    pub source: excerpt::Source<'a>,
}

impl DocumentReport<'_> {
    /// Reports `error` and its causes, each with its line where that may be shown.
    pub fn add(&mut self, severity: Severity, error: &Error) {
        let mut message = error.message().to_owned();
        if !error.path().is_empty() {
            message = format!("{}: {message}", error.path());
        }
        if let Some(hint) = error.hint() {
            message = format!("{message}; {hint}");
        }
        if let Some(advice) = limits::advice(error) {
            message = format!("{message}; {advice}");
        }
        let excerpt = error.position().or(self.start).and_then(|position| self.source.excerpt(position));
        self.print(severity, error.position(), &message, &excerpt.unwrap_or_default());
        for cause in error.causes() {
            self.add(severity, cause);
        }
    }

    /// Reports a message whose place was found after decoding.
    pub fn at(&mut self, severity: Severity, position: Option<Position>, message: &str) {
        let excerpt = position.and_then(|position| self.source.excerpt(position));
        self.print(severity, position, message, &excerpt.unwrap_or_default());
    }

    /// Warns about the document as a whole.
    pub fn warning(&mut self, message: &str) {
        self.print(Severity::Warning, None, message, "");
    }

    fn print(&mut self, severity: Severity, position: Option<Position>, message: &str, excerpt: &str) {
        let place = place(position.or(self.start));
        let number = self.number.map(|number| format!(" (document {number})")).unwrap_or_default();
        let headline = format!("{}{place}: {message}{number}", escape::path(self.file));
        self.reporter.print(severity, &headline, excerpt);
    }
}

/// `:line:column`, or nothing.
fn place(position: Option<Position>) -> String {
    position.map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default()
}

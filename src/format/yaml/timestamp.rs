//! Recognizing the timestamps of YAML 1.1, as Go does.

/// Whether `text` is a real date, alone or followed by `T`, a time and a zone, or by a space and a time.
pub(super) fn is_timestamp(text: &str) -> bool {
    Cursor(text).timestamp().is_some()
}

/// The unread part of a possible timestamp.
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn timestamp(&mut self) -> Option<()> {
        let year = self.number(4, 4, 0..=9999)?;
        self.one_of(&['-'])?;
        let days = match self.number(1, 2, 1..=12)? {
            2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        self.one_of(&['-'])?;
        self.number(1, 2, 1..=days)?;
        if self.one_of(&['T', 't']).is_some() {
            self.clock()?;
            self.zone()?;
        } else if self.one_of(&[' ']).is_some() {
            self.0 = self.0.trim_start_matches(' ');
            self.clock()?;
        }
        self.0.is_empty().then_some(())
    }

    fn clock(&mut self) -> Option<()> {
        self.number(1, 2, 0..=23)?;
        for _ in ["minutes", "seconds"] {
            self.one_of(&[':'])?;
            self.number(1, 2, 0..=59)?;
        }
        if self.one_of(&['.', ',']).is_some() {
            self.number(1, 1, 0..=9)?;
            self.0 = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        Some(())
    }

    fn zone(&mut self) -> Option<()> {
        if self.one_of(&['Z']).is_none() {
            self.one_of(&['+', '-'])?;
            self.number(2, 2, 0..=24)?;
            self.one_of(&[':'])?;
            self.number(2, 2, 0..=60)?;
        }
        Some(())
    }

    fn one_of(&mut self, characters: &[char]) -> Option<()> {
        self.0 = self.0.strip_prefix(characters)?;
        Some(())
    }

    fn number(
        &mut self,
        fewest_digits: usize,
        most_digits: usize,
        range: std::ops::RangeInclusive<u32>,
    ) -> Option<u32> {
        let length = self.0.bytes().take(most_digits).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        digits.parse().ok().filter(|value| length >= fewest_digits && range.contains(value))
    }
}

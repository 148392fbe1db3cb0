//! [`Time`] and [`MicroTime`], the instants that API objects hold.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::scalar::{mismatch, reflect_scalar};
use crate::base::rfc3339;
use crate::protobuf::wire::{self, Records};
use crate::reflect::{Atom, Scalar};
use crate::{Error, Limits, Result};

/// Go's zero time, the start of the year 1, in Unix seconds.
const YEAR_ONE: i64 = -62_135_596_800;
const MICROS: i64 = 1_000_000;

/// An instant, to the second, written in RFC 3339 and in UTC.
///
/// The default is [`Time::ZERO`], which means "not set" and is not the Unix epoch. Fractions of a
/// second are dropped, since Kubernetes never writes them.
///
/// ```
/// use apimachinery::meta::Time;
///
/// let time: Time = "2024-03-01T00:30:00+01:00".parse()?;
/// assert_eq!(time.to_string(), "2024-02-29T23:30:00Z");
/// assert_eq!(time.unix_seconds(), 1_709_249_400);
/// assert!(time < Time::now());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

/// An instant, to the microsecond, as in events and leases.
///
/// It is like [`Time`], except that its text must have exactly six digits of fraction.
///
/// ```
/// use apimachinery::meta::MicroTime;
///
/// let time: MicroTime = "1970-01-01T00:00:01.500000Z".parse()?;
/// assert_eq!(time.unix_micros(), 1_500_000);
/// assert!("1970-01-01T00:00:01.5Z".parse::<MicroTime>().is_err());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MicroTime(i64);

impl Time {
    /// The instant `seconds` after the Unix epoch. Only the years 0 to 9999 can be read back from
    /// text.
    pub const fn from_unix_seconds(seconds: i64) -> Self {
        Self(seconds)
    }

    /// The seconds since the Unix epoch.
    pub const fn unix_seconds(self) -> i64 {
        self.0
    }

    fn print(self, out: &mut String) {
        rfc3339::print(out, self.0, None);
    }

    fn to_timestamp(self) -> (i64, i32) {
        (self.0, 0)
    }

    /// Go ignores the nanoseconds, even where they add up to seconds.
    fn from_timestamp(seconds: i64, _nanos: i32) -> Result<Self> {
        Ok(Self(seconds))
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        rfc3339::parse(text).map(|(seconds, _)| Self(seconds))
    }
}

impl MicroTime {
    /// The instant `micros` microseconds after the Unix epoch. Only the years 0 to 9999 can be
    /// read back from text.
    pub const fn from_unix_micros(micros: i64) -> Self {
        Self(micros)
    }

    /// The microseconds since the Unix epoch.
    pub const fn unix_micros(self) -> i64 {
        self.0
    }

    fn print(self, out: &mut String) {
        rfc3339::print(out, self.0.div_euclid(MICROS), Some(self.0.rem_euclid(MICROS) as u32));
    }

    fn to_timestamp(self) -> (i64, i32) {
        (self.0.div_euclid(MICROS), self.0.rem_euclid(MICROS) as i32 * 1000)
    }

    fn from_timestamp(seconds: i64, nanos: i32) -> Result<Self> {
        let micros = i128::from(seconds) * i128::from(MICROS) + i128::from(nanos / 1000);
        micros.try_into().map(Self).map_err(|_| Error::invalid("the time is more than 292,000 years from 1970"))
    }
}

impl FromStr for MicroTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (seconds, fraction) = rfc3339::parse(text).map_err(|error| error.with_hint(MICRO_HINT))?;
        match fraction.parse::<i64>() {
            Ok(micros) if fraction.len() == 6 => Ok(Self(seconds * MICROS + micros)),
            _ => Err(Error::invalid("this time needs exactly six digits of fraction").with_hint(MICRO_HINT)),
        }
    }
}

const MICRO_HINT: &str = "write it like 2006-01-02T15:04:05.000000Z";

/// Drops the fraction of a second.
impl From<MicroTime> for Time {
    fn from(time: MicroTime) -> Self {
        Self(time.0.div_euclid(MICROS))
    }
}

/// Saturates 292,000 years from 1970.
impl From<Time> for MicroTime {
    fn from(time: Time) -> Self {
        Self(time.0.saturating_mul(MICROS))
    }
}

/// All that does not depend on the precision, given the ticks in a second.
macro_rules! instant {
    ($name:ident, $ticks:expr, $duration:ident) => {
        impl $name {
            /// "Not set": `null` in JSON, and an empty message in protobuf. It is the start of the
            /// year 1, so it is before any real time.
            pub const ZERO: Self = Self(YEAR_ONE * $ticks);

            /// The time on the system's clock.
            pub fn now() -> Self {
                SystemTime::now().into()
            }

            /// Whether this is [`ZERO`](Self::ZERO).
            #[inline]
            pub const fn is_zero(self) -> bool {
                self.0 == Self::ZERO.0
            }
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self::ZERO
            }
        }

        /// Rounds towards the past, and saturates.
        impl From<SystemTime> for $name {
            fn from(time: SystemTime) -> Self {
                let nanos = match time.duration_since(UNIX_EPOCH) {
                    Ok(after) => after.as_nanos() as i128,
                    Err(before) => -(before.duration().as_nanos() as i128),
                };
                let ticks = nanos.div_euclid(1_000_000_000 / $ticks as i128);
                Self(ticks.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
            }
        }

        /// Fails where the platform cannot hold the time.
        impl TryFrom<$name> for SystemTime {
            type Error = Error;

            fn try_from(time: $name) -> Result<Self> {
                let distance = Duration::$duration(time.0.unsigned_abs());
                let time = if time.0 < 0 { UNIX_EPOCH.checked_sub(distance) } else { UNIX_EPOCH.checked_add(distance) };
                time.ok_or_else(|| Error::invalid("the time is out of the range of the system's clock"))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut text = String::new();
                self.print(&mut text);
                f.pad(&text)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Scalar for $name {
            fn expecting(&self) -> &'static str {
                "a time"
            }

            fn is_zero(&self) -> bool {
                *self == Self::ZERO
            }

            fn to_atom<'a>(&'a self, buffer: &'a mut String) -> Atom<'a> {
                if *self == Self::ZERO {
                    return Atom::Null;
                }
                self.print(buffer);
                Atom::Str(buffer)
            }

            fn set_atom(&mut self, atom: Atom<'_>, _: &Limits) -> Result<()> {
                *self = match atom {
                    Atom::Null => Self::ZERO,
                    Atom::Str(text) => text.parse()?,
                    other => return Err(mismatch(self.expecting(), other)),
                };
                Ok(())
            }

            fn write_message(&self, out: &mut Vec<u8>) {
                if *self != Self::ZERO {
                    let (seconds, nanos) = self.to_timestamp();
                    wire::put_int(out, 1, seconds);
                    wire::put_int(out, 2, nanos.into());
                }
            }

            fn read_message(&mut self, message: &[u8], _: &Limits) -> Result<()> {
                *self = match read_timestamp(message)? {
                    Some((seconds, nanos)) => Self::from_timestamp(seconds, nanos)?,
                    None => Self::ZERO,
                };
                Ok(())
            }
        }

        reflect_scalar!($name);
    };
}

instant!(Time, 1, from_secs);
instant!(MicroTime, MICROS, from_micros);

/// The seconds and nanoseconds of a message, unless it is empty.
#[inline]
fn read_timestamp(message: &[u8]) -> Result<Option<(i64, i32)>> {
    let mut seconds = 0;
    let mut nanos = 0;
    let mut records = Records::new(message);
    while let Some((tag, payload)) = records.next_record()? {
        match tag {
            1 => seconds = payload.varint()? as i64,
            2 => nanos = payload.varint()? as i32,
            _ => {}
        }
    }
    Ok((!message.is_empty()).then_some((seconds, nanos)))
}

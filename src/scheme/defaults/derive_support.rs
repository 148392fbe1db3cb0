//! Turns the expression in `#[api(default = ..)]` into a value of its field's type.

use crate::meta::{Duration, IntOrString, Quantity};
use crate::{Result, Value};

/// An expression that can be the default of a field of type `F`.
///
/// `How` keeps the impls from overlapping. The compiler infers it, since only one ever applies,
/// and with it the type of a number literal.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the default of a field of type `{F}`",
    label = "expected a value of the field's type, with or without its `Option` and `Box`"
)]
pub trait DefaultFor<F, How> {
    /// Fails if a text is no quantity or duration.
    fn into_field(self) -> Result<F>;
}

pub struct Same;
pub struct Text;
pub struct Literal;

impl<F> DefaultFor<F, Same> for F {
    fn into_field(self) -> Result<F> {
        Ok(self)
    }
}

#[diagnostic::do_not_recommend]
impl<F, How, T: DefaultFor<F, How>> DefaultFor<Option<F>, Option<How>> for T {
    fn into_field(self) -> Result<Option<F>> {
        T::into_field(self).map(Some)
    }
}

#[diagnostic::do_not_recommend]
impl<F, How, T: DefaultFor<F, How>> DefaultFor<Box<F>, Box<How>> for T {
    fn into_field(self) -> Result<Box<F>> {
        T::into_field(self).map(Box::new)
    }
}

#[diagnostic::do_not_recommend]
impl<F: From<&'static str>> DefaultFor<F, Text> for &'static str {
    fn into_field(self) -> Result<F> {
        Ok(self.into())
    }
}

macro_rules! literals {
    ($($literal:ty => $($field:ty),+: |$it:ident| $convert:expr;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl DefaultFor<$field, Literal> for $literal {
            fn into_field(self) -> Result<$field> {
                let $it = self;
                $convert
            }
        }
    )+)*};
}

literals! {
    &'static str => Quantity, Duration: |text| text.parse();
    i32 => IntOrString, f64, Value: |number| Ok(number.into());
    i16 => f32: |number| Ok(number.into());
    bool => Value: |flag| Ok(flag.into());
}

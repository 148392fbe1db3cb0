//! [`Library`], the functions that rules can call, and what their definitions share.

use std::any::Any;
use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::sync::{Arc, LazyLock};

use cel::common::functions::Function;
use cel::common::types::{self, CelBool, CelInt, CelList, CelOptional, CelString, Type};
use cel::common::value::{CowVal, FromVal, StaticVal, Val};
use cel::{Env, ExecutionError, extensions};

use super::{collections, corrections, meter, network, quantity, semver, strings};

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(Library::new);

pub(super) const ANY: &Type = &types::DYN_TYPE;
pub(super) const BOOL: &Type = &types::BOOL_TYPE;
pub(super) const INT: &Type = &types::INT_TYPE;
pub(super) const LIST: &Type = &types::LIST_TYPE;
pub(super) const STRING: &Type = &types::STRING_TYPE;

/// The crate's own functions that have a namespace.
const QUALIFIED: [&str; 5] =
    ["lists.range", "optional.none", "optional.of", "optional.ofNonZeroValue", "strings.quote"];

pub(super) type Outcome<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

pub(super) struct Library {
    env: Arc<Env>,
    globals: HashSet<String>,
    overloads: usize,
}

impl Library {
    fn new() -> Self {
        let mut env = Env::stdlib();
        extensions::strings(&mut env).and_then(|()| extensions::lists(&mut env)).expect("each is added once");
        let mut library = Self { env: Arc::new(env), globals: QUALIFIED.map(String::from).into(), overloads: 0 };
        for add in
            [meter::add, collections::add, corrections::add, network::add, quantity::add, semver::add, strings::add]
        {
            add(&mut library);
        }
        library
    }

    pub(super) fn env(&self) -> Arc<Env> {
        Arc::clone(&self.env)
    }

    pub(super) fn has_global(&self, name: &str) -> bool {
        self.globals.contains(name)
    }

    pub(super) fn global<const N: usize>(&mut self, name: &str, types: [&Type; N], function: Function) {
        self.globals.insert(name.into());
        let (env, id) = self.next();
        env.add_overload(name, &id, types.map(Type::to_owned).into(), function).expect("each is added once");
    }

    /// The receiver is the first argument of `function`.
    pub(super) fn method<const N: usize>(
        &mut self,
        receiver: &Type,
        name: &str,
        types: [&Type; N],
        function: Function,
    ) {
        let ((env, id), types) = (self.next(), types.map(Type::to_owned).into());
        env.add_member_overload(name, &id, receiver.to_owned(), types, function).expect("each is added once");
    }

    /// `isLessThan`, `isGreaterThan` and `compareTo`.
    pub(super) fn comparisons<T: Native + Ord>(&mut self) {
        let this = T::cel_type();
        self.method(this, "isLessThan", [this], |args| boolean(native::<T>(&args, 0)? < native(&args, 1)?));
        self.method(this, "isGreaterThan", [this], |args| boolean(native::<T>(&args, 0)? > native(&args, 1)?));
        self.method(this, "compareTo", [this], |args| int(native::<T>(&args, 0)?.cmp(native(&args, 1)?) as i64));
    }

    fn next(&mut self) -> (&mut Env, String) {
        self.overloads += 1;
        (Arc::get_mut(&mut self.env).expect("it is shared only once built"), self.overloads.to_string())
    }
}

/// A Rust type that rules handle through functions alone.
pub(super) trait Native: Clone + Debug + PartialEq + Send + Sync + 'static {
    fn cel_type() -> &'static Type;
}

/// Implements [`Native`] under the server's name for the type.
macro_rules! native {
    ($type:ty = $name:literal) => {
        impl $crate::schema::cel::library::Native for $type {
            fn cel_type() -> &'static cel::common::types::Type {
                use cel::common::types::{Kind, Type};
                static TYPE: Type = Type::simple_type(Kind::Opaque, $name);
                &TYPE
            }
        }
    };
}
pub(super) use native as declare;

#[derive(Clone, Debug)]
pub(super) struct Opaque<T>(pub(super) T);

impl<T: Native> StaticVal for Opaque<T> {}

impl<T: Native> Val for Opaque<T> {
    fn get_type(&self) -> &Type {
        T::cel_type()
    }

    fn cel_type() -> &'static Type {
        T::cel_type()
    }

    fn equals(&self, other: &dyn Val) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.0 == self.0)
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

// Reading arguments.

pub(super) fn arg<'a, 'v, T: FromVal<'a, 'v>>(
    args: &'a [CowVal<'_, 'v>],
    index: usize,
) -> Result<&'a T, ExecutionError> {
    args.get(index).and_then(|value| value.downcast_ref()).ok_or_else(mismatch)
}

pub(super) fn text<'a>(args: &'a [CowVal<'_, '_>], index: usize) -> Result<&'a str, ExecutionError> {
    arg::<CelString>(args, index).map(CelString::inner)
}

pub(super) fn native<'a, T: Native>(args: &'a [CowVal<'_, '_>], index: usize) -> Result<&'a T, ExecutionError> {
    arg::<Opaque<T>>(args, index).map(|opaque| &opaque.0)
}

/// The items of a list or the keys of a map, and nothing of any other value.
pub(super) fn items<'a, 'v>(value: &'a (dyn Val + 'v)) -> impl Iterator<Item = &'a (dyn Val + 'v)> {
    let mut items = value.as_iterable().map(|iterable| iterable.iter());
    std::iter::from_fn(move || items.as_mut()?.next())
}

// Making results.

pub(super) fn boolean<'b, 'v>(flag: bool) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelBool::from(flag)))
}

pub(super) fn int<'b, 'v>(number: i64) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelInt::from(number)))
}

pub(super) fn string<'b, 'v>(text: impl Into<String>) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelString::from(text.into())))
}

pub(super) fn opaque<'b, 'v>(value: impl Native) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(Opaque(value)))
}

pub(super) fn optional<'b, 'v>(value: Option<Box<dyn Val + 'v>>) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelOptional::from(value)))
}

pub(super) fn string_list<'v>(texts: impl IntoIterator<Item = String>) -> Box<dyn Val + 'v> {
    let boxed = texts.into_iter().map(|text| Box::new(CelString::from(text)) as Box<dyn Val>);
    Box::new(CelList::from(Vec::from_iter(boxed)))
}

pub(super) fn failure(message: impl Display) -> ExecutionError {
    ExecutionError::function_error("", message)
}

pub(super) fn mismatch() -> ExecutionError {
    ExecutionError::UnexpectedType { got: String::new(), want: String::new() }
}

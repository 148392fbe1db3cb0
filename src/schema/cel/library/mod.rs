//! [`Library`]: the functions that rules can call.

mod authorizer;
mod collections;
mod corrections;
mod metering;
mod network;
mod quantity;
mod semver;
mod strings;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use cel::common::functions::Function;
use cel::common::types::{self, Type};
use cel::{Env, extensions};

use super::values::{Native, boolean, int, native};

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(Library::new);

const ANY: &Type = &types::DYN_TYPE;
const BOOL: &Type = &types::BOOL_TYPE;
const INT: &Type = &types::INT_TYPE;
const LIST: &Type = &types::LIST_TYPE;
const STRING: &Type = &types::STRING_TYPE;

/// The crate's own functions that have a namespace.
const QUALIFIED: [&str; 5] =
    ["lists.range", "optional.none", "optional.of", "optional.ofNonZeroValue", "strings.quote"];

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
        for add in [
            metering::add,
            authorizer::add,
            collections::add,
            corrections::add,
            network::add,
            quantity::add,
            semver::add,
            strings::add,
        ] {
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

    fn global<const N: usize>(&mut self, name: &str, types: [&Type; N], function: Function) {
        self.globals.insert(name.into());
        let (env, id) = self.next();
        env.add_overload(name, &id, types.map(Type::to_owned).into(), function).expect("each is added once");
    }

    /// The receiver is the first argument of `function`.
    fn method<const N: usize>(&mut self, receiver: &Type, name: &str, types: [&Type; N], function: Function) {
        let (env, id) = self.next();
        let types = types.map(Type::to_owned).into();
        env.add_member_overload(name, &id, receiver.to_owned(), types, function).expect("each is added once");
    }

    /// `isLessThan`, `isGreaterThan` and `compareTo`.
    fn comparisons<T: Native + Ord>(&mut self) {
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

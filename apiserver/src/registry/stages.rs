//! The stages of the core's [`Strategy`] without its type, so that the code around them is compiled once.

use std::mem;

use apimachinery::codec::{Decoder, Negotiated};
use apimachinery::meta::{DeleteOptions, Status};
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::Operation;
use apimachinery::server::{Effect, Outcome, Proposal, Strategy, Write};
use apimachinery::{Object, Reflect};

use crate::{Call, Rejection};

/// A [`Strategy`].
pub(super) trait AnyStrategy: Send + Sync {
    fn mapping(&self) -> &Mapping;
    fn serves(&self, request: &Request) -> bool;
    fn negotiate(&self, call: &Call) -> Result<Negotiated, Rejection>;
    fn read_stored(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection>;
    fn decode(&self, call: &Call) -> Result<Box<dyn AnyWrite>, Rejection>;
    fn replace_through(&self, call: &Call, edited: Box<dyn Object>) -> Result<Box<dyn AnyWrite>, Rejection>;
    /// Decodes `bytes` into the strategy's type.
    fn read(&self, decoder: &Decoder, bytes: &[u8]) -> apimachinery::Result<Box<dyn Object>>;
}

/// A [`Write`].
pub(super) trait AnyWrite: Send + Sync {
    fn is_dry_run(&self) -> bool;
    fn delete_options(&self) -> Option<&DeleteOptions>;
    fn propose<'a>(&'a self, stored: Option<&'a dyn Object>) -> Result<Box<dyn AnyProposal + 'a>, Rejection>;
}

/// A [`Proposal`].
pub(super) trait AnyProposal: Send + Sync {
    fn operation(&self) -> Operation;
    /// Moves the object out, for admission. It must be put back before the proposal is validated.
    fn take_object(&mut self) -> Option<Box<dyn Object>>;
    fn put_object(&mut self, object: Box<dyn Object>) -> Result<(), Rejection>;
    /// Adds the warnings `texts`, and gives the `Warning` headers so far.
    fn warn(&mut self, texts: Vec<String>) -> Vec<String>;
    fn validate(self: Box<Self>) -> Result<Box<dyn AnyOutcome>, Rejection>;
}

/// An [`Outcome`].
pub(super) trait AnyOutcome: Send + Sync {
    fn object(&self) -> &dyn Object;
    /// Adds the warnings `texts`, and gives all `Warning` headers.
    fn warn(&mut self, texts: Vec<String>) -> Vec<String>;
    fn accept(self: Box<Self>) -> Accepted;
}

/// A write that has passed validation and admission.
pub(super) struct Accepted {
    pub(super) effect: Effect,
    pub(super) code: u16,
    pub(super) object: Box<dyn Object>,
    /// What to answer with in place of the object.
    pub(super) status: Option<Status>,
    pub(super) has_generated_name: bool,
}

impl Accepted {
    pub(super) fn answer(&self) -> &dyn Object {
        match &self.status {
            Some(status) => status,
            None => &*self.object,
        }
    }
}

/// Takes `object` as a `T`. Only a plugin that swaps an object for one of another type can make this fail.
pub(super) fn typed<T: Object>(object: Box<dyn Object>) -> Result<T, Rejection> {
    object.downcast().map_err(|_| wrong_type())
}

pub(super) fn wrong_type() -> Rejection {
    Status::internal("the object is not of the type that the server works with").into()
}

impl<T: Object + Reflect + Clone> AnyStrategy for Strategy<T> {
    fn mapping(&self) -> &Mapping {
        Strategy::mapping(self)
    }

    fn serves(&self, request: &Request) -> bool {
        Strategy::serves(self, request)
    }

    fn negotiate(&self, call: &Call) -> Result<Negotiated, Rejection> {
        Ok(Strategy::negotiate(self, &call.request, |name| call.header(name))?)
    }

    fn read_stored(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection> {
        Ok(Box::new(Strategy::read_stored(self, typed(stored)?)?))
    }

    fn decode(&self, call: &Call) -> Result<Box<dyn AnyWrite>, Rejection> {
        Ok(Box::new(Strategy::decode(self, &call.request, |name| call.header(name), &call.body)?))
    }

    fn replace_through(&self, call: &Call, edited: Box<dyn Object>) -> Result<Box<dyn AnyWrite>, Rejection> {
        Ok(Box::new(Strategy::replace_through(self, &call.request, |name| call.header(name), typed(edited)?)?))
    }

    fn read(&self, decoder: &Decoder, bytes: &[u8]) -> apimachinery::Result<Box<dyn Object>> {
        Ok(decoder.decode_as::<T>(bytes)?.into_parts().0)
    }
}

impl<T: Object + Reflect + Clone> AnyWrite for Write<T> {
    fn is_dry_run(&self) -> bool {
        Write::is_dry_run(self)
    }

    fn delete_options(&self) -> Option<&DeleteOptions> {
        Write::delete_options(self)
    }

    fn propose<'a>(&'a self, stored: Option<&'a dyn Object>) -> Result<Box<dyn AnyProposal + 'a>, Rejection> {
        let stored = stored.map(|stored| stored.downcast_ref().ok_or_else(wrong_type)).transpose()?;
        Ok(Box::new(Write::propose(self, stored)?))
    }
}

impl<T: Object + Reflect + Clone> AnyProposal for Proposal<'_, T> {
    fn operation(&self) -> Operation {
        Proposal::operation(self)
    }

    fn take_object(&mut self) -> Option<Box<dyn Object>> {
        Some(Box::new(mem::replace(self.object_mut()?, T::zero())))
    }

    fn put_object(&mut self, object: Box<dyn Object>) -> Result<(), Rejection> {
        if let Some(place) = self.object_mut() {
            *place = typed(object)?;
        }
        Ok(())
    }

    fn warn(&mut self, texts: Vec<String>) -> Vec<String> {
        for text in texts {
            Proposal::warn(self, text);
        }
        self.warnings().collect()
    }

    fn validate(self: Box<Self>) -> Result<Box<dyn AnyOutcome>, Rejection> {
        Ok(Box::new(Proposal::validate(*self)?))
    }
}

impl<T: Object> AnyOutcome for Outcome<T> {
    fn object(&self) -> &dyn Object {
        &self.object
    }

    fn warn(&mut self, texts: Vec<String>) -> Vec<String> {
        for text in texts {
            Outcome::warn(self, text);
        }
        self.warnings().collect()
    }

    fn accept(self: Box<Self>) -> Accepted {
        let outcome = *self;
        Accepted {
            effect: outcome.effect,
            code: outcome.code,
            status: outcome.answer().downcast_ref().cloned(),
            has_generated_name: outcome.has_generated_name,
            object: Box::new(outcome.object),
        }
    }
}

//! [`Plan`]: which request gets which fault.

use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::fault::Fault;
use crate::request::Request;

type Filter = Box<dyn Fn(&Request) -> bool + Send>;

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) requests: Vec<Request>,
    pub(crate) token: Option<String>,
    pub(crate) event_delay: Duration,
    rules: Vec<Rule>,
    chance: Option<Chance>,
}

struct Rule {
    fault: Fault,
    filter: Filter,
    is_once: bool,
}

struct Chance {
    random: SmallRng,
    probability: f64,
    faults: Vec<Fault>,
}

impl Plan {
    pub(crate) fn add_rule(&mut self, fault: Fault, filter: Filter, is_once: bool) {
        self.rules.push(Rule { fault, filter, is_once });
    }

    pub(crate) fn set_chance(&mut self, seed: u64, probability: f64, faults: &[Fault]) {
        self.chance = Some(Chance { random: SmallRng::seed_from_u64(seed), probability, faults: faults.to_vec() });
    }

    pub(crate) fn heal(&mut self) {
        self.rules.clear();
        self.chance = None;
    }

    /// Records `request`, and returns its fault.
    pub(crate) fn receive(&mut self, mut request: Request) -> Option<Fault> {
        let fault = self.choose(&request);
        request.fault = fault;
        self.requests.push(request);
        fault
    }

    fn choose(&mut self, request: &Request) -> Option<Fault> {
        if self.token.is_some() && request.token != self.token {
            return Some(Fault::Unauthorized);
        }
        if let Some(index) = self.rules.iter().position(|rule| (rule.filter)(request)) {
            let fault = self.rules[index].fault;
            if self.rules[index].is_once {
                self.rules.remove(index);
            }
            return Some(fault);
        }
        let chance = self.chance.as_mut()?;
        let possible: Vec<Fault> = chance.faults.iter().copied().filter(|fault| request.can_get(*fault)).collect();
        if possible.is_empty() || !chance.random.random_bool(chance.probability) {
            return None;
        }
        Some(possible[chance.random.random_range(0..possible.len())])
    }
}

//! One piece of work, as each contender does it, and how its cost is taken.

use std::any::Any;
use std::hint::black_box;

use apimachinery_conformance::{Reference, to_base64};
use serde_json::{Value, json};

use crate::meter;

/// The contenders take turns this often.
const ROUNDS: usize = 25;
/// CPU nanoseconds in a turn: enough for several of Go's collections.
const TURN: f64 = 50e6;
/// Go finishes its last collection after its turn, off the clock. With a single pass over a list,
/// that is an eighth of its work.
const LEAST_PASSES: usize = 4;
/// The results that are alive at once when memory is weighed.
const KEPT: usize = 500;

/// Does the work once. It drops the result, unless it is given a place to keep it.
type Work = Box<dyn FnMut(Option<&mut Vec<Box<dyn Any>>>)>;

fn work<T: 'static>(mut run: impl FnMut() -> T + 'static) -> Work {
    Box::new(move |keep| {
        let result = black_box(run());
        if let Some(kept) = keep {
            kept.push(Box::new(result));
        }
    })
}

pub struct Case {
    ours: Work,
    rust: Option<(&'static str, Work)>,
    go: Option<Value>,
    /// How many objects one pass covers.
    objects: usize,
    weighs: bool,
}

/// Nanoseconds or bytes for one object.
pub struct Outcome {
    pub ours: f64,
    pub rust: Option<(&'static str, f64)>,
    pub go: Option<f64>,
    /// The unit that is a thousand of those.
    pub thousands: &'static str,
}

impl Case {
    pub fn ours<T: 'static>(run: impl FnMut() -> T + 'static) -> Self {
        Self { ours: work(run), rust: None, go: None, objects: 1, weighs: false }
    }

    pub fn rust<T: 'static>(self, peer: &'static str, run: impl FnMut() -> T + 'static) -> Self {
        Self { rust: Some((peer, work(run))), ..self }
    }

    /// `work` and `format` are as `interop/reference/bench.go` names them.
    pub fn go(self, work: &str, format: &str, inputs: &[&[u8]]) -> Self {
        let inputs: Vec<String> = inputs.iter().map(|input| to_base64(input)).collect();
        Self { go: Some(json!({"op": "bench_prepare", "work": work, "format": format, "inputs": inputs})), ..self }
    }

    pub fn per(self, objects: usize) -> Self {
        Self { objects, ..self }
    }

    /// Measures the memory that a result holds, instead of time.
    pub fn weighed(self) -> Self {
        Self { weighs: true, ..self }
    }

    pub fn measure(mut self, go: &mut Reference) -> Outcome {
        let weighs = self.weighs;
        let local = |work: &mut Work, passes: usize| if weighs { weigh(work, passes) } else { time(work, passes) };
        let mut contenders: Vec<Box<dyn FnMut(usize) -> f64>> = vec![Box::new(|passes| local(&mut self.ours, passes))];
        let peer = self.rust.as_ref().map(|(name, _)| *name);
        if let Some((_, work)) = &mut self.rust {
            contenders.push(Box::new(move |passes| local(work, passes)));
        }
        if let Some(request) = self.go.take() {
            go.call(&request).expect("Go accepts the input");
            let op = if weighs { "bench_heap" } else { "bench_time" };
            contenders.push(Box::new(move |passes| {
                go.call(&json!({"op": op, "passes": passes})).expect("Go does the work")["cost"]
                    .as_f64()
                    .expect("a cost")
            }));
        }
        let costs =
            if weighs { contenders.iter_mut().map(|it| it(KEPT)).collect() } else { take_turns(&mut contenders) };
        let mut costs = costs.into_iter().map(|cost| cost / self.objects as f64);
        Outcome {
            ours: costs.next().expect("we always take part"),
            rust: peer.and_then(|name| Some((name, costs.next()?))),
            go: costs.next(),
            thousands: if weighs { "KB" } else { "µs" },
        }
    }
}

/// Our best turn, and for each peer that times the median of its ratio to us within a round. A shared
/// machine changes speed from second to second, so best turns from different rounds do not compare.
fn take_turns(contenders: &mut [Box<dyn FnMut(usize) -> f64 + '_>]) -> Vec<f64> {
    let mut costs: Vec<f64> = contenders.iter_mut().map(|contender| contender(2).max(1000.0)).collect();
    let (mut best, mut ratios) = (f64::MAX, vec![Vec::new(); costs.len()]);
    for round in 0..=ROUNDS {
        for (contender, cost) in contenders.iter_mut().zip(&mut costs) {
            *cost = contender(LEAST_PASSES.max((TURN / *cost).ceil() as usize));
        }
        // The first round only corrects the estimates.
        if round > 0 {
            best = best.min(costs[0]);
            ratios.iter_mut().zip(&costs).for_each(|(ratios, cost)| ratios.push(cost / costs[0]));
        }
    }
    ratios.iter_mut().map(|ratios| best * *ratios.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1).collect()
}

fn time(work: &mut Work, passes: usize) -> f64 {
    let start = meter::cpu_time();
    (0..passes).for_each(|_| work(None));
    (meter::cpu_time() - start) / passes as f64
}

fn weigh(work: &mut Work, passes: usize) -> f64 {
    let mut kept = Vec::with_capacity(passes);
    let before = meter::heap_bytes();
    (0..passes).for_each(|_| work(Some(&mut kept)));
    (meter::heap_bytes() - before) / passes as f64
}

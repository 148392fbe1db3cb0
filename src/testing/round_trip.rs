//! [`RoundTrip`]: generating objects of every kind, checking them, and shrinking one that fails.

use std::cell::OnceCell;
use std::fmt;

use proptest::strategy::Strategy;

use super::draw::{Density, draw};
use super::entropy::{Entropy, hash};
use super::outcome::{Failure, Report, SEED_VARIABLE, Step, StepError, attempt, name};
use super::overrides::{Overrides, Type};
use super::plan::Plan;
use super::shrink::Shrinker;
use super::slot::Slot;
use super::subject::{Subject, subjects};
use crate::codec::{CodecFactory, Format};
use crate::scheme::Scheme;
use crate::{Object, Reflect};

/// How many objects shrinking may try. It ends far sooner, unless a strategy never stops simplifying.
const MAX_TRIALS: usize = 20_000;

/// A property test of every kind in a scheme: each must survive every format and every conversion,
/// and its defaults must be idempotent. The [manual](crate::manual::testing) has the guide.
///
/// ```
/// use apimachinery::{meta::Status, scheme::Scheme, testing::RoundTrip};
///
/// let scheme = Scheme::builder().kind::<Status>().build()?;
/// let report = RoundTrip::new(&scheme).field::<Status>("code", 100..600).run()?;
/// assert_eq!(report.kinds, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is checked until `run`"]
pub struct RoundTrip {
    scheme: Scheme,
    overrides: Overrides,
    skipped: Vec<Type>,
    seed: Option<u64>,
    cases: Option<usize>,
    /// Kept for `fuzz`, which is called once for each input.
    subjects: OnceCell<Result<Vec<Subject>, Failure>>,
}

impl RoundTrip {
    /// A test of the kinds in `scheme`.
    pub fn new(scheme: &Scheme) -> Self {
        Self {
            scheme: scheme.clone(),
            overrides: Overrides::default(),
            skipped: Vec::new(),
            seed: None,
            cases: None,
            subjects: OnceCell::new(),
        }
    }

    /// Fixes the seed, which is otherwise new for each run. The environment variable
    /// `APIMACHINERY_SEED` overrules it.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the number of random objects of each kind. By default it is 128, and falls to 12 as a
    /// scheme grows to hundreds of kinds. An empty, a hollow and a full object come on top.
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Takes every value of the strategy's type from `strategy`, wherever it is nested. No override
    /// applies to the parts of those values.
    pub fn strategy(self, strategy: impl Strategy<Value: Reflect> + 'static) -> Self {
        self.with(|this| this.overrides.add_type(strategy))
    }

    /// Takes the field of `Owner` that JSON calls `name` from `strategy`.
    ///
    /// A strategy of `T` also suits an `Option<T>`, which is then never `None`. One of `String` suits
    /// a `Str`. A serde-only field takes whatever its `Deserialize` does.
    pub fn field<Owner: Reflect>(self, name: &str, strategy: impl Strategy<Value: Reflect> + 'static) -> Self {
        self.with(|this| this.overrides.add_field(Type::of::<Owner>(), name, strategy))
    }

    /// Runs `fix` on every generated `T`, wherever it is nested, after the fixes of its parts.
    pub fn fix<T: Reflect>(self, fix: impl Fn(&mut T) + 'static) -> Self {
        self.with(|this| this.overrides.add_fix(fix))
    }

    /// Generates no objects of the kind `T`, nor lists of them. Other kinds are still converted to it.
    pub fn skip<T: Object + Reflect>(self) -> Self {
        self.with(|this| this.skipped.push(Type::of::<T>()))
    }

    /// Checks every kind, and stops at the first that fails.
    pub fn run(&self) -> Result<Report, Failure> {
        let subjects = self.subjects()?;
        let seed = self.chosen_seed()?;
        let cases = self.cases.unwrap_or((6000 / subjects.len()).clamp(12, 128));
        let mut report = Report { kinds: subjects.len(), ..Report::default() };
        for subject in subjects {
            // Each kind has its own stream, so that a seed still replays after others are added.
            let entropy = &mut Entropy::seeded(seed ^ hash(&name(&subject.gvk)));
            for case in 0..cases.saturating_add(3) {
                let plan = match case {
                    0 => Plan::Zero,
                    1 => self.draw(subject, Density::Full, entropy),
                    2 => self.draw(subject, Density::Hollow, entropy),
                    _ => self.draw(subject, Density::random(entropy), entropy),
                };
                self.test(subject, plan, Some(seed))?;
                report.objects += 1;
                report.conversions += subject.relatives.len();
            }
            for format in Format::ALL {
                // An internal hub has no format at all, which is no gap in the test.
                if !subject.formats.is_empty() && !subject.formats.contains(format) {
                    report.notes.push(format!("{} has no {format} form", name(&subject.gvk)));
                }
            }
        }
        for skipped in &self.skipped {
            report.notes.push(format!("{} was skipped", skipped.name));
        }
        Ok(report)
    }

    /// Runs the same checks on the one object that a fuzzer's input stands for. The first bytes
    /// choose its kind, and any bytes will do.
    pub fn fuzz(&self, input: &[u8]) -> Result<(), Failure> {
        let subjects = self.subjects()?;
        let entropy = &mut Entropy::Bytes(input);
        let subject = &subjects[entropy.below(subjects.len())];
        self.test(subject, self.draw(subject, Density::random(entropy), entropy), None)
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        Self { subjects: OnceCell::new(), ..self }
    }

    fn chosen_seed(&self) -> Result<u64, Failure> {
        match std::env::var(SEED_VARIABLE) {
            Ok(text) if !text.is_empty() => {
                text.parse().map_err(|_| Failure::setup(format!("{SEED_VARIABLE} must be a whole number")))
            }
            _ => Ok(self.seed.unwrap_or_else(rand::random)),
        }
    }

    /// The types to check, of which there is at least one.
    fn subjects(&self) -> Result<&[Subject], Failure> {
        let choose = || {
            let mut subjects = subjects(&CodecFactory::new(self.scheme.clone()));
            for skipped in &self.skipped {
                if self.scheme.registry().of_type(skipped.id).is_none() {
                    return Err(format!("{} cannot be skipped: it is not in the scheme", skipped.name));
                }
                subjects.retain(|subject| subject.of.id != skipped.id && !subject.of.is_list_of(skipped));
            }
            if subjects.is_empty() {
                return Err("the scheme has no kinds to check".into());
            }
            let roots: Vec<Type> = subjects.iter().map(|subject| subject.of).collect();
            self.overrides.check(&roots)?;
            Ok(subjects)
        };
        self.subjects.get_or_init(|| choose().map_err(Failure::setup)).as_deref().map_err(Failure::clone)
    }

    fn draw(&self, subject: &Subject, density: Density, entropy: &mut Entropy<'_>) -> Plan {
        draw(&self.overrides, subject.of.id, subject.of.shape, density, entropy)
    }

    fn build(&self, subject: &Subject, plan: &Plan) -> Result<Box<dyn Object>, StepError> {
        attempt(Step::Generate, || {
            let mut object = (subject.new)();
            self.overrides.build(plan, subject.of.shape, Slot::Object(&mut *object))?;
            Ok(object)
        })
    }

    /// Checks the object of `plan`. If it fails, this shrinks it for as long as it fails at the same step.
    fn test(&self, subject: &Subject, plan: Plan, seed: Option<u64>) -> Result<(), Failure> {
        let trial = |plan: &Plan, only: Option<&Step>| subject.check(&*self.build(subject, plan)?, only);
        let Err(mut error) = trial(&plan, None) else { return Ok(()) };

        let mut smallest = plan.clone();
        let mut shrinker = Shrinker::new(plan);
        let mut still_fails = true;
        for _ in 0..MAX_TRIALS {
            // This runs users' strategies. If one panics, the smallest object so far will do.
            let next = || Ok(if still_fails { shrinker.simplify() } else { shrinker.complicate() });
            if error.step == Step::Generate || !attempt(Step::Generate, next).unwrap_or(false) {
                break;
            }
            let found = trial(shrinker.plan(), Some(&error.step)).err().filter(|found| found.step == error.step);
            still_fails = found.is_some();
            if let Some(found) = found {
                error = found;
                smallest = shrinker.plan().clone();
            }
        }
        let object = self.build(subject, &smallest).ok().map(|object| subject.print(&*object));
        Err(Failure::new(error, Some(&subject.gvk), seed, object))
    }
}

impl fmt::Debug for RoundTrip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoundTrip").field("seed", &self.seed).field("cases", &self.cases).finish_non_exhaustive()
    }
}

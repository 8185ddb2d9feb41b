//! The claims of an answer, against the problem in its certificate.
//!
//! That problem is taken as given: the customers, and the costs or the covers that were measured for them. Sums may
//! differ from the answer's by a relative 1e-9.

use itertools::Itertools;
use partita_core::text::{counted, short};
use partita_core::{Budget, Result, json};

use super::bound::{Problem, Row};
use super::format::{Answer, Certificate, Customer, Question};
use super::proof::proved_bound;
use crate::finding::{Finding, false_certificate, require};

const TOLERANCE: f64 = 1e-9;
/// No product or sum of such numbers overflows.
const LARGEST: f64 = 1e100;

impl Customer {
    fn trips(&self) -> impl Iterator<Item = (usize, f64)> {
        self.sites.iter().copied().zip(self.costs.iter().copied())
    }

    /// No site that is not listed costs less.
    fn otherwise(&self) -> f64 {
        self.old.into_iter().chain(self.horizon.map(f64::next_up)).fold(f64::INFINITY, f64::min)
    }

    fn covering(&self, fallback: f64) -> Row {
        Row { fallback, trips: self.sites.iter().map(|&site| (site, 0.0)).collect() }
    }
}

/// A certificate whose numbers are in range, and a choice without conflicts.
struct Checked<'a> {
    certificate: &'a Certificate,
    conflicts: Vec<Vec<usize>>,
    is_chosen: Vec<bool>,
    budget: &'a Budget,
}

pub(crate) fn verify(text: &str, budget: &Budget) -> Result<Finding> {
    let answer: Answer = json::read(text)?;
    let checked = Checked::new(&answer, budget)?;
    let mut finding = if answer.certificate.question == Question::Fewest {
        checked.fewest(&answer)?
    } else {
        checked.best(&answer)?
    };
    finding.proves += " The demand and the travel costs in the certificate are taken as given.";
    finding.checked.extend(["certificate", "chosen", "proved"]);
    Ok(finding)
}

impl<'a> Checked<'a> {
    fn new(answer: &'a Answer, budget: &'a Budget) -> Result<Self> {
        let certificate = &answer.certificate;
        let Certificate { candidates, customers, cliques, .. } = certificate;
        let sites = candidates.len();
        let has_costs = matches!(certificate.question, Question::Median | Question::Center);
        let is_amount = |number: &f64| (0.0..=LARGEST).contains(number);
        let is_list = |list: &[usize]| list.iter().all(|&site| site < sites) && list.iter().all_unique();
        for (number, customer) in customers.iter().enumerate() {
            let mut amounts =
                customer.costs.iter().chain(&customer.old).chain(&customer.horizon).chain([&customer.weight]);
            let is_sound = amounts.all(is_amount)
                && customer.weight > 0.0
                && is_list(&customer.sites)
                && customer.costs.len() == if has_costs { customer.sites.len() } else { 0 };
            require(is_sound, || format!("customer {number} of the certificate is malformed"))?;
        }
        let amounts = [&certificate.gap, &certificate.before, &certificate.radius]
            .into_iter()
            .chain(&certificate.target);
        let is_sound = amounts.chain(&certificate.caps).all(is_amount)
            && candidates.iter().all_unique()
            && certificate.count <= sites;
        require(is_sound, || {
            "the certificate has a number out of range, or two candidates with one number".into()
        })?;
        let mut conflicts = vec![Vec::new(); sites];
        for &(a, b) in &certificate.conflicts {
            require(is_list(&[a, b]), || format!("sites {a} and {b} are not two candidates"))?;
            conflicts[a].push(b);
            conflicts[b].push(a);
        }
        conflicts.iter_mut().for_each(|others| others.sort_unstable());
        for clique in cliques {
            budget.check()?;
            let is_clique = is_list(clique)
                && clique.iter().tuple_combinations().all(|(&a, b)| conflicts[a].binary_search(b).is_ok());
            require(is_clique, || "the certificate has a clique whose sites do not all conflict".into())?;
        }
        let chosen = answer.chosen.iter().sorted().collect_vec();
        let is_chosen = candidates.iter().map(|number| chosen.binary_search(&number).is_ok()).collect_vec();
        let found = is_chosen.iter().filter(|&&is_chosen| is_chosen).count();
        require(found == chosen.len(), || "`chosen` repeats a site, or has one that is no candidate".into())?;
        let is_apart = certificate.conflicts.iter().all(|&(a, b)| !(is_chosen[a] && is_chosen[b]));
        require(is_apart, || "two of the chosen sites are too close together".into())?;
        Ok(Self { certificate, conflicts, is_chosen, budget })
    }

    /// The least loss that the proof shows.
    fn least(&self, rows: Vec<Row>, opening: f64, count: usize) -> Result<f64> {
        let Certificate { question, conflicts, cliques, proof, .. } = self.certificate;
        let is_exact = !conflicts.is_empty() && *question != Question::Fewest;
        proved_bound(
            &Problem { rows, opening, count, is_exact, conflicts: &self.conflicts, cliques },
            proof,
            self.budget,
        )
    }

    /// The fallback of a row that must be covered: more than any choice of sites costs to open.
    fn penalty(&self) -> f64 {
        self.is_chosen.len() as f64 + 1.0
    }

    fn is_covered(&self, customer: &Customer) -> bool {
        customer.sites.iter().any(|&site| self.is_chosen[site])
    }

    /// What is covered with the chosen sites, and with all.
    fn covered(&self) -> (f64, f64) {
        let Certificate { customers, before, .. } = self.certificate;
        let chosen = customers.iter().filter(|customer| self.is_covered(customer));
        (
            chosen.fold(*before, |sum, customer| sum + customer.weight),
            customers.iter().fold(*before, |sum, customer| sum + customer.weight),
        )
    }

    /// The most that the proof lets `count` sites cover.
    fn most_covered(&self, count: usize) -> Result<f64> {
        let rows =
            self.certificate.customers.iter().map(|customer| customer.covering(customer.weight)).collect();
        Ok(self.covered().1 - self.least(rows, 0.0, count)?)
    }

    /// The sum of weight × cost for median, or the highest cost for center.
    fn travel(&self, cost: impl Fn(&Customer) -> f64) -> f64 {
        let customers = self.certificate.customers.iter();
        match self.certificate.question {
            Question::Median => customers.fold(0.0, |sum, customer| sum + customer.weight * cost(customer)),
            _ => customers.map(cost).fold(0.0, f64::max),
        }
    }

    fn median_bound(&self) -> Result<f64> {
        let Certificate { customers, caps, count, .. } = self.certificate;
        let row = |(customer, &cap): (&Customer, &f64)| {
            let fallback = cap.min(customer.weight * customer.otherwise());
            let trips = customer.trips().map(|(site, cost)| (site, customer.weight * cost));
            Row { fallback, trips: trips.filter(|trip| trip.1 < fallback).collect() }
        };
        require(caps.len() == customers.len(), || {
            "the certificate has not one cap for each customer".into()
        })?;
        self.least(customers.iter().zip(caps).map(row).collect(), 0.0, *count)
    }

    fn center_bound(&self) -> Result<f64> {
        let &Certificate { ref customers, ref witnesses, ref conflicts, radius, count, .. } =
            self.certificate;
        require(witnesses.iter().all_unique(), || "the certificate repeats a witness".into())?;
        let row = |&witness: &usize| {
            let customer = customers.get(witness).filter(|customer| customer.otherwise() >= radius);
            let customer = customer.ok_or_else(|| {
                false_certificate(format!("customer {witness} may need no new site within {radius}"))
            })?;
            let trips = customer.trips().filter(|trip| trip.1 < radius).map(|trip| (trip.0, 0.0));
            Ok(Row { fallback: self.penalty(), trips: trips.collect() })
        };
        let rows = witnesses.iter().map(row).collect::<Result<_>>()?;
        let most = if conflicts.is_empty() { self.is_chosen.len() } else { count };
        let is_ruled_out = radius == 0.0 || self.least(rows, 1.0, most)? > count as f64;
        require(is_ruled_out, || format!("the proof does not rule out a radius below {radius}"))?;
        Ok(radius)
    }

    fn best(&self, answer: &Answer) -> Result<Finding> {
        let &Certificate { question, count, gap, .. } = self.certificate;
        require(answer.objective == Some(question), || "the certificate is for another objective".into())?;
        require(answer.chosen.len() == count, || {
            format!("the certificate is for {}", counted(count, "site"))
        })?;
        let is_least = matches!(question, Question::Median | Question::Center);
        let mut checked = vec!["objective", "value_bound"];
        // The value lies in a range, which is one number unless a trip to a chosen site is past a horizon.
        let (low, high, before, bound, scale) = if is_least {
            let old = |customer: &Customer| customer.old.unwrap_or(f64::INFINITY);
            let listed = |customer: &Customer| {
                customer
                    .trips()
                    .filter(|trip| self.is_chosen[trip.0])
                    .fold(old(customer), |least, trip| least.min(trip.1))
            };
            let low = self.travel(|customer| listed(customer).min(customer.otherwise()));
            let bound =
                if question == Question::Median { self.median_bound()? } else { self.center_bound()? };
            require(low.is_finite(), || "some demand reaches none of the chosen sites".into())?;
            (low, self.travel(listed), self.travel(old), bound, low)
        } else {
            let (covered, all) = self.covered();
            (covered, covered, self.certificate.before, self.most_covered(count)?, all)
        };
        let error = TOLERANCE * scale;
        let claimed = |number: Option<f64>, key: &str| {
            number.ok_or_else(|| false_certificate(format!("the answer has no `{key}`")))
        };
        let value = claimed(answer.value, "value")?;
        let value_bound = claimed(answer.value_bound, "value_bound")?;
        require((low - error..=high + error).contains(&value), || {
            format!("the chosen sites have the value {low}, not {value}")
        })?;
        let sign = if is_least { -1.0 } else { 1.0 };
        require(sign * (bound - value_bound) <= error, || {
            format!("the proof shows the bound {bound}, not {value_bound}")
        })?;
        let is_measured = high - low <= error;
        let gap = gap.max(TOLERANCE);
        let is_met = is_measured && sign * (value_bound - value) <= gap * value + error;
        require(is_met || !answer.proved, || {
            format!("it is called proved, but {value} does not reach the bound {value_bound}")
        })?;
        let agrees = |claim: Option<f64>, truth: f64| {
            claim.is_none_or(|claim| (claim - truth).abs() <= TOLERANCE * scale.max(claim.abs()))
        };
        require(agrees(answer.before, before), || format!("the value before is {before}"))?;
        checked.extend(is_measured.then_some("value").into_iter().chain(is_least.then_some("before")));
        if question == Question::Capture {
            let is_consistent =
                agrees(answer.gain, value - before) && agrees(answer.bound, value_bound - before);
            require(is_consistent, || {
                "`gain` and `bound` are not the value and its bound, less what was held before".into()
            })?;
            checked.extend(["gain", "bound"]);
        }
        let aim = match question {
            Question::Capture => "holds more than",
            Question::Cover => "covers more than",
            Question::Median => "has a total cost below",
            _ => "has a worst cost below",
        };
        let verdict = match answer.proved {
            true if gap > TOLERANCE => {
                format!(", and the chosen sites are within {}% of that", short(100.0 * gap, 2))
            }
            true => ", and the chosen sites reach that".into(),
            false => String::new(),
        };
        let among = counted(self.is_chosen.len(), "candidate");
        Ok(Finding {
            proves: format!("No choice of {count} of the {among} {aim} {}{verdict}.", short(value_bound, 10)),
            checked,
        })
    }

    fn fewest(&self, answer: &Answer) -> Result<Finding> {
        let &Certificate { ref customers, target, count: fewest, .. } = self.certificate;
        let count = answer.chosen.len();
        require(answer.count == Some(count), || format!("`chosen` has {}", counted(count, "site")))?;
        let (is_enough, is_bound, aim) = match target {
            Some(target) => (
                self.covered().0 >= target * (1.0 - 2.0 * TOLERANCE),
                fewest == 0 || self.most_covered(fewest - 1)? < target,
                format!("a demand of {}", short(target, 10)),
            ),
            None => {
                let rows = customers.iter().map(|customer| customer.covering(self.penalty())).collect();
                (
                    customers.iter().all(|customer| self.is_covered(customer)),
                    self.least(rows, 1.0, self.is_chosen.len())? >= fewest as f64,
                    "all the demand that can be reached".into(),
                )
            }
        };
        require(is_enough, || format!("the chosen sites do not cover {aim}"))?;
        let claimed = answer.count_bound.filter(|&claimed| is_bound && claimed <= fewest);
        let claimed = claimed.ok_or_else(|| false_certificate("the proof does not show `count_bound`"))?;
        require(claimed == count || !answer.proved, || {
            format!("it is called proved, but only {claimed} are shown to be needed")
        })?;
        let proves = format!(
            "To cover {aim} takes at least {}, and the chosen {count} cover it.",
            counted(claimed, "new site")
        );
        Ok(Finding { proves, checked: vec!["count", "count_bound"] })
    }
}

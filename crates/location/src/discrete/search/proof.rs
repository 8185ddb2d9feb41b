//! A search tree written out in preorder, with the prices that bound its leaves. `docs/location.md` has the format.

use std::sync::Arc;

use serde::Serialize;

/// Some rows, each with a price. Cliques are numbered after the customers.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Prices {
    pub rows: Vec<u32>,
    pub values: Vec<f64>,
}

impl FromIterator<(usize, f64)> for Prices {
    fn from_iter<I: IntoIterator<Item = (usize, f64)>>(prices: I) -> Self {
        let (rows, values) = prices.into_iter().map(|(row, price)| (row as u32, price)).unzip();
        Self { rows, values }
    }
}

impl Prices {
    pub fn iter(&self) -> impl Iterator<Item = (usize, f64)> {
        self.rows.iter().map(|&row| row as usize).zip(self.values.iter().copied())
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    /// These prices hold from here on.
    Prices(Arc<Prices>),
    /// The prices bound the choices that do otherwise.
    Fix { open: Vec<usize>, close: Vec<usize> },
    /// The first site of each pair closes, because the second covers all that it does.
    Dominated(Vec<(usize, usize)>),
    /// These rows count for nothing from here down, which can only lower the bound.
    Ignore(Vec<usize>),
    /// The proof with this site open follows, and then the proof with it closed.
    Branch(usize),
    /// The prices bound the node.
    Leaf,
    /// The node falls into parts that share no customer.
    Parts(Vec<Part>),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Part {
    pub sites: Vec<usize>,
    /// Proofs for at most so many of its sites. The prices bound any other count.
    pub proofs: Vec<(usize, Vec<Step>)>,
}

/// Rewrites the prices, the rows and the sites of a proof, in its order.
pub(crate) fn rewrite(
    steps: &mut [Step],
    prices: &mut impl FnMut(&Prices) -> Prices,
    rows: &impl Fn(&[usize]) -> Vec<usize>,
    site: &impl Fn(usize) -> usize,
) {
    let rename = |number: &mut usize| *number = site(*number);
    for step in steps {
        match step {
            Step::Prices(old) => *old = Arc::new(prices(old)),
            Step::Fix { open, close } => open.iter_mut().chain(close).for_each(rename),
            Step::Dominated(pairs) => pairs.iter_mut().flat_map(|(a, b)| [a, b]).for_each(rename),
            Step::Branch(number) => rename(number),
            Step::Ignore(old) => *old = rows(old),
            Step::Leaf => {}
            Step::Parts(parts) => {
                for part in parts {
                    part.sites.iter_mut().for_each(rename);
                    part.proofs.iter_mut().for_each(|(_, proof)| rewrite(proof, prices, rows, site));
                }
            }
        }
    }
}

/// Keeps only the prices that change. All start at 0.
pub(crate) fn compressed(mut steps: Vec<Step>) -> Vec<Step> {
    let mut current = Vec::new();
    let mut changes = |prices: &Prices| {
        let changed = prices.iter().filter(|&(row, price)| {
            current.resize(current.len().max(row + 1), 0.0);
            std::mem::replace(&mut current[row], price) != price
        });
        changed.collect()
    };
    rewrite(&mut steps, &mut changes, &<[usize]>::to_vec, &|site| site);
    steps.retain(|step| !matches!(step, Step::Prices(prices) if prices.rows.is_empty()));
    steps
}

//! Limits on what is held at once, such as sockets or bytes: by a visitor, by an address, and by all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use partita_core::Result;

use crate::client::{Address, Client};
use crate::reply::busy;
use crate::sync::lock;

/// Fewer bytes than this are not counted, so that nobody's large things keep out another's small ones.
/// The number of things is limited instead.
pub const SMALL: usize = 64 << 10;

pub struct Limits {
    /// What is limited, for the refusal.
    pub what: &'static str,
    pub visitor: usize,
    pub address: usize,
    pub all: usize,
    /// The only limit of this machine's own user, who is counted apart.
    pub local: usize,
    /// Amounts below this are free.
    pub least: usize,
    /// Amounts below this have twice the room of an address and of all, which larger ones cannot take.
    pub modest: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Visitor(Client),
    Address(Address),
    All,
}

pub struct Quota {
    limits: Limits,
    held: Mutex<HashMap<Holder, usize>>,
}

/// A part of a quota, given back when it is dropped.
pub struct Lease {
    quota: Arc<Quota>,
    client: Client,
    amount: usize,
}

impl Quota {
    pub fn new(limits: Limits) -> Arc<Self> {
        Arc::new(Self { limits, held: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, client: Client, amount: usize) -> Result<Lease> {
        let mut lease = Lease { quota: Arc::clone(self), client, amount: 0 };
        lease.grow_to(amount).map(|()| lease)
    }

    fn limits(&self, client: Client, amount: usize) -> Vec<(Holder, usize)> {
        let (Limits { visitor, address, all, local, .. }, home) =
            (&self.limits, Holder::Address(client.address));
        let times = if amount < self.limits.modest { 2 } else { 1 };
        match client.is_local() {
            true => vec![(home, *local)],
            false => {
                vec![(Holder::Visitor(client), *visitor), (home, times * address), (Holder::All, times * all)]
            }
        }
    }
}

impl Lease {
    /// Holds at least `amount`. That is granted while the other leases are below every limit, so no one
    /// thing is too large for ever, and a limit is passed by one thing at most.
    pub fn grow_to(&mut self, amount: usize) -> Result<()> {
        if amount <= self.amount || amount < self.quota.limits.least {
            return Ok(());
        }
        let (quota, limits) = (Arc::clone(&self.quota), self.quota.limits(self.client, amount));
        let mut held = lock(&quota.held);
        if limits
            .iter()
            .any(|(holder, limit)| held.get(holder).is_some_and(|held| held - self.amount >= *limit))
        {
            return Err(busy(quota.limits.what));
        }
        self.book(&mut held, amount);
        Ok(())
    }

    /// Holds `amount` whatever the limits, for what cannot be refused any more.
    pub fn set(&mut self, amount: usize) {
        let quota = Arc::clone(&self.quota);
        let amount = if amount < quota.limits.least { 0 } else { amount };
        if amount != self.amount {
            self.book(&mut lock(&quota.held), amount);
        }
    }

    fn book(&mut self, held: &mut HashMap<Holder, usize>, amount: usize) {
        for (holder, _) in self.quota.limits(self.client, amount) {
            let total = held.remove(&holder).unwrap_or(0) - self.amount + amount;
            held.extend((total > 0).then_some((holder, total)));
        }
        self.amount = amount;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.set(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_cookie_escapes_only_the_limit_of_a_visitor() {
        let quota = Quota::new(Limits {
            what: "things",
            visitor: 10,
            address: 20,
            all: 30,
            local: 5,
            least: 2,
            modest: 3,
        });
        let take = |address, cookie, amount| quota.take(Client::numbered(address, cookie), amount).ok();
        let mut leases = vec![take(1, 1, 11).unwrap()];
        assert!(take(1, 1, 2).is_none() && take(1, 1, 1).is_some());
        leases.push(take(1, 2, 9).unwrap());
        assert!(take(1, 3, 3).is_none() && take(1, 3, 2).is_some());
        leases.push(take(2, 1, 10).unwrap());
        assert!(take(3, 1, 3).is_none());
        assert!(quota.take(Client::new(Address(None), None), 2).is_ok());
        leases[0].set(3);
        assert!(take(1, 1, 2).is_some());
        leases.clear();
        assert!(lock(&quota.held).is_empty());
    }
}

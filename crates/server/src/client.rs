//! Whom work and memory are charged to.
//!
//! Neither half of a [`Client`] would do alone. A class behind one router shares an address, and anyone
//! can drop a cookie or make one up. So each cookie has a share, within the share of its address, and
//! requests without one share one.

use std::net::IpAddr;

use crate::identity::{Hash, Visitor};

/// Where a request came from; `None` for this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub Option<IpAddr>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client {
    pub address: Address,
    /// The start of the hash of its secret.
    pub cookie: Option<[u8; 16]>,
}

impl Client {
    pub fn new(address: Address, visitor: Option<&Visitor>) -> Self {
        visitor.map_or(Self { address, cookie: None }, |visitor| Self::named(address, &visitor.hash))
    }

    /// A visitor, or anything else that has a share of its own at an address.
    pub fn named(address: Address, Hash(hash): &Hash) -> Self {
        Self { address, cookie: hash.as_bytes().first_chunk().copied() }
    }

    /// Whether it is the user of the server's own machine.
    pub fn is_local(self) -> bool {
        self.address.0.is_none()
    }

    #[cfg(test)]
    pub fn numbered(address: u8, cookie: u8) -> Self {
        Self { address: Address(Some([192, 0, 2, address].into())), cookie: Some([cookie; 16]) }
    }
}

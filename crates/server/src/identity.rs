//! Who is asking. There are no accounts: a browser is given a random secret in a cookie that scripts
//! cannot read, and a seat belongs to that secret. Only its hash is ever stored.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::reply::{Refusal, forbidden};

const COOKIE: &str = "partita";
const SECRET_BYTES: usize = 24;
/// Longer than the id of any game or room.
pub const MAX_ID: usize = 64;

/// The hash of a secret.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hash(pub String);

impl Hash {
    pub fn of(secret: &str) -> Self {
        Self(hex::encode(Sha256::digest(secret)))
    }
}

/// Unguessable text.
pub fn random_text(bytes: usize) -> String {
    let mut buffer = vec![0; bytes];
    getrandom::fill(&mut buffer).expect("the operating system gives random bytes");
    hex::encode(buffer)
}

#[derive(Clone)]
pub struct Visitor {
    secret: String,
    pub hash: Hash,
}

impl Visitor {
    fn with_secret(secret: String) -> Self {
        Self { hash: Hash::of(&secret), secret }
    }

    pub fn newcomer() -> Self {
        Self::with_secret(random_text(SECRET_BYTES))
    }

    pub(crate) fn from_cookie(headers: &HeaderMap) -> Option<Self> {
        let lists = headers.get_all(header::COOKIE).iter().filter_map(|list| list.to_str().ok());
        let cookies = lists.flat_map(|list| list.split(';')).filter_map(|pair| pair.split_once('='));
        let mut ours = cookies.filter(|(name, _)| name.trim() == COOKIE).map(|(_, value)| value.trim());
        let secret = ours.find(|value| hex::decode(value).is_ok_and(|bytes| bytes.len() == SECRET_BYTES))?;
        Some(Self::with_secret(secret.into()))
    }

    /// The `Set-Cookie` value. 400 days is the most that browsers keep, and each visit renews it.
    pub fn cookie(&self, secure: bool) -> String {
        let secure = if secure { "; Secure" } else { "" };
        format!(
            "{COOKIE}={}; HttpOnly; SameSite=Strict{secure}; Path=/; Max-Age={}",
            self.secret,
            400 * 86_400
        )
    }

    /// The token in this visitor's invitation to a game. It is derived, so that it can be shown to them
    /// again without being stored.
    pub fn invitation(&self, game: &str) -> String {
        Hash::of(&format!("invitation {game} {}", self.secret)).0[..32].into()
    }
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Self::from_cookie(&parts.headers)
            .ok_or_else(|| forbidden("seats need cookies; allow them and reload").into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_well_formed_cookie_of_ours_names_a_visitor() {
        let secret = "ab".repeat(SECRET_BYTES);
        let read = |list: String| {
            Visitor::from_cookie(&HeaderMap::from_iter([(header::COOKIE, list.parse().unwrap())]))
        };
        assert!(read(format!("other={secret}; partita; partita=ab")).is_none());
        let visitor = read(format!("a=b=c; partita=zz;  partita = {secret} ;")).unwrap();
        assert_eq!(
            visitor.cookie(true),
            format!("partita={secret}; HttpOnly; SameSite=Strict; Secure; Path=/; Max-Age=34560000")
        );
    }
}

//! The files that pages have sent, and the studies and answers made of them.
//!
//! All of it is only a cache, in memory. Every request names its files by their hashes, and a page
//! sends them again when it is told that they are gone.

use std::sync::Arc;

use partita_app::Request;
use partita_app::sites::{self, MapInquiry, MapSource};
use partita_core::{Budget, Result};
use partita_maps::study::{Answer, Metric};
use partita_maps::{Role, Source, Study};
use sha2::{Digest, Sha256};

use crate::cache::Cache;
use crate::client::Client;
use crate::identity::Hash;
use crate::lanes::{Lane, Share};
use crate::reply::not_found;

/// About how much larger a study is than its files.
pub const GROWTH: usize = 20;

pub struct Library {
    files: Cache<String, Source>,
    studies: Cache<String, Study>,
    /// An answer whose search was cut short is nobody's but its client's.
    answers: Cache<(String, Option<Client>), Answer>,
    /// Whether a study is kept even if it is too large for the cache.
    generous: bool,
}

/// A short key for a request, which may be long.
fn key(request: impl std::fmt::Debug) -> String {
    Hash::of(&format!("{request:?}")).0
}

impl Library {
    /// For the user of this machine, who may send large files.
    pub fn local() -> Self {
        Self {
            files: Cache::new(512 << 20),
            studies: Cache::new(1 << 30),
            answers: Cache::new(256 << 20),
            generous: true,
        }
    }

    /// For all other visitors together.
    pub fn remote() -> Self {
        Self {
            files: Cache::new(64 << 20),
            studies: Cache::new(192 << 20),
            answers: Cache::new(32 << 20),
            generous: false,
        }
    }

    /// Keeps a file, and returns its hash.
    pub fn keep(&self, source: Source) -> String {
        let id =
            hex::encode(Sha256::new_with_prefix(key(&source.name)).chain_update(&source.bytes).finalize());
        let bytes = source.bytes.len() + source.name.len();
        self.files.keep(id.clone(), source, bytes);
        id
    }

    pub async fn study(self: &Arc<Self>, share: &Share, map: &MapSource) -> Result<Arc<Study>> {
        if let Some(study) = self.studies.get(&key(map)) {
            return Ok(study);
        }
        let (library, map, asker) = (Arc::clone(self), map.clone(), share.clone());
        share.run(Lane::Analysis, move |budget| library.load(&map, &asker, budget)).await
    }

    fn load(&self, map: &MapSource, share: &Share, budget: &Budget) -> Result<Arc<Study>> {
        let find = |id| self.files.get(id).ok_or_else(|| not_found("file"));
        let bytes = map.files.values().map(|id| Ok(find(id)?.bytes.len())).sum::<Result<usize>>()?;
        let growth = if map.options.metric == Metric::Geodesic { 10 * GROWTH } else { GROWTH };
        let _memory = share.reserve(growth * bytes, budget)?;
        let file = |role: Role| map.files.get(&role).map(|id| find(id).map(Arc::unwrap_or_clone)).transpose();
        let study = sites::load(file, None, &map.options)?;
        let most = if self.generous { self.studies.largest() } else { usize::MAX };
        Ok(self.studies.keep(key(map), study, (growth * bytes + (64 << 10)).min(most)))
    }

    /// The answer to a question. A search that was cut short is made again.
    pub async fn answer(
        self: &Arc<Self>,
        share: &Share,
        inquiry: &MapInquiry,
    ) -> Result<(Arc<Study>, Arc<Answer>)> {
        let study = self.study(share, &inquiry.map).await?;
        if let Some(answer) = self.answers.get(&(key(inquiry), None)) {
            return Ok((study, answer));
        }
        let (library, inquiry, client) = (Arc::clone(self), inquiry.clone(), share.client);
        let search =
            move |budget: &_| library.search(&study, &inquiry, client, budget).map(|answer| (study, answer));
        share.run(Lane::Analysis, search).await
    }

    /// The answer that a client was last given, so that its map and its downloads agree with its report.
    pub async fn shown(
        self: &Arc<Self>,
        share: &Share,
        inquiry: &MapInquiry,
    ) -> Result<(Arc<Study>, Arc<Answer>)> {
        let key = key(inquiry);
        match self.answers.get(&(key.clone(), None)).or_else(|| self.answers.get(&(key, Some(share.client))))
        {
            Some(answer) => Ok((self.study(share, &inquiry.map).await?, answer)),
            None => self.answer(share, inquiry).await,
        }
    }

    fn search(
        &self,
        study: &Study,
        inquiry: &MapInquiry,
        client: Client,
        budget: &Budget,
    ) -> Result<Arc<Answer>> {
        let answer = inquiry.question.answer(study, budget)?;
        let owner = budget.is_interrupted().then_some(client);
        let bytes = (400 * study.outlets().len() + (1 << 20)).min(self.answers.largest());
        Ok(self.answers.keep((key(inquiry), owner), answer, bytes))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use serde_json::json;

    use super::*;
    use crate::lanes::Lanes;

    #[tokio::test]
    async fn a_search_that_was_cut_short_is_drawn_for_its_client_but_is_nobodys_answer() {
        let (library, lanes) = (Arc::new(Library::remote()), Lanes::new());
        let region = r#"{"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 5], [0, 5], [0, 0]]]}"#;
        let files = json!({
            "region": library.keep(Source::new("town.geojson", region)),
            "sites": library.keep(Source::new("shops.csv", "x,y\n1,1\n7,4\n")),
        });
        let inquiry = json!({ "map": { "files": files, "options": { "crs": "plane" } }, "question": { "best": { "wish": {} } } });
        let inquiry: MapInquiry = partita_core::json::read(&inquiry.to_string()).unwrap();
        let [first, second] = [1, 2].map(|cookie| lanes.share(Client::numbered(1, cookie)));
        let (study, no_time) = (
            library.load(&inquiry.map, &first, &Budget::new(0)).unwrap(),
            Budget::new(0).with_timeout(Duration::ZERO),
        );
        let partial = library.search(&study, &inquiry, first.client, &no_time).unwrap();
        assert!(Arc::ptr_eq(&partial, &library.shown(&first, &inquiry).await.unwrap().1));
        let whole = library.answer(&first, &inquiry).await.unwrap().1;
        assert!(!Arc::ptr_eq(&partial, &whole));
        for share in [first, second] {
            assert!(Arc::ptr_eq(&whole, &library.shown(&share, &inquiry).await.unwrap().1));
        }
    }
}

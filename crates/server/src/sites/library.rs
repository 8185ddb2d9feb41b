//! The files that pages have sent, and the studies and answers made of them.
//!
//! All of it is only a cache, in memory. Every request names its files by their hashes, and a page
//! sends them again when it is told that they are gone.

use std::sync::Arc;

use partita_app::Request;
use partita_app::sites::{self, MapInquiry, MapLayer, MapSource};
use partita_core::{Budget, Error, ErrorKind, Result, Status};
use partita_maps::study::{Answer, Metric, Options};
use partita_maps::{Role, Source, Study, Survey};
use sha2::{Digest, Sha256};

use super::memory;
use super::watch::Watch;
use crate::cache::Cache;
use crate::client::Client;
use crate::identity::Hash;
use crate::lanes::{Lane, Share, Time};
use crate::reply::not_found;

/// For another machine: the most that a file unpacks to, and the most pairs of a customer and a site.
const MAX_UNPACKED: usize = 32 << 20;
const MAX_PAIRS: usize = 8_000_000;

pub struct Library {
    files: Cache<String, Upload>,
    studies: Cache<String, Study>,
    /// An answer whose search was cut short is nobody's but its client's.
    answers: Cache<(String, Option<Client>), Answer>,
    /// Whether it has only the command line's limits, and keeps even what is too large for its cache.
    generous: bool,
}

struct Upload {
    source: Source,
    unpacked: usize,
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
            answers: Cache::new(128 << 20),
            generous: false,
        }
    }

    /// Keeps a file, and returns its hash.
    pub fn keep(&self, source: Source) -> Result<String> {
        let most = if self.generous { usize::MAX } else { MAX_UNPACKED };
        let unpacked = source.unpacked_size(most);
        if unpacked > most {
            let (name, most) = (&source.name, most >> 20);
            return Err(Error::unusable(
                ErrorKind::TooLarge,
                format!(
                    "{name} unpacks past this page's limit of {most} MB; `partita sites` takes larger files"
                ),
            ));
        }
        let id =
            hex::encode(Sha256::new_with_prefix(key(&source.name)).chain_update(&source.bytes).finalize());
        let bytes = source.bytes.len() + source.name.len();
        self.files.keep(id.clone(), Upload { source, unpacked }, bytes);
        Ok(id)
    }

    fn uploads(&self, layer: &MapLayer) -> Result<Vec<Arc<Upload>>> {
        layer.ids().map(|id| self.files.get(id).ok_or_else(|| not_found("file"))).collect()
    }

    fn unpacked(&self, layer: &MapLayer) -> Result<usize> {
        Ok(self.uploads(layer)?.iter().map(|upload| upload.unpacked).fold(0, usize::saturating_add))
    }

    fn open(&self, layer: &MapLayer) -> Result<Source> {
        layer.open(&self.uploads(layer)?.iter().map(|upload| &upload.source).collect::<Vec<_>>())
    }

    pub fn survey(&self, layer: &MapLayer, share: &Share, budget: &Budget) -> Result<Survey> {
        let _memory = share.reserve(memory::of_study(self.unpacked(layer)?, Metric::Euclidean), budget)?;
        Survey::of(&self.open(layer)?)
    }

    pub async fn study(self: &Arc<Self>, share: &Share, map: &MapSource) -> Result<Arc<Study>> {
        if let Some(study) = self.studies.get(&key(map)) {
            return Ok(study);
        }
        let (library, map, asker) = (Arc::clone(self), map.clone(), share.clone());
        share.run(Lane::Analysis, move |budget| library.load(&map, &asker, budget)).await
    }

    fn load(&self, map: &MapSource, share: &Share, budget: &Budget) -> Result<Arc<Study>> {
        if let Some(study) = self.studies.get(&key(map)) {
            return Ok(study);
        }
        budget.report(Status::Stage("Reading the files"));
        let unpacked = map
            .files
            .values()
            .try_fold(0, |sum: usize, layer| self.unpacked(layer).map(|bytes| sum.saturating_add(bytes)))?;
        let bytes = memory::of_study(unpacked, map.options.metric);
        let _memory = share.reserve(bytes, budget)?;
        let file = |role: Role| map.files.get(&role).map(|layer| self.open(layer)).transpose();
        let options = Options { most_pairs: (!self.generous).then_some(MAX_PAIRS), ..map.options.clone() };
        let study = sites::load(file, None, &options)?;
        Ok(self.keep_in(&self.studies, key(map), study, bytes))
    }

    fn keep_in<K: Eq + std::hash::Hash, V>(
        &self,
        cache: &Cache<K, V>,
        key: K,
        value: V,
        bytes: usize,
    ) -> Arc<V> {
        cache.keep(key, value, if self.generous { bytes.min(cache.largest()) } else { bytes })
    }

    /// The answer to a question. A search that was cut short is made again.
    pub async fn answer(
        self: &Arc<Self>,
        share: &Share,
        inquiry: &MapInquiry,
        watch: Option<Watch>,
    ) -> Result<(Arc<Study>, Arc<Answer>)> {
        if let Some(answer) = self.answers.get(&(key(inquiry), None)) {
            return Ok((self.study(share, &inquiry.map).await?, answer));
        }
        let time = if watch.is_some() { Time::Watched } else { Time::Capped };
        let (library, inquiry, asker) = (Arc::clone(self), inquiry.clone(), share.clone());
        let search = move |budget: &Budget| {
            let budget = watch.unwrap_or_default().over(budget);
            let study = library.load(&inquiry.map, &asker, &budget)?;
            library.search(&study, &inquiry, &asker, &budget).map(|answer| (study, answer))
        };
        share.turn(Lane::Analysis).await?.run(time, search).await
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
            None => self.answer(share, inquiry, None).await,
        }
    }

    fn search(
        &self,
        study: &Study,
        inquiry: &MapInquiry,
        share: &Share,
        budget: &Budget,
    ) -> Result<Arc<Answer>> {
        budget.report(Status::Stage("Waiting for memory"));
        let _memory = share.reserve(memory::of_search(study, &inquiry.question), budget)?;
        budget.report(Status::Stage("Measuring trips"));
        let answer = inquiry.question.answer(study, budget)?;
        let owner = budget.is_interrupted().then_some(share.client);
        let bytes = memory::of_answer(study, study.coverage(&answer)?);
        Ok(self.keep_in(&self.answers, (key(inquiry), owner), answer, bytes))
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
            "region": library.keep(Source::new("town.geojson", region)).unwrap(),
            "sites": library.keep(Source::new("shops.csv", "x,y\n1,1\n7,4\n")).unwrap(),
        });
        let inquiry = json!({ "map": { "files": files, "options": { "crs": "plane" } }, "question": { "best": { "wish": {} } } });
        let inquiry: MapInquiry = partita_core::json::read(&inquiry.to_string()).unwrap();
        let [first, second] = [1, 2].map(|cookie| lanes.share(Client::numbered(1, cookie)));
        let (study, no_time) = (
            library.load(&inquiry.map, &first, &Budget::new(0)).unwrap(),
            Budget::new(0).with_timeout(Duration::ZERO),
        );
        let partial = library.search(&study, &inquiry, &first, &no_time).unwrap();
        assert!(Arc::ptr_eq(&partial, &library.shown(&first, &inquiry).await.unwrap().1));
        let whole = library.answer(&first, &inquiry, None).await.unwrap().1;
        assert!(!Arc::ptr_eq(&partial, &whole));
        for share in [first, second] {
            assert!(Arc::ptr_eq(&whole, &library.shown(&share, &inquiry).await.unwrap().1));
        }
    }

    #[test]
    fn another_machine_has_fewer_pairs_and_a_search_is_charged_for_them() {
        let homes: String = (0..3000).map(|home| format!("{},{}\n", home % 60, home / 60)).collect();
        let share = Lanes::new().share(Client::numbered(1, 1));
        for (library, pairs) in [(Library::local(), 9_000_000), (Library::remote(), MAX_PAIRS)] {
            let files =
                json!({ "demand": library.keep(Source::new("homes.csv", format!("x,y\n{homes}"))).unwrap() });
            let question = json!({ "best": { "wish": { "objective": "median" } } });
            let inquiry =
                json!({ "map": { "files": files, "options": { "crs": "plane" } }, "question": question });
            let inquiry: MapInquiry = partita_core::json::read(&inquiry.to_string()).unwrap();
            let study = library.load(&inquiry.map, &share, &Budget::new(0)).unwrap();
            assert_eq!(memory::of_search(&study, &inquiry.question), 24 * pairs);
        }
    }
}

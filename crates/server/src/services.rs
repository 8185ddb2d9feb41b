//! What every request shares.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use partita_core::Result;

use crate::client::Client;
use crate::guard::Guard;
use crate::lanes::{Lanes, Share};
use crate::positions::Positions;
use crate::room::{Directory, Rooms};
use crate::settings::Settings;
use crate::store::Store;
use crate::table::Tables;

/// The extractor of a handler's shared state.
pub type Shared = axum::extract::State<Arc<Services>>;
pub type Routes = axum::Router<Arc<Services>>;

pub struct Services {
    pub settings: Settings,
    pub guard: Arc<Guard>,
    pub store: Arc<Store>,
    pub tables: Arc<Tables>,
    pub rooms: Rooms,
    pub positions: Arc<Positions>,
    pub lanes: Arc<Lanes>,
}

impl Services {
    pub fn open(settings: Settings) -> Result<Self> {
        let store = Arc::new(Store::open(&settings.data)?);
        let positions = Arc::new(Positions::new(Arc::clone(&store)));
        let (directory, lanes) = (Directory::default(), Lanes::new());
        let tables = Arc::new(Tables::new(Arc::clone(&store), Arc::clone(&positions), directory.reporter()));
        Ok(Self {
            guard: Arc::new(Guard::new(settings.clone())),
            rooms: Rooms::new(directory, Arc::clone(&store), Arc::clone(&tables), Arc::clone(&lanes)),
            tables,
            store,
            positions,
            lanes,
            settings,
        })
    }
}

impl FromRequestParts<Arc<Services>> for Share {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        services: &Arc<Services>,
    ) -> std::result::Result<Self, Infallible> {
        Ok(services.lanes.share(*parts.extensions.get::<Client>().expect("the guard names the client")))
    }
}

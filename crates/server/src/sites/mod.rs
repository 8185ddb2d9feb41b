//! The routes of the Sites page.

use crate::app::Routes;

pub fn routes() -> Routes {
    Routes::new()
}

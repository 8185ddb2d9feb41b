//! How large a question's table of costs can grow, for a front end that shares its memory.

use super::{Objective, Question, Study};

impl Study {
    /// The most pairs of a customer and a site that the search for an answer holds at once.
    pub fn pairs(&self, question: &Question) -> usize {
        let pairs = |goal, places: usize| {
            self.customers(goal).len().saturating_mul(self.outlets().len() + places).min(self.most_pairs)
        };
        let (terms, opens) = match question {
            // Gravity shares in straight lines need no table.
            Question::Catchments { huff: Some(_) } if !self.is_direct() || self.is_geodesic() => {
                return pairs(self.present().goal, 0);
            }
            Question::Catchments { .. } => return 0,
            Question::Best { wish } | Question::Defend { wish, .. } => {
                (self.terms(wish, Objective::Capture, true), true)
            }
            Question::Fewest { wish, .. } => (self.terms(wish, Objective::Cover, false), true),
            Question::Close { wish } => (self.terms(wish, Objective::Median, false), false),
        };
        // A question that is refused holds nothing, and a search in the plane has no table.
        let Some(terms) = terms.ok().filter(|terms| terms.is_discrete) else { return 0 };
        pairs(terms.goal, self.places().filter(|_| opens).map_or(0, |places| places.outlets.len()))
    }
}

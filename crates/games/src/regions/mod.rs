//! Regions: players place points and hyperplanes, and score the regions they hold.

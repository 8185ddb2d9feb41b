//! Map files in and out, and their projection to a plane.

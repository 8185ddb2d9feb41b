use super::Vector;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: Vector,
    pub radius: f64,
}

impl Disc {
    /// How far a point is inside. It is negative outside.
    #[inline]
    pub fn depth(&self, point: Vector) -> f64 {
        self.radius - point.distance(self.centre)
    }
}

//! Refining a triangle by longest-edge bisection.

use super::vector::Vector;

/// A triangle's corners, starting with the one opposite the longest side.
pub fn by_longest_side(corners: [Vector; 3]) -> [Vector; 3] {
    let opposite = |first: usize| corners[(first + 1) % 3].distance(corners[(first + 2) % 3]);
    let first = (1..3).fold(0, |best, other| if opposite(other) >= opposite(best) { other } else { best });
    [0, 1, 2].map(|step| corners[(first + step) % 3])
}

/// The halves of a triangle across its longest side. Repeating this never makes angles much sharper.
pub fn bisected(corners: [Vector; 3]) -> [[Vector; 3]; 2] {
    let [top, left, right] = by_longest_side(corners);
    let middle = left.lerp(right, 0.5);
    [[top, left, middle], [top, middle, right]]
}

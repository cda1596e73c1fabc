//! The offsets of the plain fans, which need not be taken apart.
//!
//! Those are one small strip of faces with no fold: a sharp corner of a closed surface, or a border
//! with one vertex normal. On a character they are most of the groups that the sums leave unsettled.

use glam::Vec3;

use super::edges::FOLD;
use super::fan::{Spoke, TRUSTED};
use crate::bake::ends::{Ends, SMALL};
use crate::support::vector::try_unit;

/// What `Fan` would find, if the fan is plain: the offset, and the corner whose leaving edge is open
/// if there is one. `fitted` is the offset that fits the faces.
pub(super) fn solve(
    spokes: &[Spoke],
    fitted: [f32; 4],
    normals: &[[f32; 3]],
) -> Option<([f32; 4], Option<u32>)> {
    if spokes.len() > SMALL || fitted == [0.0; 4] {
        return None;
    }
    let froms = Ends::new(spokes, |spoke| spoke.from);
    // A bit for the corner across each one's leaving edge, and for all that have one before them.
    let (mut nexts, mut followers, mut plain) = ([0; SMALL], 0, true);
    for (next, spoke) in nexts.iter_mut().zip(spokes) {
        *next = froms.at(spoke.to);
        let across = spokes.get(next.trailing_zeros() as usize).unwrap_or(spoke);
        let folds = Vec3::from(spoke.normal).dot(across.normal.into()) < FOLD;
        plain &= (spoke.angle > 0.0) & !folds & (*next & (next.wrapping_sub(1) | followers) == 0);
        followers |= *next;
    }
    let all = (1 << spokes.len()) - 1;
    let start = all & !followers;
    let (mut seen, mut last) = (start.max(1), start.max(1));
    for _ in 1..spokes.len() {
        last = nexts[last.trailing_zeros() as usize % SMALL];
        seen |= last;
    }
    if !plain || seen != all || start & start.wrapping_sub(1) != 0 {
        return None;
    }
    if start == 0 {
        return Some((fitted, None));
    }

    let normal = |spoke: &Spoke| normals[spoke.vertex as usize];
    let first = normal(&spokes[0]);
    let along = try_unit(first.into()).filter(|_| spokes.iter().all(|at| normal(at) == first))?;
    let trusted = spokes
        .iter()
        .all(|at| along.dot(at.normal.into()) >= TRUSTED);
    let offset = if trusted {
        along.extend(0.0).into()
    } else {
        fitted
    };
    Some((offset, Some(spokes[last.trailing_zeros() as usize].number)))
}

//! Finding the open edges that run along each other, in opposite directions.

use glam::Vec3;

use super::Edge;
use super::joints::Joints;
use super::junctions::Junction;
use crate::bake::piece::Piece;
use crate::error::Result;
use crate::support::boxes::{Bounds, Boxes};
use crate::support::scratch;

/// Edges meet within this share of the model's size, which rounding to 11 bits or more stays in.
const OF_MODEL: f32 = 1.0 / 1024.0;
/// They must also be within this share of their faces' heights, so real neighbours stay apart.
const OF_FACE: f32 = 1.0 / 16.0;

/// Joins the ends that meet, adds up how much of each edge is continued, and returns the ends that
/// lie inside another edge.
pub(super) fn find(
    edges: &mut [Edge],
    pieces: &mut [Piece],
    joints: &mut Joints,
) -> Result<Vec<Junction>> {
    let widest = super::size(pieces) * OF_MODEL;
    let reach = |edge: &Edge| widest.min(edge.height * OF_FACE);
    let bounds = |at: usize| Bounds::of(edges[at].ends).padded(0.5 * reach(&edges[at]));
    let boxes = Boxes::new(edges.len(), bounds)?;
    let mut junctions = Vec::new();
    let mut hosted = scratch::collect(edges.iter().map(|_| [false; 2]))?;
    let mut outcome = Ok(());
    boxes.pairs(|a, b| {
        // Most pairs only follow each other along one border.
        let step = |at: usize| edges[at].ends[1] - edges[at].ends[0];
        if step(a).dot(step(b)) > 0.0 {
            return;
        }
        let pair = if edges[a].length >= edges[b].length {
            [a, b]
        } else {
            [b, a]
        };
        let (long, short) = (&edges[pair[0]], &edges[pair[1]]);
        let reach = reach(long).min(reach(short));
        let Some(along) = overlap(long, short, reach) else {
            return;
        };
        // How far each end of the long edge is past the end of the short one that it would meet.
        let past = [along[1], long.length - along[0]];
        let piece = (long.piece == short.piece).then_some(long.piece as usize);
        let parted =
            |end: usize| past[end].abs() <= reach && long.joints[end] != short.joints[1 - end];
        if piece.is_some_and(|piece| !pieces[piece].joins_near) && (parted(0) || parted(1)) {
            return;
        }
        for (end, past) in past.into_iter().enumerate() {
            if past.abs() <= reach {
                let joined = joints.join(long.joints[end], short.joints[1 - end]);
                if let (true, Some(piece)) = (joined, piece) {
                    pieces[piece].offsets.report.groups -= 1;
                }
                continue;
            }
            let (edge, end, host) = if past > 0.0 {
                (pair[1], 1 - end, pair[0])
            } else {
                (pair[0], end, pair[1])
            };
            if !std::mem::replace(&mut hosted[edge][end], true) && outcome.is_ok() {
                outcome = scratch::push(&mut junctions, Junction { edge, end, host });
            }
        }
        let shared = along[0].min(long.length) - along[1].max(0.0);
        pair.into_iter()
            .for_each(|at| edges[at].continued += shared);
    });
    outcome.map(|()| junctions)
}

/// How far along the long edge the ends of the short one are, if it runs back along it and stays
/// within `reach` where they overlap.
fn overlap(long: &Edge, short: &Edge, reach: f32) -> Option<[f32; 2]> {
    let direction = long.direction();
    let ends = short.ends.map(|end| end - long.ends[0]);
    let along = ends.map(|end| end.dot(direction));
    let shared = [along[0].min(long.length), along[1].max(0.0)];
    let close = |at: f32| {
        let on_short = ends[0] + (ends[1] - ends[0]) * ((along[0] - at) / (along[0] - along[1]));
        Vec3::length_squared((on_short - direction * at) / reach) <= 1.0
    };
    (shared[0] - shared[1] > 2.0 * reach && shared.into_iter().all(close)).then_some(along)
}

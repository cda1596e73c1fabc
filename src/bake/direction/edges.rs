//! Which faces around a group continue one another.

use glam::Vec3;

use crate::bake::ends::{Ends, SMALL};
use crate::error::Result;
use crate::support::scratch;
use crate::support::vector::{extent, try_unit};

/// Two faces whose normals have a dot product below this lie back to back, within 18 degrees.
pub(super) const FOLD: f32 = -0.95;
/// An edge with more faces than this pairs them in order, which keeps the time linear.
const CROWDED: usize = 16;

/// A face's corner at the group.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Three to a triangle.
    pub number: u32,
    pub vertex: u32,
    /// The face's normal, zero if it has no area.
    pub normal: Vec3,
    pub angle: f32,
    /// The groups that the face's leaving edge goes to, and that its arriving edge comes from.
    /// `None` for a face with a corner that is not finite.
    pub neighbours: Option<[u32; 2]>,
    /// The leaving edge.
    pub edge: Vec3,
    /// The corner across the leaving edge.
    pub next: Option<u32>,
    /// Whether there is a corner across the arriving edge.
    pub has_previous: bool,
    /// Whether its face lies back to back with the next.
    pub folds: bool,
    /// Whether its leaving edge has a face that is not the next, nor a copy of its own.
    pub touches: bool,
}

impl Corner {
    /// The unit direction of the leaving edge.
    pub fn leaving(&self) -> Vec3 {
        try_unit(self.edge / extent(self.edge)).unwrap_or_default()
    }

    /// Whether its leaving edge is an open border.
    pub fn is_open(&self) -> bool {
        self.next.is_none() && !self.touches && self.angle > 0.0 && self.neighbours.is_some()
    }

    fn folds_onto(&self, next: &Self) -> bool {
        self.normal.dot(next.normal) < FOLD
    }

    /// How far the surface turns across the leaving edge, positive where it is convex. It grows
    /// with the angle, from -2 to 2.
    fn turn(&self, next: &Self) -> f32 {
        let convex = self.normal.cross(next.normal).dot(self.leaving()) > 0.0;
        (1.0 - self.normal.dot(next.normal)) * if convex { 1.0 } else { -1.0 }
    }
}

/// One side of an edge. From the top: the group at its far end, two flags, and its corner. Sorted,
/// those of an edge are together, and faces without area come last.
pub(super) type HalfEdge = u64;
/// The edge arrives from its far end.
const ARRIVES: HalfEdge = 1 << 31;
/// Its face has no area.
const SLIVER: HalfEdge = 1 << 30;

fn corner_of(half: &HalfEdge) -> u32 {
    (half % SLIVER) as u32
}

/// Links the corners across the edges that they share, oppositely wound.
pub(super) fn link(corners: &mut [Corner], edges: &mut Vec<HalfEdge>) -> Result<()> {
    if link_simply(corners) {
        return Ok(());
    }
    edges.clear();
    scratch::reserve(edges, 2 * corners.len())?;
    for (number, corner) in (0..).zip(corners.iter()) {
        if let Some([to, from]) = corner.neighbours {
            let low = number | if corner.angle == 0.0 { SLIVER } else { 0 };
            edges.extend([
                u64::from(to) << 32 | low,
                u64::from(from) << 32 | ARRIVES | low,
            ]);
        }
    }
    edges.sort_unstable();
    for edge in edges.chunk_by(|a, b| a >> 32 == b >> 32) {
        let (mut leaving, mut arriving) =
            edge.split_at(edge.partition_point(|half| half & ARRIVES == 0));
        let normal = |half: &HalfEdge| corners[corner_of(half) as usize].normal;
        let apart =
            |half: &HalfEdge| half & SLIVER == 0 && normal(half).dot(normal(&edge[0])) < -FOLD;
        if !arriving.is_empty() || leaving.iter().any(apart) {
            for half in leaving {
                corners[corner_of(half) as usize].touches = true;
            }
        }
        // A face without area can bridge a T-junction, but must not come between two real ones.
        let real = [leaving, arriving]
            .map(|side| &side[..side.partition_point(|half| half & SLIVER == 0)]);
        if !real[0].is_empty() && !real[1].is_empty() {
            [leaving, arriving] = real;
        }
        if (3..=CROWDED).contains(&(leaving.len() + arriving.len())) {
            pair_by_shape(corners, leaving, arriving);
        } else {
            for (a, b) in leaving.iter().zip(arriving) {
                pair(corners, corner_of(a), corner_of(b));
            }
        }
    }
    Ok(())
}

/// Links a small fan without sorting, unless two of its faces run the same way along an edge.
fn link_simply(corners: &mut [Corner]) -> bool {
    if corners.len() > SMALL || corners.iter().any(|corner| corner.neighbours.is_none()) {
        return false;
    }
    let ends = |corner: &Corner| corner.neighbours.unwrap_or_default();
    let tos = Ends::new(corners, |corner| ends(corner)[0]);
    let froms = Ends::new(corners, |corner| ends(corner)[1]);
    let alone = |(i, [to, from]): (usize, [u32; 2])| tos.at(to) | froms.at(from) == 1 << i;
    if !corners.iter().map(ends).enumerate().all(alone) {
        return false;
    }
    for leaving in 0..corners.len() as u32 {
        let arriving = froms.at(ends(&corners[leaving as usize])[0]);
        if arriving != 0 {
            pair(corners, leaving, arriving.trailing_zeros());
        }
    }
    true
}

fn pair(corners: &mut [Corner], leaving: u32, arriving: u32) {
    let folds = corners[leaving as usize].folds_onto(&corners[arriving as usize]);
    corners[leaving as usize].folds = folds;
    corners[leaving as usize].next = Some(arriving);
    corners[arriving as usize].has_previous = true;
}

/// Pairs the faces on an edge that more than two share, best pair first.
///
/// Where they balance, they are solids that touch, and each face goes with the one that encloses
/// the narrowest wedge behind it. Where they do not, a sheet is attached to a surface, and the
/// flattest pair is the surface. Faces that lie back to back come last, so that the two sides of
/// a card stay apart up to its rim. The edge's other end ranks the pairs in the same way.
fn pair_by_shape(corners: &mut [Corner], leaving: &[HalfEdge], arriving: &[HalfEdge]) {
    for _ in 0..leaving.len().min(arriving.len()) {
        let pairs = leaving
            .iter()
            .flat_map(|a| arriving.iter().map(|b| (corner_of(a), corner_of(b))));
        let ranked = pairs.filter_map(|(a, b)| {
            let (from, to) = (&corners[a as usize], &corners[b as usize]);
            let cost = if from.folds_onto(to) {
                2.0
            } else if leaving.len() == arriving.len() {
                -from.turn(to)
            } else {
                from.turn(to).abs()
            };
            // Corners are in the order of their faces, which breaks ties alike at both ends.
            (from.next.is_none() && !to.has_previous).then_some((
                cost + 0.0,
                (a.min(b), a.max(b)),
                a,
                b,
            ))
        });
        if let Some((_, _, a, b)) = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
            pair(corners, a, b);
        }
    }
}

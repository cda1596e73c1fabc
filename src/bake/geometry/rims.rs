//! Rims: a line for open borders.
//!
//! A hull is seen by its back faces, and a single sheet has none at its border. So each border
//! vertex is copied three times, and strips join the rows. In the hull they curl around the border
//! like a rolled hem: out along the sheet, over its edge, and back in behind it.

use glam::Vec3;

use super::Additions;
use crate::bake::borders::Edge;
use crate::bake::direction::mitre;
use crate::bake::input::triangles::Triangle;
use crate::bake::piece::Piece;
use crate::error::Result;
use crate::support::scratch;
use crate::support::sort;

/// The offset of each added row: its share of the sheet's normal, and of the way out of the sheet.
const ROWS: [[f32; 2]; 3] = [[0.85, 0.85], [-0.85, 0.85], [0.0, -0.5]];
/// Where more ends than this meet, none is mitred with another, which keeps the time linear.
const CROWDED: usize = 16;

/// The vertices at the two ends of a border edge, in the mesh's winding, and those of its rows.
pub(in crate::bake) type Rim = [[u32; 2]; 4];
/// For each edge, the one that goes on from each of its ends.
pub(super) type Neighbours = Vec<[Option<u32>; 2]>;

/// Chains edges into borders. Where several meet, those of one sheet go together.
pub(super) fn link<'a>(edges: impl Iterator<Item = &'a Edge>) -> Result<Neighbours> {
    let edges = scratch::collect(edges)?;
    let mut neighbours = scratch::collect(edges.iter().map(|_| [None; 2]))?;
    let both =
        |(at, edge): (u32, &&Edge)| [0u8, 1].map(|end| (edge.joints[usize::from(end)], end, at));
    let mut ends = scratch::collect((0..).zip(&edges).flat_map(both))?;
    sort::by_number(&mut ends, |&(joint, end, _)| 2 * joint + u32::from(end))?;
    let joints = ends.chunk_by(|a, b| a.0 == b.0);
    for joint in joints.filter(|joint| joint.len() <= CROWDED) {
        let (leaving, arriving) = joint.split_at(joint.partition_point(|end| end.1 == 0));
        for &(_, _, before) in arriving {
            let fit = |after: &u32| {
                let [before, after] = [before, *after].map(|at| edges[at as usize]);
                let shared = (before.piece, before.vertices[1]) == (after.piece, after.vertices[0]);
                before.normal.dot(after.normal) + if shared { 2.0 } else { 0.0 }
            };
            let free = leaving.iter().map(|end| end.2);
            let free = free.filter(|&after| neighbours[after as usize][0].is_none());
            if let Some(after) = free.rev().max_by(|a, b| fit(a).total_cmp(&fit(b))) {
                neighbours[before as usize][1] = Some(after);
                neighbours[after as usize][0] = Some(before);
            }
        }
    }
    Ok(neighbours)
}

/// The offsets of the rows, in the mesh's space, where `edge` meets its `neighbour` or just ends.
fn rows(edge: &Edge, neighbour: Option<&Edge>, piece: &Piece) -> [Vec3; 3] {
    let other = neighbour.unwrap_or(edge);
    let normal = mitre(edge.normal, other.normal);
    let outward = mitre(edge.outward(), other.outward());
    ROWS.map(|[up, out]| piece.placement.to_mesh(normal * up + outward * out))
}

/// Gives a rim to each of the `borders`, given with their submeshes, that is not `overlaid`.
pub(super) fn add(
    borders: &[(Edge, u32)],
    neighbours: &Neighbours,
    overlaid: &[bool],
    pieces: &[Piece],
    additions: &mut [Additions],
) -> Result<()> {
    // The first of the three copies at each end of each edge.
    let mut copies = scratch::collect(borders.iter().map(|_| [0u32; 2]))?;
    for (at, (edge, submesh)) in borders.iter().enumerate().filter(|(at, _)| !overlaid[*at]) {
        let piece = &pieces[edge.piece as usize];
        let added = &mut additions[edge.piece as usize];
        scratch::reserve(&mut added.vertices, 6)?;
        for (end, vertex) in edge.vertices.into_iter().enumerate() {
            let neighbour = neighbours[at][end].map(|neighbour| neighbour as usize);
            let shared = neighbour.filter(|&neighbour| {
                let other = &borders[neighbour].0;
                neighbour < at && (other.piece, other.vertices[1 - end]) == (edge.piece, vertex)
            });
            copies[at][end] = shared.map_or_else(
                || {
                    let first = piece.positions.len() + added.vertices.len();
                    let rows = rows(edge, neighbour.map(|at| &borders[at].0), piece);
                    added.vertices.extend(rows.map(|offset| (vertex, offset)));
                    first as u32
                },
                |neighbour| copies[neighbour][1 - end],
            );
        }
        let row = |row: u32| copies[at].map(|first| first + row);
        let rim = [edge.vertices, row(0), row(1), row(2)].map(|ends| as_wound(ends, piece));
        for strip in rim.windows(2) {
            let ([a, b], [c, d]) = (strip[0], strip[1]);
            scratch::push(&mut added.rims, (*submesh, [b, a, c, d]))?;
        }
    }
    Ok(())
}

/// Finds the rims among the `triangles` that a bake added. They come before the stitches.
pub(super) fn read(triangles: &[Triangle], rims: &mut Vec<Rim>) -> Result<()> {
    for strips in triangles.as_chunks::<6>().0 {
        let [[b, a, c], [.., d], [.., e], [.., f], [.., g], [.., h]] = *strips;
        let expected = [
            [b, a, c],
            [b, c, d],
            [d, c, e],
            [d, e, f],
            [f, e, g],
            [f, g, h],
        ];
        if *strips == expected {
            scratch::push(rims, [[a, b], [c, d], [e, f], [g, h]])?;
        }
    }
    Ok(())
}

/// Finds the offsets of a mesh's earlier rims from its open `edges`.
pub(super) fn reopen(piece: &mut Piece, edges: &[Edge]) -> Result<()> {
    let rims = &piece.earlier.rims;
    // Submeshes that repeat each other have the same edge several times, and a rim for each.
    let mut taken = scratch::collect(rims.iter().map(|_| 0))?;
    let rimmed = scratch::collect(edges.iter().filter_map(|edge| {
        let ends = as_wound(edge.vertices, piece);
        let first = rims.partition_point(|rim| rim[0] < ends);
        let rim = rims
            .get(first + taken.get(first)?)
            .filter(|rim| rim[0] == ends)?;
        taken[first] += 1;
        Some((edge, rim))
    }))?;
    let neighbours = link(rimmed.iter().map(|(edge, _)| *edge))?;
    let mut splits = Vec::new();
    scratch::reserve(&mut splits, 6 * rimmed.len())?;
    for (at, (edge, rim)) in rimmed.iter().enumerate() {
        for (end, neighbour) in neighbours[at].into_iter().enumerate() {
            let rows = rows(edge, neighbour.map(|at| rimmed[at as usize].0), piece);
            let copies = rim[1..].iter().map(|&row| as_wound(row, piece)[end]);
            splits.extend(copies.zip(rows));
        }
    }
    piece.offsets.directions.split(splits.into_iter())
}

/// Between the order of an edge's ends in the model and that in its mesh.
fn as_wound([from, to]: [u32; 2], piece: &Piece) -> [u32; 2] {
    if piece.placement.is_mirrored() {
        [to, from]
    } else {
        [from, to]
    }
}

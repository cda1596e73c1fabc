//! Keeping a vertex that lies inside another face's edge on that edge, as the hull moves out.

use super::Edge;
use crate::bake::direction::mitre;
use crate::bake::piece::Piece;
use crate::error::Result;
use crate::support::sort;

/// The host's own ends may lie inside further edges, in rings too. The offsets are then found
/// again until they change by less than this, or so many times.
const SETTLED: f32 = 1e-3;
const ROUNDS: usize = 32;

/// An end of an open edge that lies inside another, its host.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub edge: usize,
    pub end: usize,
    pub host: usize,
}

pub(super) fn follow(
    mut junctions: Vec<Junction>,
    edges: &[Edge],
    pieces: &mut [Piece],
) -> Result<()> {
    // One host for each offset, the longest. Those also go first, since they carry the others.
    let place = |junction: &Junction| {
        let edge = &edges[junction.edge];
        let directions = &pieces[edge.piece as usize].offsets.directions;
        let vertex = edge.vertices[junction.end] as usize;
        (edge.piece, directions.of_vertex[vertex])
    };
    let rank = |at: &Junction| (!edges[at.host].length.to_bits(), at.host, at.edge, at.end);
    sort::by_key(&mut junctions, |junction| (place(junction), rank(junction)))?;
    junctions.dedup_by_key(|junction| place(junction));
    sort::by_key(&mut junctions, rank)?;

    // Junctions that carry each other settle slowly, so they start near to where they will end.
    for junction in &junctions {
        let (edge, host) = (&edges[junction.edge], &edges[junction.host]);
        let piece = &mut pieces[edge.piece as usize];
        let offset = piece.placement.to_mesh(mitre(edge.normal, host.normal));
        piece
            .offsets
            .directions
            .set(edge.vertices[junction.end], offset);
    }
    for _ in 0..ROUNDS {
        let mut change = 0f32;
        for junction in &junctions {
            let (edge, host) = (&edges[junction.edge], &edges[junction.host]);
            let along =
                (edge.ends[junction.end] - host.ends[0]).dot(host.direction()) / host.length;
            let of_host = &pieces[host.piece as usize];
            let [from, to] = (host.vertices).map(|end| {
                of_host
                    .placement
                    .to_model(of_host.offsets.directions.get(end))
            });
            let piece = &mut pieces[edge.piece as usize];
            let (directions, vertex) = (&mut piece.offsets.directions, edge.vertices[junction.end]);
            let before = directions.get(vertex);
            directions.set(vertex, piece.placement.to_mesh(from + (to - from) * along));
            change = change.max(before.distance(directions.get(vertex)));
        }
        if change < SETTLED {
            break;
        }
    }
    Ok(())
}

//! How good a hull is: whether its seams are closed.

use std::collections::HashMap;

use glam::Vec3;

use crate::TestMesh;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quality {
    /// See [`seams`].
    pub seams: usize,
    /// Seams whose two offsets differ by over 5% of the width.
    pub torn_seams: usize,
}

/// Measures the hull that `offsets`, one a vertex, make of `mesh` at a width of 1.
pub fn measure(mesh: &TestMesh, offsets: &[Vec3]) -> Quality {
    let seams = seams(mesh);
    Quality {
        seams: seams.len(),
        torn_seams: seams.iter().filter(|&&seam| is_torn(seam, offsets)).count(),
    }
}

pub fn is_torn([a, b]: [usize; 2], offsets: &[Vec3]) -> bool {
    let gap = offsets[a].distance(offsets[b]);
    gap > 0.05 || gap.is_nan()
}

/// The pairs of split vertices at the ends of edges that exactly two triangles share.
///
/// Edges are matched by equal positions, never by the library's weld. To judge a mesh with noise
/// in its positions, measure its offsets against the mesh as it was before the noise.
pub fn seams(mesh: &TestMesh) -> Vec<[usize; 2]> {
    split_ends(mesh, edge_pairs(mesh))
}

/// The [`seams`] whose two faces agree on which side is the front. A flipped face is a surface of
/// its own, and moves toward its own front.
pub fn seams_within_surfaces(mesh: &TestMesh) -> Vec<[usize; 2]> {
    split_ends(mesh, shared_edges(mesh))
}

/// Those edges of exactly two triangles that the two run along in opposite directions, each as the
/// first triangle's vertices and the second's.
pub fn shared_edges(mesh: &TestMesh) -> Vec<[[usize; 2]; 2]> {
    let mut pairs = edge_pairs(mesh);
    pairs.retain(|[first, second]| mesh.place(first[0]) == mesh.place(second[1]));
    pairs
}

fn split_ends(mesh: &TestMesh, pairs: Vec<[[usize; 2]; 2]>) -> Vec<[usize; 2]> {
    let ends = |mut sides: [[usize; 2]; 2]| {
        sides
            .iter_mut()
            .for_each(|side| side.sort_by_key(|&vertex| mesh.place(vertex)));
        [0, 1].map(|end| [sides[0][end], sides[1][end]])
    };
    let mut seams: Vec<[usize; 2]> = pairs
        .into_iter()
        .flat_map(ends)
        .filter(|[a, b]| a != b)
        .collect();
    seams.sort_unstable();
    seams
}

fn edge_pairs(mesh: &TestMesh) -> Vec<[[usize; 2]; 2]> {
    let mut edges: HashMap<_, Vec<[usize; 2]>> = HashMap::new();
    for ([a, b, c], _) in faces(mesh) {
        for ends in [[a, b], [b, c], [c, a]] {
            let mut places = ends.map(|vertex| mesh.place(vertex));
            places.sort_unstable();
            edges.entry(places).or_default().push(ends);
        }
    }
    edges
        .into_values()
        .filter_map(|sides| sides.try_into().ok())
        .collect()
}

/// The triangles that have an area, with their unit normals.
pub fn faces(mesh: &TestMesh) -> impl Iterator<Item = ([usize; 3], Vec3)> + '_ {
    mesh.triangles().into_iter().filter_map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| mesh.position(vertex).as_dvec3());
        Some((triangle, (b - a).cross(c - a).try_normalize()?.as_vec3()))
    })
}

//! What the mesh's present shape allows of an offset: which vertices must share one, and the
//! directions and lengths that their faces and normals leave open.

use glam::Vec3;

use crate::bake::face::Face;
use crate::bake::frame::{self, Frame};
use crate::bake::input::mesh::Mesh;
use crate::bake::input::triangles::{self, Triangle};
use crate::bake::options::{Report, Weld};
use crate::bake::weld::{self, Groups, NOWHERE};
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch::{self, Buffer, Packed};
use crate::support::sets::{root, unite};
use crate::support::vector::try_unit;

/// Two faces whose normals have a cosine below this are the sides of a card.
const FOLDED: f32 = -0.9;

pub(super) struct Shape<'a> {
    pub positions: Packed<'a, [f32; 3]>,
    normals: Packed<'a, [f32; 3]>,
    tangents: Option<Packed<'a, [f32; 4]>>,
    /// Only those with area, which leaves out rims and stitches.
    pub faces: Vec<(Triangle, Vec3)>,
    /// For each vertex, the first of those that seams join it to.
    pub leaders: Vec<u32>,
    /// At the leaders.
    pub spots: Vec<Spot>,
    /// The edges that have no face across them, more than one, or the other side of a card.
    pub borders: Vec<[u32; 2]>,
    /// Pairs of leaders at one position, where separate surfaces touch.
    pub contacts: Vec<[u32; 2]>,
}

/// A place on one surface, where every bake gives all the vertices the same offset.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// 0 if no face with area is here.
    pub vertices: u32,
    /// Whether it is on a border, where another mesh or surface may have had a say.
    pub open: bool,
    /// The mean of the face normals, and that of the vertex normals. Zero where they cancel.
    axes: [Vec3; 2],
    /// The cosine of the widest angle between one of those normals and its mean.
    spread: f32,
}

impl<'a> Shape<'a> {
    pub fn new(mesh: &Mesh<'a>, threads: Threads) -> Result<Self> {
        let report = &mut Report::default();
        let positions = mesh.positions.packed(threads)?;
        let triangles = triangles::read(mesh, threads)?;
        let normals = frame::normals(mesh.normals, true, &positions, &triangles, threads, report)?;
        // Every bake joined equal positions, whatever its weld. Other seams count as borders.
        let groups = weld::weld(&positions, Weld::Exact, threads, report)?;
        let faces = triangles
            .iter()
            .map(|&triangle| (triangle, Face::of(triangle, &positions).normal.into()));
        let mut shape = Self {
            faces: scratch::collect(faces.filter(|face| face.1 != Vec3::ZERO))?,
            tangents: mesh.tangents.map(|view| view.packed(threads)).transpose()?,
            leaders: scratch::collect(0..positions.len() as u32)?,
            spots: Vec::new(),
            borders: Vec::new(),
            contacts: Vec::new(),
            positions,
            normals,
        };
        if triangles.is_empty() {
            for [first, vertex] in pairs(&groups, 0..shape.leaders.len())? {
                shape.leaders[vertex as usize] = first;
            }
        } else {
            shape.join_seams(&groups)?;
        }
        for vertex in 0..shape.leaders.len() {
            shape.leaders[vertex] = root(&mut shape.leaders, vertex as u32);
        }
        shape.spots = shape.measure(triangles.is_empty())?;
        let used = (0..shape.spots.len()).filter(|&leader| shape.spots[leader].vertices > 0);
        shape.contacts = pairs(&groups, used)?;
        Ok(shape)
    }

    pub fn normal(&self, vertex: usize) -> Vec3 {
        try_unit(self.normals[vertex].into()).unwrap_or(Vec3::Z)
    }

    /// A tangent-space vector in object space. Where the tangent is lost, any frame serves.
    pub fn to_object_space(&self, vertex: usize, v: Vec3) -> Vec3 {
        let normal = self.normal(vertex);
        let frame = |tangent| Frame::new(normal, tangent);
        let own = self.tangents.as_ref().map(|all| frame(all[vertex]));
        own.filter(|own| own.has_tangent)
            .unwrap_or_else(|| frame(normal.any_orthonormal_vector().extend(1.0).into()))
            .to_object_space(v)
    }

    /// Sorts the corners by the lower group of the edge that leaves them, and pairs the edges.
    fn join_seams(&mut self, groups: &Groups) -> Result<()> {
        let faces = &self.faces;
        let edge = |corner: u32| {
            let (triangle, at) = (faces[corner as usize / 3].0, corner as usize % 3);
            [triangle[at], triangle[(at + 1) % 3]]
        };
        let ends = |corner: u32| edge(corner).map(|vertex| groups.of_vertex[vertex as usize]);
        let corners = 0..3 * faces.len() as u32;
        let mut cursors = Buffer::filled(groups.bound + 1, 0u32)?;
        for [a, b] in corners.clone().map(ends) {
            cursors[a.min(b) as usize + 1] += 1;
        }
        (1..cursors.len()).for_each(|group| cursors[group] += cursors[group - 1]);
        let mut sorted = Buffer::<u64>::stale(corners.len())?;
        for (corner, [a, b]) in corners.clone().zip(corners.map(ends)) {
            let cursor = &mut cursors[a.min(b) as usize];
            sorted[*cursor as usize] = u64::from(a.max(b)) << 32 | u64::from(corner);
            *cursor += 1;
        }

        let mut start = 0;
        for &end in cursors.iter() {
            let from_group = &mut sorted[start..end as usize];
            start = end as usize;
            from_group.sort_unstable();
            for along in from_group.chunk_by(|a, b| a >> 32 == b >> 32) {
                let normal = |corner: u32| faces[corner as usize / 3].1;
                let (a, b) = (along[0] as u32, along[along.len() - 1] as u32);
                if along.len() == 2 && ends(a) != ends(b) && normal(a).dot(normal(b)) > FOLDED {
                    unite(&mut self.leaders, edge(a)[0], edge(b)[1]);
                    unite(&mut self.leaders, edge(a)[1], edge(b)[0]);
                } else {
                    for &key in along {
                        scratch::push(&mut self.borders, edge(key as u32))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Without faces, every vertex counts and its normal stands in for them.
    fn measure(&self, faceless: bool) -> Result<Vec<Spot>> {
        let count = self.leaders.len();
        let unused = Spot {
            vertices: 0,
            open: false,
            axes: [Vec3::ZERO; 2],
            spread: 1.0,
        };
        let mut spots = scratch::collect(std::iter::repeat_n(unused, count))?;
        let corners = || {
            let in_faces = self.faces.iter();
            let in_faces =
                in_faces.flat_map(|&(triangle, face)| triangle.map(|at| (at as usize, face)));
            let loose = (0..if faceless { count } else { 0 }).map(|at| (at, self.normal(at)));
            let all = in_faces.chain(loose);
            all.map(|(at, face)| (at, self.leaders[at] as usize, [face, self.normal(at)]))
        };
        let mut seen = Buffer::filled(count, 0u8)?;
        for (vertex, leader, normals) in corners() {
            let spot = &mut spots[leader];
            spot.vertices += u32::from(std::mem::replace(&mut seen[vertex], 1) == 0);
            spot.axes = [0, 1].map(|kind| spot.axes[kind] + normals[kind]);
        }
        for spot in &mut spots {
            spot.axes = spot.axes.map(|sum| try_unit(sum).unwrap_or_default());
        }
        for (_, leader, [face, normal]) in corners() {
            let spot = &mut spots[leader];
            let widest = face.dot(spot.axes[0]).min(normal.dot(spot.axes[1]));
            spot.spread = spot.spread.min(widest);
        }
        for &vertex in self.borders.as_flattened() {
            spots[self.leaders[vertex as usize] as usize].open = true;
        }
        Ok(spots)
    }
}

impl Spot {
    pub fn facing(&self) -> Vec3 {
        self.axes[0]
    }

    /// With half the spread. Bakes seldom use the outer half.
    pub fn narrowed(mut self) -> Self {
        if self.spread > 0.0 {
            self.spread = (0.5 + 0.5 * self.spread).sqrt();
        }
        self
    }

    /// Whether `offset` lies among the normals here, or between those of the faces and those of
    /// the vertices. `slack` is the sine of the angle by which it may miss.
    pub fn allows_direction(&self, offset: Vec3, slack: f32) -> bool {
        let ([faces, normals], direction) = (self.axes, offset.normalize_or_zero());
        let between = try_unit(faces.cross(normals)).filter(|&pole| {
            faces.cross(direction).dot(pole) > 0.0 && direction.cross(normals).dot(pole) > 0.0
        });
        let nearest = match between {
            Some(pole) => cosine(direction.dot(pole)),
            None => direction.dot(faces).max(direction.dot(normals)),
        };
        self.spread <= 0.0 || nearest >= self.widened(slack)
    }

    /// Whether an offset can be this long here: no longer than the mitre of the sharpest angle.
    pub fn allows_length(&self, length: f32, slack: f32) -> bool {
        let (widest, error) = (self.widened(slack), 2.0 * super::channel::ROUNDING);
        let is_spike = widest < 0.3;
        is_spike || length >= 0.9 && length * widest <= 1.0 + error
    }

    fn widened(&self, slack: f32) -> f32 {
        self.spread * cosine(slack) - cosine(self.spread) * slack
    }
}

/// Pairs each of `vertices` with the first of them at its position, if that is another.
fn pairs(groups: &Groups, vertices: impl Iterator<Item = usize>) -> Result<Vec<[u32; 2]>> {
    let mut firsts = Buffer::filled(groups.bound, u32::MAX)?;
    scratch::collect(vertices.filter_map(|vertex| {
        let (group, vertex) = (groups.of_vertex[vertex], vertex as u32);
        let first = &mut firsts[group as usize];
        *first = vertex.min(*first);
        (group != NOWHERE && *first != vertex).then_some([*first, vertex])
    }))
}

/// The cosine of the acute angle with this sine, or the other way round.
fn cosine(sine: f32) -> f32 {
    (1.0 - sine * sine).max(0.0).sqrt()
}

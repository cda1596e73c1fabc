//! An owned mesh, and the edits that turn a plain shape into a hard case.

use glam::{Mat3, Vec3, Vec4};
use inkhull::{BakedPart, Mesh, Submesh, Topology, View};

use crate::Random;

/// A mesh in packed arrays. An attribute that the mesh lacks is empty.
#[derive(Clone, Debug, Default)]
pub struct TestMesh {
    pub name: String,
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    pub uvs: Vec<[f32; 2]>,
    pub indices: Vec<u32>,
    pub submeshes: Vec<Submesh>,
}

impl TestMesh {
    pub fn named(name: &str) -> Self {
        Self::default().renamed(name)
    }

    /// The mesh as the library takes it.
    pub fn view(&self) -> Mesh<'_> {
        fn present<const N: usize>(values: &[[f32; N]]) -> Option<View<'_>> {
            (!values.is_empty()).then(|| values.into())
        }
        let mut mesh = Mesh::new(&self.positions[..]);
        mesh.normals = present(&self.normals);
        mesh.tangents = present(&self.tangents);
        mesh.uvs = present(&self.uvs);
        mesh.indices = self.indices[..].into();
        mesh.submeshes = &self.submeshes;
        mesh
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub fn position(&self, vertex: usize) -> Vec3 {
        self.positions[vertex].into()
    }

    pub fn normal(&self, vertex: usize) -> Vec3 {
        self.normals[vertex].into()
    }

    /// A key that is equal for vertices at exactly one position. Adding zero turns -0 into 0.
    pub fn place(&self, vertex: usize) -> [u32; 3] {
        self.positions[vertex].map(|x| (x + 0.0).to_bits())
    }

    /// The vertices within 1e-5 of `point`.
    pub fn vertices_at(&self, point: Vec3) -> Vec<usize> {
        (0..self.len())
            .filter(|&vertex| self.position(vertex).distance(point) < 1e-5)
            .collect()
    }

    /// Every triangle, base vertex added. A quad gives two; lines and points give none.
    pub fn triangles(&self) -> Vec<[usize; 3]> {
        let each = self.submeshes.iter().map(|part| self.triangles_of(part));
        each.collect::<Vec<_>>().concat()
    }

    pub fn triangles_of(&self, part: &Submesh) -> Vec<[usize; 3]> {
        let indices = &self.indices[part.first_index as usize..][..part.index_count as usize];
        let vertex = |index: u32| (i64::from(index) + i64::from(part.base_vertex)) as usize;
        match part.topology {
            Topology::Triangles => {
                let faces = indices.as_chunks::<3>().0.iter();
                faces.map(|face| face.map(vertex)).collect()
            }
            Topology::Quads => {
                let faces = indices.as_chunks::<4>().0.iter();
                let halves = faces.flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
                halves.map(|face| face.map(vertex)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Adds a vertex whose tangent has w = 1.
    pub fn push_vertex(&mut self, position: Vec3, normal: Vec3, tangent: Vec3, uv: [f32; 2]) {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.tangents.push(tangent.extend(1.0).into());
        self.uvs.push(uv);
    }

    pub fn push_submesh(&mut self, topology: Topology, base_vertex: usize, indices: &[u32]) {
        self.submeshes.push(Submesh {
            first_index: self.indices.len() as u32,
            index_count: indices.len() as u32,
            base_vertex: base_vertex as i32,
            topology,
        });
        self.indices.extend(indices);
    }

    /// Adds triangles to the last submesh, or to a new one if that cannot take them.
    pub fn push_triangles(&mut self, indices: &[u32]) {
        match self.submeshes.last_mut() {
            Some(last) if last.topology == Topology::Triangles && last.base_vertex == 0 => {
                last.index_count += indices.len() as u32;
                self.indices.extend(indices);
            }
            _ => self.push_submesh(Topology::Triangles, 0, indices),
        }
    }

    /// Adds a flat, convex, counter-clockwise polygon with vertices of its own.
    pub fn push_face(&mut self, corners: &[Vec3]) {
        let tangent = (corners[1] - corners[0]).normalize();
        let normal = tangent.cross(corners[2] - corners[1]).normalize();
        let first = self.len() as u32;
        for &corner in corners {
            let uv = [tangent, normal.cross(tangent)].map(|axis| axis.dot(corner - corners[0]));
            self.push_vertex(corner, normal, tangent, uv);
        }
        for second in first + 1..self.len() as u32 - 1 {
            self.push_triangles(&[first, second, second + 1]);
        }
    }

    pub fn renamed(self, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..self
        }
    }

    pub fn without_normals(self) -> Self {
        Self {
            normals: Vec::new(),
            ..self
        }
    }

    pub fn without_tangents(self) -> Self {
        Self {
            tangents: Vec::new(),
            ..self
        }
    }

    pub fn without_uvs(self) -> Self {
        Self {
            uvs: Vec::new(),
            ..self
        }
    }

    pub fn without_faces(self) -> Self {
        Self {
            indices: Vec::new(),
            submeshes: Vec::new(),
            ..self
        }
    }

    pub fn map_positions(mut self, mut map: impl FnMut(Vec3) -> Vec3) -> Self {
        for position in &mut self.positions {
            *position = map((*position).into()).into();
        }
        self
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.map_positions(|position| position * factor)
    }

    pub fn moved(self, shift: Vec3) -> Self {
        self.map_positions(|position| position + shift)
    }

    /// Moves each vertex on its own by up to `distance`.
    pub fn jittered(self, distance: f32, seed: u64) -> Self {
        let mut random = Random::new(seed);
        self.map_positions(|position| position + random.direction() * random.between(0.0, distance))
    }

    pub fn rotated(mut self, rotation: Mat3) -> Self {
        for normal in &mut self.normals {
            *normal = (rotation * Vec3::from(*normal)).into();
        }
        for tangent in &mut self.tangents {
            *tangent = (rotation * Vec4::from(*tangent).truncate())
                .extend(tangent[3])
                .into();
        }
        self.map_positions(|position| rotation * position)
    }

    /// Flips U, and the tangents to match.
    pub fn mirrored_uvs(mut self) -> Self {
        self.uvs.iter_mut().for_each(|uv| uv[0] = 1.0 - uv[0]);
        self.tangents
            .iter_mut()
            .for_each(|tangent| *tangent = tangent.map(|x| -x));
        self
    }

    /// Appends `other` as further submeshes with a base vertex.
    pub fn joined(mut self, other: &Self) -> Self {
        for part in &other.submeshes {
            let indices = &other.indices[part.first_index as usize..][..part.index_count as usize];
            self.push_submesh(
                part.topology,
                self.len() + part.base_vertex as usize,
                indices,
            );
        }
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.tangents.extend(&other.tangents);
        self.uvs.extend(&other.uvs);
        self
    }

    /// Appends a copy that faces the other way.
    pub fn double_sided(self) -> Self {
        let mut back = self.clone().without_faces();
        back.normals
            .iter_mut()
            .for_each(|normal| *normal = normal.map(|x| -x));
        back.tangents
            .iter_mut()
            .for_each(|tangent| tangent[3] = -tangent[3]);
        for [a, b, c] in self.triangles() {
            back.push_triangles(&[a, c, b].map(|vertex| vertex as u32));
        }
        self.joined(&back)
    }

    /// The same triangles in the same order, over vertices stored in a random order.
    pub fn shuffled(self, seed: u64) -> Self {
        let mut order: Vec<usize> = (0..self.len()).collect();
        Random::new(seed).shuffle(&mut order);
        self.reordered(&order)
    }

    /// The same triangles, with the old vertex `order[i]` stored at `i`.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut new_index = vec![0; self.len()];
        for (new, &old) in order.iter().enumerate() {
            new_index[old] = new as u32;
        }
        let mut mesh = self.gathered(order);
        for triangle in self.triangles() {
            mesh.push_triangles(&triangle.map(|old| new_index[old]));
        }
        mesh
    }

    /// The same triangles, each with three vertices of its own.
    pub fn unindexed(&self) -> Self {
        let mut mesh = self.gathered(self.triangles().as_flattened());
        mesh.push_triangles(&(0..mesh.len() as u32).collect::<Vec<u32>>());
        mesh
    }

    /// With the vertices and faces of its bake, and its sources. The normals are not yet written.
    pub(crate) fn regrown(&self, baked: &BakedPart) -> (Self, Vec<usize>) {
        let sources = Vec::from_iter(baked.sources().iter().map(|&source| source as usize));
        let mut mesh = self.gathered(&sources);
        mesh.normals = vec![[f32::NAN; 3]; sources.len()];
        mesh.tangents.resize(sources.len(), [0.0; 4]);
        for (number, submesh) in self.submeshes.iter().enumerate() {
            mesh.push_submesh(submesh.topology, 0, baked.indices(number));
        }
        (mesh, sources)
    }

    fn gathered(&self, vertices: &[usize]) -> Self {
        Self {
            positions: gather(&self.positions, vertices),
            normals: gather(&self.normals, vertices),
            tangents: gather(&self.tangents, vertices),
            uvs: gather(&self.uvs, vertices),
            ..Self::named(&self.name)
        }
    }
}

/// Empty for a channel that is.
pub(crate) fn gather<T: Copy>(values: &[T], vertices: &[usize]) -> Vec<T> {
    let picked = vertices.iter().filter_map(|&vertex| values.get(vertex));
    picked.copied().collect()
}

//! The caller's model, turned to face +Z and split into connected shells.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::bake::options::{Report, Weld};
use crate::bake::weld::weld;
use crate::error::{Result, require};
use crate::support::parallel::Threads;
use crate::support::scratch::{self, Buffer};
use crate::support::sets::{root, unite};
use crate::support::sort;

/// A whole character at rest, or just its head, with all its meshes in one space.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Model<'a> {
    /// The vertices. Triangles with one that is not finite are passed over.
    pub positions: &'a [[f32; 3]],
    /// The UV of each vertex, NaN on meshes that have none; or empty.
    pub uvs: &'a [[f32; 2]],
    /// Three vertices a triangle, wound so that `(b - a) x (c - a)` points outward, as in both
    /// glTF and Unity.
    pub indices: &'a [u32],
    /// The material of each triangle, as an index into `material_names`; empty if all have the first.
    pub materials: &'a [u32],
    /// The materials' names, for hints and messages.
    pub material_names: &'a [&'a str],
    /// Each vertex's weight on the head bone and the bones below it; empty with no rig.
    pub head_weights: &'a [f32],
    /// Where the face looks; +Z by default.
    pub forward: [f32; 3],
    /// +Y by default.
    pub up: [f32; 3],
    /// True for Unity's space; false, the default, for glTF's.
    pub left_handed: bool,
}

impl<'a> Model<'a> {
    /// One mesh of one material, in glTF's space.
    pub fn new(positions: &'a [[f32; 3]], uvs: &'a [[f32; 2]], indices: &'a [u32]) -> Self {
        Self {
            positions,
            uvs,
            indices,
            materials: &[],
            material_names: &["face"],
            head_weights: &[],
            forward: [0.0, 0.0, 1.0],
            up: [0.0, 1.0, 0.0],
            left_handed: false,
        }
    }

    pub(in crate::face_map) fn validate(&self) -> Result<()> {
        let (vertices, indices) = (self.positions.len(), self.indices.len());
        crate::bake::input::validate::vertex_count(vertices)?;
        for (name, count) in [
            ("UVs", self.uvs.len()),
            ("head weights", self.head_weights.len()),
        ] {
            require!(
                count == 0 || count == vertices,
                "there are {vertices} positions but {count} {name}"
            );
        }
        require!(
            indices.is_multiple_of(3),
            "{indices} indices are not a whole number of triangles"
        );
        require!(
            [0, indices / 3].contains(&self.materials.len()),
            "there are {} triangles but {} materials for them",
            indices / 3,
            self.materials.len()
        );
        let names = self.material_names.len();
        require!(names > 0, "there are no material names");
        for (name, items, count, noun) in [
            ("indices", self.indices, vertices, "vertices"),
            ("materials", self.materials, names, "material names"),
        ] {
            for (at, &item) in items.iter().enumerate() {
                require!(
                    (item as usize) < count,
                    "{name}[{at}] is {item}, but there are {count} {noun}"
                );
            }
        }
        Ok(())
    }

    /// The character's left, up and forward, as unit vectors.
    fn axes(&self) -> Result<[Vec3; 3]> {
        let up = Vec3::from(self.up).normalize_or_zero();
        let across = up.cross(Vec3::from(self.forward).normalize_or_zero());
        require!(
            across.length() > 1e-3,
            "forward is {:?} and up is {:?}; they must be two different directions",
            self.forward,
            self.up
        );
        let across = across / across.length();
        let left = if self.left_handed { -across } else { across };
        Ok([left, up, across.cross(up)])
    }
}

/// Triangles of one material that are joined by their corners.
pub(super) struct Shell {
    pub material: usize,
    pub area: f64,
    /// Their place in [`Scene::triangles`].
    pub triangles: Range<usize>,
}

pub(super) struct Scene<'a> {
    pub model: &'a Model<'a>,
    /// X is the character's left, Y is up and Z is forward.
    pub points: Vec<Vec3>,
    /// The same number for the vertices at one position, below `place_count`.
    pub places: Buffer<u32>,
    pub place_count: usize,
    /// Those with an area, shell after shell, wound as the caller's are.
    pub triangles: Vec<[u32; 3]>,
    /// The largest first.
    pub shells: Vec<Shell>,
}

impl<'a> Scene<'a> {
    pub fn new(model: &'a Model<'a>) -> Result<Self> {
        model.validate()?;
        let axes = model.axes()?;
        let turned = |&position: &[f32; 3]| Vec3::from(axes.map(|axis| axis.dot(position.into())));
        let threads = Threads::for_items(model.positions.len());
        let groups = weld(model.positions, Weld::Auto, threads, &mut Report::default())?;
        let mut scene = Self {
            model,
            points: scratch::collect(model.positions.iter().map(turned))?,
            places: groups.of_vertex,
            place_count: groups.bound,
            triangles: Vec::new(),
            shells: Vec::new(),
        };
        scene.split()?;
        Ok(scene)
    }

    fn split(&mut self) -> Result<()> {
        let all = self.model.indices.as_chunks::<3>().0;
        let material = |index: u32| self.model.materials.get(index as usize).map_or(0, |&m| m);
        let has_area = |&index: &u32| self.area(all[index as usize]).is_normal();
        let mut order = scratch::collect((0..all.len() as u32).filter(has_area))?;
        sort::by_number(&mut order, |&index| material(index))?;

        // Each triangle is joined to the latest of its material at each of its corners.
        let mut parents = scratch::collect(0..all.len() as u32)?;
        let mut latest = Buffer::filled(self.place_count, u32::MAX)?;
        for &index in &order {
            for vertex in all[index as usize] {
                let place = self.places[vertex as usize] as usize;
                let other = std::mem::replace(&mut latest[place], index);
                if other != u32::MAX && material(other) == material(index) {
                    unite(&mut parents, other, index);
                }
            }
        }
        for &index in &order {
            parents[index as usize] = root(&mut parents, index);
        }
        sort::by_number(&mut order, |&index| parents[index as usize])?;

        let mut shells = Vec::new();
        let mut start = 0;
        for members in order.chunk_by(|&a, &b| parents[a as usize] == parents[b as usize]) {
            let areas = members.iter().map(|&index| self.area(all[index as usize]));
            let shell = Shell {
                material: material(members[0]) as usize,
                area: areas.sum(),
                triangles: start..start + members.len(),
            };
            scratch::push(&mut shells, shell)?;
            start += members.len();
        }
        sort::by(&mut shells, |a, b| b.area.total_cmp(&a.area))?;
        self.shells = shells;
        self.triangles = scratch::collect(order.iter().map(|&index| all[index as usize]))?;
        Ok(())
    }

    pub fn of(&self, shell: &Shell) -> &[[u32; 3]] {
        &self.triangles[shell.triangles.clone()]
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|vertex| self.points[vertex as usize])
    }

    /// NaN where there are none.
    pub fn uvs(&self, triangle: [u32; 3]) -> [Vec2; 3] {
        let uvs = self.model.uvs;
        triangle.map(|vertex| uvs.get(vertex as usize).map_or(Vec2::NAN, |&uv| uv.into()))
    }

    pub fn area(&self, triangle: [u32; 3]) -> f64 {
        let [a, b, c] = self.corners(triangle).map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).length() / 2.0
    }

    pub fn faces_forward(&self, triangle: [u32; 3]) -> bool {
        let [a, b, c] = self
            .corners(triangle)
            .map(|corner| corner.truncate().as_dvec2());
        // A left-handed model was mirrored to bring its left to +X.
        ((b - a).perp_dot(c - a) > 0.0) != self.model.left_handed
    }

    /// False with no rig.
    pub fn follows_head(&self, vertex: u32) -> bool {
        let weight = self.model.head_weights.get(vertex as usize);
        weight.is_some_and(|&weight| weight >= 0.5)
    }

    pub fn bounds(&self, triangles: &[[u32; 3]]) -> [Vec3; 2] {
        let corners = triangles.iter().flat_map(|&corners| self.corners(corners));
        corners.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[low, high], at| {
            [low.min(at), high.max(at)]
        })
    }
}

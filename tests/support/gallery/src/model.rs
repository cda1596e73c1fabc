//! A scene as Unity would hold it after an import: left-handed, facing +Z, with V upward.

use std::cell::OnceCell;

use glam::{Mat4, Vec3, vec3};
use inkhull::Geometry;
use inkhull_shader_rig::shaderlab::{Shader, TOON};
use inkhull_shader_rig::{Material, Mesh, Renderer, Texture};
use inkhull_testkit::scene::{Alpha, Part, Scene};

use crate::picture;

/// Every model is scaled to be as long as a person is tall, in metres.
const LENGTH: f32 = 1.7;
/// The share of a figure's height that is its head, where no name says.
const HEAD_SHARE: f32 = 1.0 / 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Bake {
    None,
    NoGeometry,
    Default,
}

pub struct Model {
    pub scene: Scene,
    /// From the scene's space to Unity's world.
    pub placement: Mat4,
    /// Every drawn vertex, in the world.
    pub points: Vec<Vec3>,
    /// The middle of the head, in the world.
    pub head: Vec3,
    pub head_height: f32,
    albedos: Vec<Option<Texture>>,
    with_geometry: OnceCell<Vec<Part>>,
    without_geometry: OnceCell<Vec<Part>>,
}

impl Model {
    pub fn new(scene: Scene) -> Self {
        let mut scene = scene.surfaces();
        for uv in scene.parts.iter_mut().flat_map(|part| &mut part.mesh.uvs) {
            uv[1] = 1.0 - uv[1];
        }
        let mut points: Vec<Vec3> = scene
            .parts
            .iter()
            .flat_map(|part| corners(&scene, part))
            .collect();
        let (low, high) = bounds(&points);
        let mirror = if scene.faces_backward {
            vec3(1.0, 1.0, -1.0)
        } else {
            vec3(-1.0, 1.0, 1.0)
        };
        let placement = Mat4::from_scale(mirror * LENGTH / (high - low).max_element())
            * Mat4::from_translation(-low.midpoint(high).with_y(low.y));
        points
            .iter_mut()
            .for_each(|point| *point = placement.transform_point3(*point));

        let top = bounds(&points).1.y;
        let neck = neck(&scene).map_or(top * (1.0 - HEAD_SHARE), |neck| {
            placement.transform_point3(neck).y
        });
        let median = |axis: usize| {
            let mut values: Vec<f32> = points
                .iter()
                .filter(|p| p.y >= neck.min(top))
                .map(|p| p[axis])
                .collect();
            values.sort_by(f32::total_cmp);
            values[values.len() / 2]
        };
        let albedo = |(index, file): (usize, &Option<Vec<u8>>)| {
            scene
                .materials
                .iter()
                .find(|material| material.image == Some(index))?;
            let texels = picture::texels(file.as_ref()?)?;
            Some(picture::texture(&texels, true))
        };
        Self {
            head: vec3(median(0), neck.midpoint(top), median(2)),
            head_height: (top - neck).max(0.1 * LENGTH),
            albedos: scene.images.iter().enumerate().map(albedo).collect(),
            with_geometry: OnceCell::new(),
            without_geometry: OnceCell::new(),
            scene,
            placement,
            points,
        }
    }

    /// Inkhull/Toon with its defaults, and the albedo, cut-out and sides of one of the model's
    /// materials. What blends is cut out instead, so that every material has a line.
    pub fn toon(&self, material: Option<usize>) -> Material {
        self.dressed(&TOON, material)
    }

    /// The same with Toon or Face.
    pub fn dressed(&self, shader: &'static Shader, material: Option<usize>) -> Material {
        let mut toon = Material::new(shader);
        let Some(source) = material.map(|index| &self.scene.materials[index]) else {
            return toon;
        };
        if let Some(texture) = source.image.and_then(|image| self.albedos[image].as_ref()) {
            toon = toon.texture("_BaseMap", texture);
        }
        if source.double_sided {
            toon = toon.float("_Cull", 0.0);
        }
        match source.alpha {
            Alpha::Opaque => toon,
            Alpha::Cut(cutoff) => toon.alpha_clipped().float("_Cutoff", cutoff),
            Alpha::Blended => toon.alpha_clipped(),
        }
        .vector("_BaseColor", source.color)
    }

    /// A renderer for each material of each part. `dress` gives its Unity materials: the body's,
    /// and any that draw the same triangles again.
    pub fn renderers(
        &self,
        bake: Bake,
        dress: impl Fn(Option<usize>) -> Vec<Material>,
    ) -> Vec<Renderer> {
        let mut renderers = Vec::new();
        for part in self.parts(bake) {
            let mut materials = part.materials.clone();
            materials.sort_unstable();
            materials.dedup();
            for material in materials {
                let mut mesh = faces_with(part, material);
                if bake == Bake::None {
                    mesh.channels.remove("COLOR");
                }
                if !mesh.submeshes[0].is_empty() {
                    let materials = dress(material);
                    let mut renderer = Renderer::new(&mesh, &materials[0]);
                    renderer.materials = materials;
                    renderers.push(renderer);
                }
            }
        }
        renderers
    }

    /// In the world. The bake also makes the normals and tangents that an importer would.
    pub fn parts(&self, bake: Bake) -> &[Part] {
        let (parts, geometry) = match bake {
            Bake::Default => (&self.with_geometry, Geometry::Add),
            _ => (&self.without_geometry, Geometry::Keep),
        };
        parts.get_or_init(|| {
            let rest = self.scene.rest();
            let placed = |part: &Part| {
                let matrices = rest.matrices(part).into_iter();
                part.moved(
                    &matrices
                        .map(|matrix| self.placement * matrix)
                        .collect::<Vec<_>>(),
                )
            };
            self.scene
                .baked(geometry)
                .parts
                .iter()
                .map(placed)
                .collect()
        })
    }
}

/// The corners of a part's triangles, at rest in the scene.
fn corners(scene: &Scene, part: &Part) -> Vec<Vec3> {
    let matrices = scene.rest().matrices(part);
    let vertices = part.mesh.triangles().into_iter().flatten();
    vertices
        .map(|i| matrices[i].transform_point3(part.mesh.position(i)))
        .collect()
}

/// The bottom of the mesh that is named as a head or a face, or else the head's bone.
fn neck(scene: &Scene) -> Option<Vec3> {
    let is_head = |name: &str| {
        ["head", "face"]
            .iter()
            .any(|word| name.to_lowercase().contains(word))
    };
    let named = |part: &&Part| is_head(&part.mesh.name) || is_head(&scene.nodes[part.node].name);
    let of_mesh = scene
        .parts
        .iter()
        .find(named)
        .map(|part| bounds(&corners(scene, part)).0);
    let mut bones = scene.parts.iter().flat_map(|part| &part.bones);
    let bone = bones.find(|bone| is_head(&scene.nodes[bone.node].name));
    of_mesh.or(bone.map(|bone| scene.rest().0[bone.node].w_axis.truncate()))
}

pub fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    let widen = |(low, high): (Vec3, Vec3), &point| (low.min(point), high.max(point));
    points.iter().fold((Vec3::MAX, Vec3::MIN), widen)
}

/// The triangles of all the submeshes that have `material`, with only the vertices that they use.
fn faces_with(part: &Part, material: Option<usize>) -> Mesh {
    let submeshes = part.mesh.submeshes.iter().zip(&part.materials);
    let chosen = submeshes.filter(|(_, other)| **other == material);
    let triangles = chosen.flat_map(|(submesh, _)| part.mesh.triangles_of(submesh));
    let (mut used, mut numbers) = (Vec::new(), vec![None; part.mesh.len()]);
    let renumber = |vertex: usize| {
        *numbers[vertex].get_or_insert_with(|| {
            used.push(vertex);
            used.len() as u32 - 1
        })
    };
    let mut mesh = Mesh::unbaked(&part.mesh).with("COLOR", part.colors.iter().copied());
    mesh.submeshes = vec![triangles.flatten().map(renumber).collect()];
    for values in mesh.channels.values_mut() {
        *values = used
            .iter()
            .filter_map(|&vertex| values.get(vertex).copied())
            .collect();
    }
    mesh
}

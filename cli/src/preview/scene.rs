//! A baked document as world-space surfaces and hull offsets.

use anyhow::{Context, Result};
use glam::{Mat3, Mat4, Vec3};

use crate::bake::{Settings, bake_model, is_shell};
use crate::gltf::{Document, Material, Pose, Primitive, Textures};
use crate::hull::{decode_offsets, material_widths, offset_to_world};
use crate::picture::{Paint, Surface};

#[derive(Default)]
pub struct Scene {
    pub surfaces: Vec<Surface>,
    /// Where each surface came from.
    pub primitives: Vec<Primitive>,
    pub before: Vec<Vec<Vec3>>,
    pub after: Vec<Vec<Vec3>>,
    pub warnings: Vec<String>,
}

impl Scene {
    pub fn bake(document: &mut Document, settings: &Settings) -> Result<Self> {
        let (mut scene, textures) = (Self::default(), &mut Textures::default());
        let summary = bake_model(document, settings, true, textures)?;
        let pose = Pose::new(document)?;
        for (node, primitive) in pose.instances(document)? {
            let mut add = || {
                let matrices = pose.matrices(document, node, &primitive)?;
                scene.add(document, &primitive, &matrices, textures)
            };
            add().with_context(|| document.mesh_label(primitive.mesh))?;
        }
        scene.warnings = summary.all_warnings().chain(textures.warning()).collect();
        Ok(scene)
    }

    fn add(
        &mut self,
        document: &Document,
        primitive: &Primitive,
        matrices: &[Mat4],
        textures: &mut Textures,
    ) -> Result<()> {
        let material = document.material(primitive)?;
        let mut paint = paint(&material);
        let mut uvs = Vec::new();
        if let Some(map) = &material.base {
            uvs = map.uvs(document, primitive)?;
            paint.texture = textures.get(document, map).filter(|_| !uvs.is_empty());
        }
        let mut widths = material_widths(document, primitive, &material, textures)?;
        let positions = primitive.read::<3>(document, "POSITION")?;
        let triangles = primitive.triangles(document)?;
        if material.is_ink() && is_shell(&positions, &triangles) {
            widths.fill(0.0);
        }
        let normals = primitive.read(document, "NORMAL")?;
        // Through eight bits, as Unity usually stores colours.
        let colors = primitive.read::<4>(document, "COLOR_0")?;
        let colors: Vec<[u8; 4]> = colors
            .iter()
            .map(|color| color.map(|c| (c * 255.0).round() as u8))
            .collect();
        let offsets = decode_offsets(
            colors[..].into(),
            &normals,
            &primitive.read(document, "TANGENT")?,
        )?;

        let mut surface = Surface {
            positions: Vec::new(),
            normals: Vec::new(),
            uvs,
            map_uvs: Vec::new(),
            widths,
            triangles: Pose::facing_out(triangles, matrices),
            paint,
        };
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (i, matrix) in matrices.iter().enumerate() {
            let linear = Mat3::from_mat4(*matrix).as_dmat3();
            let normal = offset_to_world(linear, Vec3::from(normals[i]).normalize_or_zero());
            surface
                .positions
                .push(matrix.transform_point3(positions[i].into()));
            surface.normals.push(normal);
            surface.widths[i] *= f32::from(colors[i][3]) / 255.0;
            before.push(normal);
            after.push(offset_to_world(linear, offsets[i]));
        }
        self.surfaces.push(surface);
        self.primitives.push(*primitive);
        self.before.push(before);
        self.after.push(after);
        Ok(())
    }
}

fn paint(material: &Material) -> Paint {
    let linear = material.color.truncate().max(Vec3::ZERO);
    // Low enough to keep glass, and still to cut hair cards to shape.
    let blended = if material.see_through { 0.1 } else { 0.0 };
    Paint {
        color: linear.powf(1.0 / 2.2).extend(material.color.w),
        cutoff: material.cutoff.unwrap_or(blended),
        double_sided: material.double_sided,
        ..Paint::default()
    }
}

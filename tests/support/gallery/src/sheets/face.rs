//! The face under Inkhull/Face with a map made from its mesh, for a full turn of the light.

use glam::{Vec2, Vec4, vec3};
use inkhull::face_map::{self, Curve, Format, Layout, Map, Options};
use inkhull_shader_rig::shaderlab::FACE;
use inkhull_shader_rig::{Light, Material, Texture};

use super::Request;
use crate::picture::photograph;
use crate::{Bake, Model, Shot};

/// The light's steps, in rows from the front by way of the character's left.
const STEPS: [usize; 2] = [6, 3];
const LIGHT_TILT: f32 = 25.0;
/// In metres, for a head of a tenth of that.
const DISTANCE: f32 = 1.7;

pub fn draw(request: &Request) {
    let Request { model, turn, .. } = *request;
    let (face, map) = match make(model) {
        Ok(made) => made,
        Err(cause) => return println!("{} has no face sheet: {cause}", model.scene.name),
    };
    let material = with_map(model.dressed(&FACE, Some(face)), &map);
    let renderers = model.renderers(Bake::Default, |index| match index {
        Some(index) if index == face => vec![material.clone()],
        _ => vec![model.toon(index)],
    });
    let [columns, rows] = STEPS;
    let panel = |step: usize| {
        let (sin, cos) = (step as f32 * 360.0 / (columns * rows) as f32)
            .to_radians()
            .sin_cos();
        let shot = Shot::Head(DISTANCE * model.head_height / 0.28);
        let mut scene = shot.stage(model, turn, renderers.clone());
        scene.sun = Light::toward(vec3(-sin, LIGHT_TILT.to_radians().tan(), cos));
        photograph(scene)
    };
    let row = |row: usize| (row * columns..(row + 1) * columns).map(panel).collect();
    request.save("face", &(0..rows).map(row).collect::<Vec<_>>());
}

/// The face's material and its map, from the model as it stands in Unity's world.
fn make(model: &Model) -> Result<(usize, Map), inkhull::Error> {
    let scene = &model.scene;
    let mut names: Vec<&str> = scene.materials.iter().map(|it| it.name.as_str()).collect();
    names.push("none");
    let (mut positions, mut uvs, mut materials) = (Vec::new(), Vec::new(), Vec::new());
    for part in model.parts(Bake::None) {
        for (submesh, material) in part.mesh.submeshes.iter().zip(&part.materials) {
            for corners in part.mesh.triangles_of(submesh) {
                positions.extend(corners.map(|at| part.mesh.positions[at]));
                uvs.extend(corners.map(|at| *part.mesh.uvs.get(at).unwrap_or(&[f32::NAN; 2])));
                materials.push(material.unwrap_or(names.len() - 1) as u32);
            }
        }
    }
    let indices: Vec<u32> = (0..positions.len() as u32).collect();
    let mut character = face_map::Model::new(&positions, &uvs, &indices);
    character.materials = &materials;
    character.material_names = &names;
    character.left_handed = true;
    let face = face_map::find_face(&character)?;
    Ok((
        face,
        Map::from_model(&character, face, &Options::default())?,
    ))
}

fn with_map(material: Material, map: &Map) -> Material {
    let [width, height] = map.size();
    let texel = |uv: Vec2| (uv.y * height as f32) as usize * width + (uv.x * width as f32) as usize;
    let mut bytes = vec![0; 8 * width * height];
    map.write(Format::Rgba16, Curve::Cosine, &mut bytes)
        .expect("a buffer of the map's size");
    let samples = bytes.as_chunks::<2>().0.as_chunks::<4>().0;
    let values = Texture::from_fn(width, height, |uv| {
        Vec4::from(samples[texel(uv)].map(|sample| f32::from(u16::from_ne_bytes(sample)) / 65535.0))
    });
    let mask = Texture::from_fn(width, height, |uv| {
        Vec4::splat(
            map.face_mask()
                .map_or(1.0, |mask| f32::from(mask[texel(uv)]) / 255.0),
        )
    });
    let placement = map.placement();
    material
        .texture("_FaceMap", &values)
        .texture("_FaceMask", &mask)
        .float("_FaceMirrorCenter", placement.mirror_center)
        .float(
            "_FaceMapLayout",
            f32::from(placement.layout == Layout::TwoSided),
        )
}

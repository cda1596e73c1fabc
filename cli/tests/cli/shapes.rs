//! Generated models with known answers.

use std::io::Cursor;

use glam::Vec3;
use serde_json::{Value, json};

use crate::model::{Model, list};

/// A corner's offset is the root of its diagonal long: 3^(1/4), which is this along each axis.
pub const CORNER: f32 = 0.76;

/// A cube from -1 to 1 with four vertices a face. Its `even` offsets are its positions times
/// [`CORNER`].
#[derive(Default)]
pub struct Cube {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Upright as glTF has it: V grows down each face.
    pub uvs: Vec<[f32; 2]>,
    /// Where U grows.
    pub rights: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Cube {
    pub fn new() -> Self {
        let mut cube = Self::default();
        for (normal, up) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::Y)] {
            for normal in [normal, -normal] {
                let right = up.cross(normal);
                cube.indices
                    .extend([0, 1, 2, 0, 2, 3].map(|i| i + cube.positions.len() as u32));
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                    cube.positions.push((normal + right * x + up * y).into());
                    cube.normals.push(normal.into());
                    cube.uvs.push([0.5 + 0.5 * x, 0.5 - 0.5 * y]);
                    cube.rights.push(right);
                }
            }
        }
        cube
    }

    /// Adds the vertices `picks` and returns their `attributes`.
    pub fn attributes(&self, model: &mut Model, picks: impl IntoIterator<Item = u32>) -> Value {
        let picks: Vec<usize> = picks.into_iter().map(|i| i as usize).collect();
        json!({
            "POSITION": model.floats(&picks.iter().map(|&i| self.positions[i]).collect::<Vec<_>>()),
            "NORMAL": model.floats(&picks.iter().map(|&i| self.normals[i]).collect::<Vec<_>>()),
            "TEXCOORD_0": model.floats(&picks.iter().map(|&i| self.uvs[i]).collect::<Vec<_>>()),
        })
    }

    /// Accessors 0 to 3, each with a view of the same number, are positions, normals, UVs and indices.
    pub fn model(&self) -> Model {
        let mut model = Model::new();
        let attributes = self.attributes(&mut model, 0..24);
        let indices = model.indices(&self.indices);
        model.mesh(json!([{"attributes": attributes, "indices": indices}]));
        model
    }
}

pub fn cube() -> Model {
    Cube::new().model()
}

/// A primitive: a sheet of `cells` by `cells` squares that faces +Z, from (`left`, 0) to
/// (`left` + 1, 1), with UVs from 0 to 1.
pub fn sheet(model: &mut Model, cells: u32, left: f32) -> Value {
    let side = cells + 1;
    let uv = |i: u32| [i % side, i / side].map(|step| step as f32 / cells as f32);
    let uvs: Vec<[f32; 2]> = (0..side * side).map(uv).collect();
    let positions: Vec<_> = uvs.iter().map(|&[u, v]| [left + u, v, 0.0]).collect();
    let square = |cell: u32| [0, 1, side + 1, 0, side + 1, side].map(|i| i + cell + cell / cells);
    let indices: Vec<u32> = (0..cells * cells).flat_map(square).collect();
    let attributes = json!({
        "POSITION": model.floats(&positions),
        "NORMAL": model.floats(&vec![[0.0, 0.0, 1.0]; uvs.len()]),
        "TEXCOORD_0": model.floats(&uvs),
    });
    json!({"attributes": attributes, "indices": model.indices(&indices)})
}

/// Adds a texture whose left half is `left` and whose right half is `right`.
pub fn halves(model: &mut Model, left: [u8; 4], right: [u8; 4]) -> usize {
    let mut bytes = Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(2, 1, |x, _| [left, right][x as usize].into());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    let view = model.view(bytes.get_ref());
    let image = model.push(
        "images",
        json!({"bufferView": view, "mimeType": "image/png"}),
    );
    let sampler = model.push("samplers", json!({"magFilter": 9728, "minFilter": 9728}));
    model.push("textures", json!({"source": image, "sampler": sampler}))
}

/// Skins each vertex of every primitive to two bones, the second's share being `weight(position)`.
pub fn skin(model: &mut Model, weight: impl Fn(Vec3) -> f32) -> [usize; 2] {
    for mesh in 0..list(&model.json["meshes"]).len() {
        for primitive in 0..list(&model.json["meshes"][mesh]["primitives"]).len() {
            let mut attributes =
                model.json["meshes"][mesh]["primitives"][primitive]["attributes"].clone();
            let shares = model
                .vectors(&attributes["POSITION"])
                .into_iter()
                .map(&weight);
            let weights: Vec<_> = shares.map(|share| [1.0 - share, share, 0.0, 0.0]).collect();
            attributes["JOINTS_0"] = model
                .integers(5121, "VEC4", &[0, 1, 0, 0].repeat(weights.len()))
                .into();
            attributes["WEIGHTS_0"] = model.floats(&weights).into();
            model.json["meshes"][mesh]["primitives"][primitive]["attributes"] = attributes;
        }
        model.json["nodes"][mesh]["skin"] = 0.into();
    }
    let tip = model.push("nodes", json!({"name": "Tip"}));
    let root = model.push("nodes", json!({"name": "Root", "children": [tip]}));
    model.json["scenes"][0]["nodes"]
        .as_array_mut()
        .unwrap()
        .push(root.into());
    model.json["skins"] = json!([{"joints": [root, tip]}]);
    [root, tip]
}

pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(2, 2, color.into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// Gives the first primitive a material whose base colour is `image`.
pub fn texture(model: &mut Model, image: Value) {
    model.json["images"] = json!([image]);
    model.json["textures"] = json!([{"source": 0}]);
    model.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    model.first_mut()["material"] = 0.into();
}

/// A cube with a skin, a morph target, an animation, a texture, extras and a VRM extension.
pub fn character() -> Model {
    let mut model = cube();
    let view = model.view(&[0; 4 * 24]);
    let joints = model.push(
        "accessors",
        json!({"bufferView": view, "componentType": 5121, "count": 24, "type": "VEC4"}),
    );
    model.first_mut()["attributes"]["JOINTS_0"] = joints.into();
    model.set("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 24]);
    model.first_mut()["targets"] = json!([{"POSITION": model.floats(&[[0.0, 0.5, 0.0]; 24])}]);
    model.first_mut()["extras"] = json!({"targetNames": ["笑い"]});
    let bone = model.push("nodes", json!({"name": "Hips"}));
    let binds = model.floats(&[glam::Mat4::IDENTITY.to_cols_array()]);
    model.json["skins"] = json!([{"joints": [bone], "inverseBindMatrices": binds}]);
    model.json["nodes"][0]["skin"] = 0.into();
    model.json["scenes"][0]["nodes"] = json!([0, bone]);
    model.json["animations"] = json!([{
        "samplers": [{"input": model.floats(&[[0.0], [1.0]]), "output": model.floats(&[[0.0; 3], [1.0; 3]])}],
        "channels": [{"sampler": 0, "target": {"node": bone, "path": "translation"}}],
    }]);
    let view = model.view(&png([255, 0, 0, 255]));
    texture(
        &mut model,
        json!({"bufferView": view, "mimeType": "image/png"}),
    );
    model.json["extensionsUsed"] = json!(["VRMC_vrm"]);
    model.json["extensions"] =
        json!({"VRMC_vrm": {"specVersion": "1.0", "humanoid": {"hips": {"node": bone}}}});
    model
}

#[track_caller]
pub fn assert_close(found: &[Vec3], expected: &[Vec3], tolerance: f32) {
    assert!(!expected.is_empty() && found.len() == expected.len());
    for (i, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            found.abs_diff_eq(*expected, tolerance),
            "vertex {i}: {found} is not {expected}"
        );
    }
}

/// Every corner of every primitive moves along its diagonal.
#[track_caller]
pub fn assert_even_cube(model: &Model) {
    for primitive in model.primitives() {
        let corners: Vec<Vec3> = model
            .positions(primitive)
            .iter()
            .map(|p| p.signum() * CORNER)
            .collect();
        assert_close(&model.offsets(primitive, None), &corners, 0.06);
    }
}

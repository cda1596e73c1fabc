//! Every way that glTF can store a cube gives the cube's answer.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::model::{Model, number};
use crate::program::{BAKE, Folder, assert_has, bake};
use crate::shapes::{CORNER, Cube, assert_close, assert_even_cube, cube};

#[test]
fn the_default_is_even_and_is_reported() {
    let folder = Folder::with(&cube());
    let printed = folder.run(BAKE);
    assert_even_cube(&folder.model("out.glb"));
    let counts = "12 triangles, 24 vertices at 8 distinct positions";
    assert_has(
        &printed.out,
        &["`even`", counts, "multiply by COLOR_0", "UniVRM"],
    );
    assert_eq!(printed.err, "");
}

#[test]
fn sum_and_angle_store_unit_directions() {
    // The +X face's normals lean, which moves `sum` and leaves `angle` to the faces.
    let mut leaning = Cube::new();
    leaning.normals[..4].fill([0.8, 0.6, 0.0]);
    let corner = leaning
        .positions
        .iter()
        .position(|p| *p == [1.0; 3])
        .unwrap();
    for (method, expected) in [("sum", Vec3::new(0.8, 1.6, 1.0)), ("angle", Vec3::ONE)] {
        let baked = bake(&leaning.model(), &format!("--method {method}"));
        assert_close(
            &[baked.offsets(baked.first(), None)[corner] / 2.0],
            &[expected.normalize()],
            1e-3,
        );
    }
}

#[test]
fn a_weld_distance_closes_a_gap_that_the_default_keeps() {
    let mut open = Cube::new();
    open.positions[..4]
        .iter_mut()
        .for_each(|position| position[0] += 0.01);
    assert_even_cube(&bake(&open.model(), "--weld 0.02"));
    let apart = bake(&open.model(), "--keep-geometry");
    assert_close(
        &apart.offsets(apart.first(), None)[..4],
        &[Vec3::X; 4],
        0.02,
    );
}

/// One primitive a face, from `corners` of its four vertices.
fn faces(corners: &[u32], mode: u32) -> Model {
    let mut model = Model::new();
    let face = |face: u32| json!({"attributes": Cube::new().attributes(&mut model, corners.iter().map(|i| i + 4 * face)), "mode": mode});
    let primitives = (0..6).map(face).collect();
    model.mesh(primitives);
    model
}

#[test]
fn unindexed_lists_strips_and_fans_weld_across_primitives() {
    for (corners, mode) in [
        (&[0, 1, 2, 0, 2, 3][..], 4),
        (&[0, 1, 3, 2], 5),
        (&[0, 1, 2, 3], 6),
    ] {
        assert_even_cube(&bake(&faces(corners, mode), ""));
    }
}

#[test]
fn primitives_may_differ_in_what_they_have() {
    let mut model = faces(&[0, 1, 2, 3], 6);
    model.set("TANGENT", &[[0.0, 1.0, 0.0, -1.0]; 4]);
    for (face, name) in [(1, "TEXCOORD_0"), (2, "NORMAL")] {
        model.json["meshes"][0]["primitives"][face]["attributes"]
            .as_object_mut()
            .unwrap()
            .remove(name);
    }
    let baked = bake(&model, "");
    assert_even_cube(&baked);
    assert_eq!(
        baked.first()["attributes"]["TANGENT"],
        model.first()["attributes"]["TANGENT"]
    );
}

#[test]
fn shared_vertices_and_repeated_meshes_stay_shared() {
    let (cube, mut model) = (Cube::new(), Model::new());
    let attributes = cube.attributes(&mut model, 0..24);
    let halves: Value = cube
        .indices
        .chunks(18)
        .map(|half| json!({"attributes": attributes, "indices": model.indices(half)}))
        .collect();
    model.mesh(halves.clone());
    model.mesh(halves);
    let baked = bake(&model, "");
    assert_even_cube(&baked);
    assert!(
        baked
            .primitives()
            .all(|primitive| primitive["attributes"] == baked.first()["attributes"])
    );
}

fn corners(cube: &Model) -> Vec<Vec3> {
    let positions = cube.vectors(&0.into());
    positions.iter().map(|p| *p * CORNER).collect()
}

#[test]
fn meshes_that_share_vertices_but_not_triangles_are_baked_apart() {
    let mut model = cube();
    let lid = json!([{"attributes": model.first()["attributes"].clone(), "indices": model.indices(&[0, 1, 2, 0, 2, 3])}]);
    model.mesh(lid);
    model.json["nodes"][1]["translation"] = json!([5, 0, 0]);
    let baked = bake(&model, "");
    let [whole, lid] =
        [0, 1].map(|mesh| baked.offsets(&baked.json["meshes"][mesh]["primitives"][0], None));
    assert_close(&whole, &corners(&baked), 0.06);
    assert_close(&lid[..4], &[Vec3::X; 4], 0.02);
}

#[test]
fn points_and_lines_are_left_alone() {
    let mut model = cube();
    let primitives = (0..5)
        .map(|mode| json!({"attributes": model.first()["attributes"], "mode": mode, "indices": 3}))
        .collect();
    model.json["meshes"][0]["primitives"] = primitives;
    let baked = bake(&model, "");
    assert!(baked.primitives().take(4).eq(model.primitives().take(4)));
    assert_close(
        &baked.offsets(baked.primitives().last().unwrap(), None),
        &corners(&baked),
        0.06,
    );
}

/// Short positions and byte normals in one view, with byte indices.
fn quantised() -> Model {
    let (cube, mut model) = (Cube::new(), Model::new());
    let mut vertices = Vec::new();
    for (position, normal) in cube.positions.iter().zip(&cube.normals) {
        vertices.extend(
            position
                .iter()
                .chain(&[0.0])
                .flat_map(|x| (*x as i16 * 900).to_le_bytes()),
        );
        vertices.extend(normal.iter().chain(&[0.0]).map(|x| (x * 127.0) as i8 as u8));
    }
    model.view(&vertices);
    model.view(&cube.indices.iter().map(|&i| i as u8).collect::<Vec<u8>>());
    model.json["bufferViews"][0]["byteStride"] = 12.into();
    model.json["accessors"] = json!([
        {"bufferView": 0, "componentType": 5122, "count": 24, "type": "VEC3", "min": [-900, -900, -900], "max": [900, 900, 900]},
        {"bufferView": 0, "byteOffset": 8, "componentType": 5120, "normalized": true, "count": 24, "type": "VEC3"},
        {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"},
    ]);
    for key in ["extensionsUsed", "extensionsRequired"] {
        model.json[key] = json!(["KHR_mesh_quantization"]);
    }
    model.mesh(json!([{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]));
    model
}

#[test]
fn interleaved_and_quantised_attributes_are_read_and_kept() {
    let baked = bake(&quantised(), "");
    assert_even_cube(&baked);
    assert_eq!(baked.first()["attributes"]["NORMAL"], 1);
}

#[test]
fn sparse_values_replace_stored_and_implied_ones() {
    let cube = Cube::new();
    let mut dented = Cube::new();
    dented.positions[5] = [0.0; 3];
    let mut model = dented.model();
    let mut sparse = |indices: &[u8], values: &[[f32; 3]]| {
        json!({
            "count": indices.len(),
            "indices": {"bufferView": model.view(indices), "componentType": 5121},
            "values": {"bufferView": model.view(bytemuck::cast_slice(values))},
        })
    };
    let (positions, normals) = (
        sparse(&[5], &[cube.positions[5]]),
        sparse(&Vec::from_iter(0..24), &cube.normals),
    );
    model.json["accessors"][0]["sparse"] = positions;
    model.json["accessors"][1] =
        json!({"componentType": 5126, "count": 24, "type": "VEC3", "sparse": normals});
    assert_even_cube(&bake(&model, ""));
}

#[test]
fn tangents_follow_the_normal_maps_uvs_with_green_up() {
    let (cube, mut model) = (Cube::new(), cube());
    let mirrored: Vec<[f32; 2]> = cube.uvs.iter().map(|&[u, v]| [1.0 - u, v]).collect();
    model.set("TEXCOORD_1", &mirrored);
    model.json["textures"] = json!([{}]);
    model.first_mut()["material"] = 0.into();
    for (set, sign) in [(0, 1.0), (1, -1.0)] {
        model.json["materials"] = json!([{"normalTexture": {"index": 0, "texCoord": set}}]);
        let baked = bake(&model, "");
        assert_even_cube(&baked);
        for (tangent, right) in baked.get("TANGENT").iter().zip(&cube.rights) {
            assert!(
                tangent.abs_diff_eq(right.extend(1.0) * sign, 1e-4),
                "{tangent} for UV set {set}"
            );
        }
    }
}

#[test]
fn zero_normals_and_useless_tangents_are_repaired() {
    let mut damaged = Cube::new();
    damaged.normals[7] = [0.0; 3];
    let mut model = damaged.model();
    // Parallel to the normal on two faces, and too long on the others.
    model.set("TANGENT", &[[3.0, 0.0, 0.0, 1.0]; 24]);
    assert_even_cube(&bake(&model, ""));
}

#[test]
fn a_position_that_is_not_a_number_is_reported_and_spreads_nowhere() {
    let mut model = cube();
    model.bin[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    let folder = Folder::with(&model);
    assert!(folder.run(BAKE).out.contains("1 vertex skipped"));
    let baked = folder.model("out.glb");
    assert!(
        baked
            .offsets(baked.first(), None)
            .iter()
            .all(|offset| offset.is_finite())
    );
}

/// Gives a primitive of the first mesh a morph target that moves its positions and normals.
fn add_target(model: &mut Model, primitive: usize, morph: impl Fn(&str, Vec3) -> Vec3) {
    let attributes = model.json["meshes"][0]["primitives"][primitive]["attributes"].clone();
    let mut target = json!({});
    for name in ["POSITION", "NORMAL"] {
        if let Some(accessor) = attributes.get(name) {
            let deltas: Vec<[f32; 3]> = model
                .vectors(accessor)
                .iter()
                .map(|&v| (morph(name, v) - v).into())
                .collect();
            target[name] = model.floats(&deltas).into();
        }
    }
    model.json["meshes"][0]["primitives"][primitive]["targets"] = json!([target]);
}

/// Bakes with a morph target that turns the whole model, and requires the outline to turn too.
fn bake_turning(mut model: Model) -> Model {
    let turn = Quat::from_rotation_y(1.5);
    for primitive in 0..model.primitives().count() {
        add_target(&mut model, primitive, |_, v| turn * v);
    }
    let baked = bake(&model, "--keep-geometry");
    for primitive in baked.primitives() {
        let turned: Vec<Vec3> = baked
            .offsets(primitive, None)
            .iter()
            .map(|&offset| turn * offset)
            .collect();
        assert_close(
            &baked.offsets(primitive, Some(&primitive["targets"][0])),
            &turned,
            2e-3,
        );
    }
    baked
}

#[test]
fn added_tangents_turn_with_a_morph_target() {
    assert_even_cube(&bake_turning(cube()));
    assert_even_cube(&bake_turning(faces(&[0, 1, 2, 3], 6)));
}

#[test]
fn a_shearing_morph_keeps_the_uv_seams_of_a_smooth_mesh_closed() {
    // Smooth but lopsided normals, so that the offsets lean away from them.
    let mut smooth = Cube::new();
    smooth.normals = smooth
        .positions
        .iter()
        .map(|&[x, y, z]| Vec3::new(x, 2.0 * y, z).normalize().into())
        .collect();
    let mut model = smooth.model();
    add_target(&mut model, 0, |name, v| match name {
        "POSITION" => v + Vec3::X * v.y,
        _ => (v - Vec3::Y * v.x).normalize(),
    });
    let baked = bake(&model, "");
    let offsets = baked.offsets(baked.first(), Some(&baked.first()["targets"][0]));
    let first_at = |at| {
        offsets[smooth
            .positions
            .iter()
            .position(|other| other == at)
            .unwrap()]
    };
    assert_close(
        &offsets,
        &smooth.positions.iter().map(first_at).collect::<Vec<Vec3>>(),
        2e-3,
    );
}

#[test]
fn tangent_deltas_of_a_small_morph_are_sparse() {
    let mut model = cube();
    let mut turns = [[0.0; 3]; 24];
    turns[0] = [-0.2, 0.0, -0.6];
    model.first_mut()["targets"] = json!([{"NORMAL": model.floats(&turns)}]);
    let baked = bake(&model, "");
    let deltas = &baked.first()["targets"][0]["TANGENT"];
    assert!(number(&baked.json["accessors"][number(deltas)]["sparse"]["count"]) <= 3);
    // The +X face's tangent, -Z, stays perpendicular to its normal.
    assert!(
        (baked.vectors(deltas)[0] - Vec3::Z)
            .dot(Vec3::new(0.8, 0.0, -0.6))
            .abs()
            < 1e-4
    );
}

/// The cube on eight shared vertices, with no normals.
fn without_normals() -> Model {
    let mut model = quantised();
    let cube = Cube::new();
    let first_at = |&i: &u32| {
        cube.positions
            .iter()
            .position(|p| *p == cube.positions[i as usize])
            .unwrap() as u32
    };
    let indices = model.indices(&cube.indices.iter().map(first_at).collect::<Vec<u32>>());
    let ids = model.floats(
        &cube
            .positions
            .iter()
            .map(|p| [p[0] + 2.0 * p[1]])
            .collect::<Vec<_>>(),
    );
    *model.first_mut() = json!({"attributes": {"POSITION": 0, "_ID": ids}, "indices": indices});
    model
}

#[test]
fn missing_normals_stay_flat_by_splitting_every_attribute() {
    let baked = bake_turning(without_normals());
    assert_even_cube(&baked);

    let (cube, attributes) = (Cube::new(), &baked.first()["attributes"]);
    let flat: Vec<Vec3> = cube
        .indices
        .iter()
        .map(|&i| cube.normals[i as usize].into())
        .collect();
    assert_close(&baked.vectors(&attributes["NORMAL"]), &flat, 1e-6);
    for (id, position) in baked
        .read(&attributes["_ID"])
        .iter()
        .zip(baked.vectors(&attributes["POSITION"]))
    {
        assert_eq!(id.x * 900.0, position.x + 2.0 * position.y);
    }
}

#[test]
fn a_split_that_could_break_an_extension_is_refused() {
    let mut model = without_normals();
    model.first_mut()["extensions"] = json!({"CESIUM_primitive_outline": {"indices": 2}});
    Folder::with(&model).refuses(BAKE, "CESIUM_primitive_outline");
}

#[test]
fn long_work_prints_progress() {
    let mut model = Model::new();
    let strip: Vec<[f32; 3]> = (0..100_002)
        .map(|i| [(i / 2) as f32, (i % 2) as f32, 0.0])
        .collect();
    let positions = model.floats(&strip);
    model.mesh(json!([{"attributes": {"POSITION": positions}, "mode": 5}]));
    assert_eq!(
        Folder::with(&model).run(BAKE).err,
        "baking 100,000 triangles\n"
    );
}

//! The rims and stitches that `bake` adds, and that nothing is lost by them.

use serde_json::{Value, json};

use crate::keeping::assert_nothing_lost;
use crate::model::{Model, list, number};
use crate::program::{BAKE, Folder, assert_has, bake};
use crate::shapes::{Cube, character, halves, sheet, skin};

fn one_sheet(cells: u32) -> Model {
    let mut model = Model::new();
    let sheet = sheet(&mut model, cells, 0.0);
    model.mesh(json!([sheet]));
    model
}

fn vertex_count(model: &Model) -> usize {
    number(&model.accessor(&model.first()["attributes"]["POSITION"])["count"])
}

/// A skinned sheet with quantised, custom and sparse data, in a VRM.
pub fn cape() -> Model {
    let mut model = one_sheet(4);
    skin(&mut model, |at| at.y);
    let uvs = model.integers(5123, "VEC2", &Vec::from_iter(0..50));
    model.json["accessors"][uvs]["normalized"] = true.into();
    let ids = model.integers(5121, "VEC4", &Vec::from_iter(0..100));
    // One byte in every four.
    model.json["accessors"][ids]["type"] = "SCALAR".into();
    let view = number(&model.json["accessors"][ids]["bufferView"]);
    model.json["bufferViews"][view]["byteStride"] = 4.into();
    model.first_mut()["attributes"]["TEXCOORD_1"] = uvs.into();
    model.first_mut()["attributes"]["_ID"] = ids.into();

    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": model.view(&[4]), "componentType": 5121},
        "values": {"bufferView": model.view(bytemuck::bytes_of(&[0.0, 0.0, 0.5f32]))},
    });
    let corner = json!({"componentType": 5126, "count": 25, "type": "VEC3", "sparse": sparse, "min": [0, 0, 0], "max": [0, 0, 0.5]});
    let wave: Vec<_> = (1..=25).map(|i| [0.0, 0.0, i as f32 / 50.0]).collect();
    model.first_mut()["targets"] = json!([
        {"POSITION": model.push("accessors", corner)},
        {"POSITION": model.floats(&wave), "NORMAL": model.floats(&[[0.6, 0.0, -0.2]; 25])},
    ]);
    model.json["meshes"][0]["extras"] = json!({"targetNames": ["corner", "wave"]});
    model.json["extensionsUsed"] = json!(["VRM"]);
    model.json["extensions"]["VRM"] = json!({
        "blendShapeMaster": {"blendShapeGroups": [{"binds": [{"mesh": 0, "index": 1, "weight": 100}]}]},
        "firstPerson": {"firstPersonBone": 1, "meshAnnotations": [{"mesh": 0, "firstPersonFlag": "Auto"}]},
    });
    model
}

#[test]
fn a_rim_copies_every_attribute_and_morph_in_its_own_format() {
    let (model, folder) = (cape(), Folder::with(&cape()));
    let printed = folder.run(BAKE).out;
    assert_has(
        &printed,
        &["added: 48 vertices, 96 triangles for rims, 0 triangles for stitches"],
    );
    let baked = bake(&model, "");
    assert_eq!(vertex_count(&baked), 25 + 48);
    assert_nothing_lost(&model, &baked);
    let corner = baked.accessor(&baked.first()["targets"][0]["POSITION"]);
    assert_eq!(corner["sparse"]["count"], 4);

    let [positions, offsets] = [
        baked.positions(baked.first()),
        baked.offsets(baked.first(), None),
    ];
    let reach = positions
        .iter()
        .zip(offsets)
        .map(|(at, offset)| at.x + 0.01 * offset.x);
    assert!(reach.fold(0.0, f32::max) > 1.008);
}

#[test]
fn baking_twice_adds_nothing_and_keep_geometry_takes_it_away() {
    for model in [cape(), bending_cube(), character()] {
        let once = bake(&model, "");
        assert!(bake(&once, "").glb() == once.glb());
        let [bare, undone] = [&model, &once].map(|model| bake(model, "--keep-geometry"));
        for ((bare_item, undone_item), old) in bare
            .primitives()
            .zip(undone.primitives())
            .zip(model.primitives())
        {
            assert_eq!(bare_item["indices"], old["indices"]);
            assert_eq!(undone.triangles(undone_item), model.triangles(old));
            for (name, accessor) in bare_item["attributes"].as_object().unwrap() {
                assert_eq!(
                    undone.read(&undone_item["attributes"][name]),
                    bare.read(accessor)
                );
            }
        }
        assert!(
            vertex_count(&once) > vertex_count(&undone) || once.triangles(once.first()).len() > 2
        );
    }
}

/// Each face is a primitive with its own vertices, and every vertex has two bones.
fn bending_cube() -> Model {
    let mut model = Model::new();
    let face = |face: u32| {
        let attributes = Cube::new().attributes(&mut model, 4 * face..4 * face + 4);
        json!({"attributes": attributes, "indices": model.indices(&[0, 1, 2, 0, 2, 3])})
    };
    let faces: Value = (0..6).map(face).collect();
    model.mesh(faces);
    skin(&mut model, |at| 0.5 + 0.25 * at.y);
    model
}

#[test]
fn a_stitch_between_two_materials_gets_both_sides_frames() {
    let model = bending_cube();
    let printed = Folder::with(&model).run(BAKE).out;
    assert_has(
        &printed,
        &["0 triangles for rims, 24 triangles for stitches"],
    );
    let baked = bake(&model, "");
    assert_nothing_lost(&model, &baked);
    crate::shapes::assert_even_cube(&baked);
    for primitive in baked.primitives() {
        let normals = baked.vectors(&primitive["attributes"]["NORMAL"]);
        assert!(
            normals[4..]
                .iter()
                .all(|other| other.dot(normals[0]) == 0.0)
        );
    }
}

#[test]
fn indices_widen_only_when_they_must() {
    // 225 and 65,025 vertices fit their types, but not with a rim.
    for (cells, component, expected) in [(2, 5121, 5121), (14, 5121, 5123), (254, 5123, 5125)] {
        let mut model = one_sheet(cells);
        let indices = model.corners();
        model.first_mut()["indices"] = model.integers(component, "SCALAR", &indices).into();
        let baked = bake(&model, "");
        assert_eq!(
            baked.accessor(&baked.first()["indices"])["componentType"],
            expected
        );
        assert_nothing_lost(&model, &baked);
    }
}

#[test]
fn strips_fans_and_bare_lists_become_indexed_lists_with_their_triangles_first() {
    for (corners, mode, first) in [
        (&[0, 1, 3, 2][..], 5, [[0, 1, 2], [1, 3, 2]]),
        (&[0, 1, 2, 3], 6, [[1, 2, 0], [2, 3, 0]]),
        (&[0, 1, 2, 0, 2, 3], 4, [[0, 1, 2], [3, 4, 5]]),
    ] {
        let mut model = Model::new();
        let attributes = Cube::new().attributes(&mut model, corners.iter().copied());
        model.mesh(json!([{"attributes": attributes, "mode": mode}]));
        let baked = bake(&model, "");
        let triangles = baked.triangles(baked.first());
        assert!(triangles.starts_with(&first) && triangles.len() > 24);
        assert_eq!(baked.first()["mode"].as_u64().unwrap_or(4), 4);
    }
}

#[test]
fn others_that_share_the_accessors_keep_theirs() {
    let mut model = one_sheet(2);
    let mut points = model.first().clone();
    points["mode"] = 0.into();
    model.mesh(json!([points]));
    let baked = bake(&model, "");
    assert!(vertex_count(&baked) > 9);
    assert_eq!(baked.json["meshes"][1], model.json["meshes"][1]);
}

/// Where the rim's vertices lie along X.
fn rim_of(model: &Model) -> Vec<f32> {
    let baked = Model::from_glb(&inkhull_cli::bake_bytes(&model.glb()).unwrap());
    let positions = baked.positions(baked.first());
    positions[vertex_count(model)..]
        .iter()
        .map(|at| at.x)
        .collect()
}

#[test]
fn a_material_without_a_line_gets_no_rim() {
    let new = |settings: Value| json!({"extensions": {"VRMC_materials_mtoon": settings}});
    let old =
        |mode: u32| json!({"shader": "VRM/MToon", "floatProperties": {"_OutlineWidthMode": mode}});
    for (material, listed, has_line) in [
        (json!({}), Value::Null, true),
        (json!({"alphaMode": "BLEND"}), Value::Null, false),
        (
            json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}),
            Value::Null,
            false,
        ),
        (new(json!({})), Value::Null, false),
        (
            new(json!({"outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.01})),
            Value::Null,
            true,
        ),
        (json!({}), old(0), false),
        (json!({}), old(1), true),
    ] {
        let mut model = one_sheet(2);
        model.first_mut()["material"] = model.push("materials", material.clone()).into();
        model.json["extensions"]["VRM"]["materialProperties"] = json!([listed]);
        assert_eq!(!rim_of(&model).is_empty(), has_line, "{material} {listed}");
    }
}

#[test]
fn no_rim_goes_where_the_alpha_is_cut_away_or_the_width_is_masked() {
    for case in 0..4 {
        let mut model = one_sheet(10);
        let left = [
            [255, 255, 255, 0],
            [255, 0, 255, 255],
            [0, 255, 255, 255],
            [255; 4],
        ][case];
        let texture = json!({"index": halves(&mut model, left, [255; 4])});
        let mut material = json!({});
        match case {
            0 => {
                material = json!({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": texture}})
            }
            1 => {
                material["extensions"]["VRMC_materials_mtoon"] = json!({
                    "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.01, "outlineWidthMultiplyTexture": texture,
                })
            }
            2 => {
                model.json["extensions"]["VRM"]["materialProperties"] = json!([{
                    "shader": "VRM/MToon", "floatProperties": {"_OutlineWidthMode": 1},
                    "textureProperties": {"_OutlineWidthTexture": 0},
                }])
            }
            _ => {
                let alpha = |i: u32| [1.0, 1.0, 1.0, f32::from(u8::from(i % 11 >= 5))];
                model.set("COLOR_0", &Vec::from_iter((0..121).map(alpha)));
            }
        }
        model.first_mut()["material"] = model.push("materials", material).into();
        let rim = rim_of(&model);
        assert!(
            rim.contains(&1.0) && rim.iter().all(|&x| x > 0.35),
            "case {case}: {rim:?}"
        );
    }
}

#[test]
fn an_extension_that_may_count_vertices_keeps_them_and_is_named() {
    let mut model = one_sheet(2);
    model.first_mut()["extensions"] = json!({"CESIUM_primitive_outline": {"indices": 3}});
    let folder = Folder::with(&model);
    let warning = folder.run(BAKE).err;
    assert_has(&warning, &["mesh 0 \"Prop\" gets no rims", "CESIUM"]);
    let baked = folder.model("out.glb");
    assert_eq!(
        (vertex_count(&baked), &baked.first()["indices"]),
        (9, &model.first()["indices"])
    );
}

#[test]
fn what_the_bake_made_and_replaced_is_not_left_in_the_file() {
    let mut model = cape();
    model.unset("NORMAL");
    let baked = bake(&model, "");
    let item = baked.first();
    let sets = list(&item["targets"]).iter().chain([&item["attributes"]]);
    let used: usize = sets.map(|set| set.as_object().unwrap().len()).sum();
    assert_eq!(
        list(&baked.json["accessors"]).len(),
        list(&model.json["accessors"]).len() + used + 1
    );
}

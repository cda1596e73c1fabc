//! What is not baked comes through unchanged.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::model::{Model, data_uri, glb, list, number};
use crate::program::{BAKE, Folder, bake};
use crate::shapes::{assert_even_cube, character, cube};

/// Taking the bake's additions out of `after` must give back `before`, in the same order.
#[track_caller]
pub fn assert_only_added_to(before: &Model, after: &Model) {
    assert!(
        after
            .bin
            .starts_with(&before.bin[..number(&before.json["buffers"][0]["byteLength"])])
    );
    let mut json = after.json.clone();
    json["buffers"][0]["byteLength"] = before.json["buffers"][0]["byteLength"].clone();
    for key in ["accessors", "bufferViews"] {
        json[key]
            .as_array_mut()
            .unwrap()
            .truncate(list(&before.json[key]).len());
    }
    let restore = |set: &mut Value, old: &Value, names: &[&str]| {
        for &name in names {
            match old.get(name) {
                Some(accessor) => set[name] = accessor.clone(),
                None => drop(set.as_object_mut().unwrap().shift_remove(name)),
            }
        }
    };
    let meshes = json["meshes"].as_array_mut().unwrap().iter_mut();
    for (primitive, old) in meshes
        .flat_map(|mesh| mesh["primitives"].as_array_mut().unwrap())
        .zip(before.primitives())
    {
        restore(
            &mut primitive["attributes"],
            &old["attributes"],
            &["TANGENT", "COLOR_0"],
        );
        if old["attributes"]["NORMAL"].is_null() {
            restore(
                &mut primitive["attributes"],
                &old["attributes"],
                &["NORMAL"],
            );
        }
        for (i, old) in list(&old["targets"]).iter().enumerate() {
            restore(&mut primitive["targets"][i], old, &["TANGENT"]);
        }
    }
    // As text, so that the order of keys and the spelling of numbers count too.
    let [found, expected] = [&json, &before.json].map(Value::to_string);
    assert!(found == expected, "the JSON changed");
}

/// Outside the primitives' geometry nothing changes. Within it, the old vertices and triangles
/// keep their numbers, each new vertex copies an old one, and no new triangle has an area.
#[track_caller]
pub fn assert_nothing_lost(before: &Model, after: &Model) {
    let mut restored = after.clone();
    let meshes = restored.json["meshes"].as_array_mut().unwrap().iter_mut();
    let primitives = meshes.flat_map(|mesh| mesh["primitives"].as_array_mut().unwrap());
    for (new, old) in primitives.zip(before.primitives()) {
        // Flat normals split the vertices, which tests of their own cover.
        if old["attributes"]["NORMAL"].is_number() && old["indices"].is_number() {
            assert_only_copied(before, old, after, new);
        }
        for key in ["material", "extras", "extensions"] {
            assert_eq!(new[key], old[key]);
        }
        *new = old.clone();
    }
    assert_only_added_to(before, &restored);
}

fn assert_only_copied(before: &Model, old: &Value, after: &Model, new: &Value) {
    let sets = |item: &Value| [&[item["attributes"].clone()], list(&item["targets"])].concat();
    assert_eq!(sets(old).len(), sets(new).len());
    let count = before.read(&old["attributes"]["POSITION"]).len();
    let positions = after.positions(new);
    let mut vertices = vec![Vec::new(); positions.len()];
    for (old, new) in sets(old).iter().zip(sets(new)) {
        for (name, index) in old.as_object().unwrap() {
            if name == "COLOR_0" || name == "TANGENT" {
                continue;
            }
            for key in ["componentType", "type", "normalized"] {
                assert_eq!(
                    before.accessor(index).get(key).filter(|v| **v != false),
                    after.accessor(&new[name]).get(key).filter(|v| **v != false)
                );
            }
            let values = after.read(&new[name]);
            assert!(values[..count] == before.read(index), "{name}");
            // A stitch between two materials brings the other one's normal.
            for (vertex, value) in vertices.iter_mut().zip(values).filter(|_| name != "NORMAL") {
                vertex.extend(value.to_array().map(f32::to_bits));
            }
        }
    }
    let olds: HashSet<_> = vertices[..count].iter().collect();
    assert!(vertices[count..].iter().all(|vertex| olds.contains(vertex)));

    let (had, triangles) = (before.triangles(old), after.triangles(new));
    assert!(triangles.starts_with(&had));
    for triangle in &triangles[had.len()..] {
        let [a, b, c] = triangle.map(|i| positions[i]);
        assert!(a == b || b == c || c == a);
    }
}

#[test]
fn skins_morphs_animations_textures_extras_and_extensions_survive() {
    let mut model = character();
    let digits =
        r#"{"z": 123456789012345678901234567890, "a": 0.1000000000000000055511, "m": 1.0}"#;
    model.json["extras"] = serde_json::from_str(digits).unwrap();
    let baked = bake(&model, "");
    assert_even_cube(&baked);
    assert_only_added_to(&model, &baked);
    assert_eq!(baked.json["extras"].to_string(), digits.replace(' ', ""));
}

#[test]
fn an_unknown_chunk_survives_or_the_output_is_refused() {
    let (model, folder) = (cube(), Folder::new());
    folder.write(
        "in.glb",
        &glb(&[
            (b"JSON", &model.text()),
            (b"BIN\0", &model.bin),
            (b"XTRA", b"keep"),
        ]),
    );
    folder.run(BAKE);
    assert!(folder.read("out.glb").ends_with(b"\x04\0\0\0XTRAkeep"));
    folder.refuses("bake in.glb -o out.gltf", "extra GLB chunks");
}

fn painted() -> Model {
    let mut model = cube();
    let colors: Vec<[f32; 4]> = (0..24).map(|i| [1.0, 0.0, 0.0, i as f32 / 97.0]).collect();
    model.set("COLOR_0", &colors);
    model
}

#[test]
fn colours_are_replaced_only_with_overwrite_and_alpha_stays() {
    let mut model = painted();
    model.first_mut()["targets"] =
        json!([{"POSITION": model.floats(&[[0.0; 3]; 24]), "COLOR_0": 4}]);
    Folder::with(&model).refuses(
        BAKE,
        "mesh 0 \"Prop\" already has vertex colours (COLOR_0); --overwrite",
    );
    let baked = bake(&model, "--overwrite");
    assert_even_cube(&baked);
    let alpha = |model: &Model| Vec::from_iter(model.get("COLOR_0").iter().map(|color| color.w));
    assert_eq!(alpha(&baked), alpha(&model));
    assert!(baked.first()["targets"][0].get("COLOR_0").is_none());
}

#[test]
fn white_colours_and_an_earlier_bake_are_replaced_unasked_but_a_tint_is_not() {
    let colored = |color: [f32; 4]| {
        let mut model = cube();
        model.set("COLOR_0", &[color; 24]);
        model
    };
    let baked = bake(&colored([1.0, 1.0, 1.0, 0.5]), "");
    assert_even_cube(&baked);
    assert!(bake(&baked, "").glb() == baked.glb());
    Folder::with(&colored([1.0, 0.8, 0.8, 1.0])).refuses(BAKE, "already has vertex colours");
}

#[test]
fn tangents_that_hold_smoothed_normals_are_replaced_only_with_overwrite() {
    let mut model = cube();
    let corners = model.vectors(&0.into());
    let smoothed: Vec<[f32; 4]> = corners
        .iter()
        .map(|at| at.normalize().extend(1.0).into())
        .collect();
    model.set("TANGENT", &smoothed);
    Folder::with(&model).refuses(BAKE, "smoothed normals in its tangents");
    assert_even_cube(&bake(&model, "--overwrite"));
}

#[test]
fn a_morph_target_of_colours_alone_keeps_its_place_and_moves_nothing() {
    let mut model = painted();
    model.first_mut()["targets"] = json!([{"COLOR_0": 4}]);
    let baked = bake(&model, "--overwrite");
    let target = &baked.first()["targets"][0];
    assert!(target.get("COLOR_0").is_none());
    let deltas = baked.read(&target["NORMAL"]);
    assert!(deltas.len() == 24 && deltas.iter().all(|delta| delta.truncate().length() == 0.0));
    assert_eq!(bake(&baked, "--overwrite").bin, baked.bin);
}

#[test]
fn alpha_is_one_where_there_was_none() {
    let mut rgb = cube();
    rgb.set("COLOR_0", &[[0.5; 3]; 24]);
    for model in [cube(), rgb] {
        let baked = bake(&model, "--overwrite");
        assert!(baked.get("COLOR_0").iter().all(|color| color.w == 1.0));
    }
}

#[test]
fn further_buffers_keep_their_numbers_and_extras() {
    let (mut model, folder) = (cube(), Folder::new());
    let indices = model.view_bytes(&3.into()).to_vec();
    folder.write("indices.bin", &indices);
    model.push(
        "buffers",
        json!({"byteLength": indices.len(), "uri": "indices.bin", "extras": 7}),
    );
    model.json["bufferViews"][3] = json!({"buffer": 1, "byteLength": indices.len()});
    folder.write("in.glb", &model.glb());
    folder.run(BAKE);
    let baked = folder.model("out.glb");
    assert_even_cube(&baked);
    assert_eq!(
        baked.json["buffers"][1],
        json!({"byteLength": 144, "uri": data_uri(&indices), "extras": 7})
    );
    crate::validator::assert_valid(&folder.path("out.glb"));
}

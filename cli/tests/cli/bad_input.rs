//! Truncated, inconsistent and oversized files get a message and change nothing.

use serde_json::{Value, json};

use crate::model::{Model, data_uri, list};
use crate::program::{BAKE, Folder, PREVIEW};
use crate::shapes::{Cube, character, cube};

#[test]
fn every_truncation_is_an_error() {
    let model = character();
    for whole in [model.glb(), model.gltf(&data_uri(&model.bin))] {
        inkhull_cli::bake_bytes(&whole).unwrap();
        for length in 0..whole.len() {
            assert!(
                inkhull_cli::bake_bytes(&whole[..length]).is_err(),
                "cut at {length}"
            );
        }
    }
}

#[test]
fn other_files_are_named_as_such() {
    let (model, folder) = (cube(), Folder::new());
    let glb = model.glb();
    let patched = |at: usize, byte: u8| [&glb[..at], &[byte], &glb[at + 1..]].concat();
    let cases: [(Vec<u8>, &str); 9] = [
        (Vec::new(), "the file is empty"),
        (glb[..900].into(), "truncated: it declares"),
        (patched(4, 1), "GLB version 1"),
        (patched(15, 255), "chunk 0 runs past the end"),
        (patched(16, b'X'), "no JSON chunk"),
        (
            b"Kaydara FBX Binary  \0".into(),
            "not a whole .glb, .vrm or UTF-8 .gltf",
        ),
        (b"[".repeat(100_000), "not a whole .glb"),
        (
            model.gltf(&data_uri(&model.bin[..500])),
            "buffer 0: it is truncated",
        ),
        (model.gltf("data:;base64,?"), "data URI is damaged"),
    ];
    folder.refuses(BAKE, "cannot read in.glb");
    for (bytes, cause) in cases {
        folder.write("in.glb", &bytes);
        folder.refuses(BAKE, cause);
        folder.refuses(PREVIEW, cause);
    }
}

#[test]
fn inconsistencies_name_their_place() {
    let cases = r#"
        /asset/version | "1.0" | only glTF 2
        /meshes | {} | "meshes" is not a list
        /meshes | [] | meshes[0] does not exist
        /meshes/0/primitives/0/mode | 0 | no triangles
        /meshes/0/primitives/0/mode | 9 | unknown mode 9
        /meshes/0/primitives/0/indices | 99 | primitive 0: accessors[99]
        /accessors/0/count | 4000000000 | accessor 0: its 4000000000 elements need
        /accessors/0/count | 1e300 | not a whole number
        /accessors/0/type | "VEC2" | POSITION: it has 2 components where 3
        /accessors/0/sparse | {"count": 1, "indices": {"bufferView": 0, "componentType": 5125}, "values": {"bufferView": 0}} | sparse index
        /accessors/1/count | 23 | "NORMAL" has 23 vertices but "POSITION" has 24
        /accessors/3/componentType | 5126 | indices must be unsigned
        /bufferViews/1/byteOffset | 1048576 | buffer view 1: it ends at byte
        /bufferViews/1/byteStride | 4 | a stride of 4
        /bufferViews/1/buffer | 3 | buffers[3] does not exist
        /images/0/bufferView | 11 | image 0: bufferViews[11] does not exist
        /skins/0/inverseBindMatrices | 10 | skin 0: accessors[10] does not exist
        /animations/0/samplers/0/input | 10 | animation 0: accessors[10]"#;
    for case in cases.trim().lines() {
        let [place, value, cause] = case
            .trim()
            .split(" | ")
            .collect::<Vec<_>>()
            .try_into()
            .unwrap();
        let (mut model, (owner, key)) = (character(), place.rsplit_once('/').unwrap());
        model.json.pointer_mut(owner).unwrap()[key] = serde_json::from_str(value).unwrap();
        Folder::with(&model).refuses(BAKE, cause);
    }
}

#[test]
fn an_index_out_of_range_names_the_mesh_as_plain_text() {
    let mut cube = Cube::new();
    cube.indices[7] = 24;
    let mut model = cube.model();
    model.json["meshes"][0]["name"] = "頭\u{1b}[2J".into();
    Folder::with(&model).refuses(
        BAKE,
        r#"mesh 0 "頭\u{1b}[2J": an index is 24 but there are 24"#,
    );
}

#[test]
fn counts_that_cost_the_file_nothing_are_not_believed() {
    for (count, cause) in [
        (4_000_000_000u32, "over the limit of 20,000,000"),
        (3_000_000, "declares 3000000 elements in a model of"),
    ] {
        let mut model = cube();
        let zeros = model.push(
            "accessors",
            json!({"componentType": 5126, "count": count, "type": "VEC3"}),
        );
        *model.first_mut() = json!({"attributes": {"POSITION": zeros}});
        Folder::with(&model).refuses(BAKE, cause);
    }
}

#[test]
fn limits_hold_however_often_the_same_data_is_used() {
    let mut model = cube();
    model.first_mut()["indices"] = model.indices(&[0, 1, 2].repeat(10_000)).into();
    let repeated = |item: &Value, times: usize| Value::from(vec![item.clone(); times]);

    let mut triangles = model.clone();
    triangles.json["meshes"][0]["primitives"] = repeated(model.first(), 2001);
    Folder::with(&triangles).refuses(BAKE, "20,010,000 triangles, over the limit");

    let mut morphs = model.clone();
    morphs.first_mut()["attributes"] = json!({"POSITION": 0});
    morphs.first_mut()["targets"] = repeated(&json!({"POSITION": 0}), 40_000);
    Folder::with(&morphs).refuses(BAKE, "vertices over all morph targets, over the limit");

    model.json["nodes"] = repeated(&json!({"mesh": 0}), 2001);
    model.json["scenes"][0]["nodes"] = (0..2001).collect();
    Folder::with(&model).refuses(PREVIEW, "over the limit of 20 million");
}

#[test]
fn an_oversized_file_is_not_read() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("in.glb"))
        .unwrap()
        .set_len((2 << 30) + 1)
        .unwrap();
    folder.refuses(BAKE, "over the limit of 2 GiB");
}

#[test]
fn bad_flags_are_refused() {
    let folder = Folder::with(&cube());
    for (flag, value, cause) in [
        ("--method", "best", "even, angle, sum"),
        ("--weld", "-1", "positive"),
        ("--weld", "nan", "positive"),
        ("--weld", "0,01", "such as 0.001"),
    ] {
        folder.refuses(&format!("{BAKE} {flag} {value}"), cause);
    }
}

/// The JSON pointer of every value below `value`.
fn pointers(value: &Value, at: &str, all: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten();
    let members = members.map(|(key, item)| (key.clone(), item));
    for (key, item) in members.chain((0..).map(|i| i.to_string()).zip(list(value))) {
        all.push(format!("{at}/{key}"));
        pointers(item, &format!("{at}/{key}"), all);
    }
}

#[test]
fn no_single_wrong_value_panics_or_writes_an_unreadable_file() {
    let mut flat = character();
    flat.unset("NORMAL");
    let wrong = json!(
        [null, -1, 0, 1, 3, 0.5, 4_294_967_295u32, "VEC4", [], [7], {
        }]
    );
    let (mut baked, mut refused) = (0, 0);
    for model in [character(), flat, crate::rims::cape()] {
        let mut places = Vec::new();
        pointers(&model.json, "", &mut places);
        for place in places
            .iter()
            .filter(|place| !place.contains("/min/") && !place.contains("/max/"))
        {
            for value in list(&wrong) {
                let mut changed: Model = model.clone();
                *changed.json.pointer_mut(place).unwrap() = value.clone();
                let Ok(output) = inkhull_cli::bake_bytes(&changed.glb()) else {
                    refused += 1;
                    continue;
                };
                baked += 1;
                assert!(
                    inkhull_cli::bake_bytes(&output).is_ok(),
                    "{place} = {value}"
                );
                if let Ok(outlined) = inkhull_cli::outline_bytes(&changed.glb()) {
                    let again = inkhull_cli::outline_bytes(&outlined);
                    assert!(again.is_ok(), "{place} = {value}");
                }
                // Only drawing reads these.
                let mut keys = "/nodes /scene /skins /materials /textures /images".split(' ');
                if keys.any(|key| place.starts_with(key)) {
                    let _ = inkhull_cli::preview_bytes(&output);
                }
            }
        }
    }
    assert!(
        baked > 500 && refused > 500,
        "{baked} baked, {refused} refused"
    );
}

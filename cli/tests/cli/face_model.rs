//! `face-map --model`.

use glam::{Vec2, vec2};
use image::DynamicImage;
use inkhull_testkit::corpus;
use inkhull_testkit::head::{head, unrolled};
use serde_json::json;

use crate::model::Model;
use crate::program::{Folder, assert_has, word};

const MAKE: &str = "face-map --model in.glb --size 256 -o map.png";

/// A head of the material "Skin" for each of `places`.
fn heads(unwrap: fn(Vec2) -> Vec2, places: &[[f32; 3]]) -> Model {
    let (mesh, mut model) = (head(unwrap), Model::new());
    let attributes =
        json!({"POSITION": model.floats(&mesh.positions), "TEXCOORD_0": model.floats(&mesh.uvs)});
    let indices = model.indices(&mesh.indices);
    for (index, place) in places.iter().enumerate() {
        let name = if index == 0 { "Skin" } else { "Other" };
        let material = model.push("materials", json!({"name": name}));
        model.mesh(json!([{"attributes": attributes, "indices": indices, "material": material}]));
        model.json["nodes"][index]["translation"] = json!(place);
    }
    model
}

fn degrees(map: &DynamicImage, uv: Vec2) -> f32 {
    let at = uv * map.width() as f32;
    (1.0 - 2.0 * map.to_rgba32f()[(at.x as u32, at.y as u32)][0])
        .acos()
        .to_degrees()
}

#[test]
fn the_face_is_found_and_its_map_comes_with_what_the_material_needs() {
    let folder = Folder::with(&heads(
        |at| unrolled(at) * 0.6,
        &[[0.0; 3], [0.0, -4.0, -1.0]],
    ));
    let advice = [
        "Face Mask to map-mask.png",
        "Mirror Center U to 0.3",
        "\"Skin\"",
    ];
    assert_has(&folder.run(MAKE).out, &advice);
    let cheek = unrolled(vec2(40.0, 20.0)) * 0.6;
    let made = degrees(&folder.image("map.png"), cheek);
    assert!((made - 130.0).abs() < 3.0);

    // Painted over and brought back, it keeps its place on the model.
    folder.run("face-map --map map.png --export-masks masks");
    let printed = folder.run("face-map masks --model in.glb -o back.png");
    assert!(printed.out.contains("Mirror Center U to 0.3"));
    assert!((degrees(&folder.image("back.png"), cheek) - made).abs() < 2.0);
    assert!(folder.read("back-mask.png") == folder.read("map-mask.png"));
}

#[test]
fn the_preview_lights_one_cheek_of_an_off_centre_or_a_stacked_face() {
    type Unwrap = fn(Vec2) -> Vec2;
    let unwraps: [Unwrap; 2] = [
        |at| unrolled(at) * 0.6,
        |at| unrolled(vec2(at.x.abs(), at.y)),
    ];
    for unwrap in unwraps {
        let folder = Folder::with(&heads(unwrap, &[[0.0; 3]]));
        folder.run(MAKE);
        let printed = folder.run(crate::face_strip::STRIP);
        assert_eq!(printed.err, "");
        let strip = folder.image("out.png").into_rgb8();
        let (width, height) = (strip.width() / 6, strip.height() / 2);
        let lit = |row: u32| {
            [-30, 30].map(|x| {
                strip[((3 * width + 128).strict_add_signed(x), row * height + 110)][1] > 216
            })
        };
        assert_eq!([lit(0), lit(1)], [[false, true], [true, false]]);
    }
}

#[test]
fn a_model_that_faces_backward_gets_the_same_map() {
    let mut model = heads(unrolled, &[[0.0; 3]]);
    model.json["nodes"][0]["rotation"] = json!([0, 1, 0, 0]);
    let turned = Folder::with(&model);
    turned.run(&format!("{MAKE} --front 180"));
    model.json["extensions"] = json!({"VRM": {}});
    let vrm = Folder::with(&model);
    vrm.run(MAKE);
    assert!(turned.read("map.png") == vrm.read("map.png"));
    assert!((degrees(&vrm.image("map.png"), unrolled(vec2(40.0, 20.0))) - 130.0).abs() < 3.0);
}

#[test]
fn doubt_missing_uvs_and_a_file_in_the_way_are_named() {
    let mut model = heads(unrolled, &[[-1.5, 0.0, 0.0], [1.5, 0.0, 0.0]]);
    let folder = Folder::with(&model);
    let refuses = |flags: &str, cause: &str| folder.refuses(&format!("{MAKE} {flags}"), cause);
    refuses("", "--face-material which of [\"Skin\", \"Other\"]");
    refuses(
        "--face-material Face",
        "no material \"Face\"; it has [\"Skin\", \"Other\"]",
    );
    refuses("--face-material Skin --face-uv 2", "the UV sets [0]");
    refuses("--face-material Skin --nose 9", "from 0 to 2");

    // The head bone settles it.
    model.json["extensions"] =
        json!({"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 1}}}}});
    folder.write("in.glb", &model.glb());
    folder.write("map-mask.png", b"the artist's own");
    refuses("", "would replace map-mask.png");
    std::fs::remove_file(folder.path("map-mask.png")).unwrap();
    assert!(folder.run(MAKE).out.contains("\"Other\""));

    model.unset("TEXCOORD_0");
    folder.write("in.glb", &model.glb());
    refuses("--face-material Skin", "has no UVs");
}

#[test]
fn a_face_mask_that_was_painted_on_is_kept_even_if_its_labels_were() {
    let folder = Folder::with(&heads(unrolled, &[[0.0; 3]]));
    folder.run(MAKE);
    folder.run(MAKE);
    let file = std::io::Cursor::new(folder.read("map-mask.png"));
    let reader = png::Decoder::new(file).read_info().unwrap();
    let mut texels = folder.image("map-mask.png").into_luma8().into_raw();
    texels[0] ^= 255;
    let mut painted = Vec::new();
    let encoder = png::Encoder::with_info(&mut painted, reader.info().clone()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&texels).unwrap();
    writer.finish().unwrap();
    folder.write("map-mask.png", &painted);

    folder.refuses(MAKE, "would replace map-mask.png");
    assert!(folder.read("map-mask.png") == painted);
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_real_faces_are_found_and_placed() {
    for (path, advice) in [
        (
            corpus::character("Vita"),
            ["\"F00_000_00_Face_00_SKIN\"", "map-mask.png."],
        ),
        (
            corpus::character("SeedSan"),
            ["\"body_bake\"", "midline is at U = 0.3301"],
        ),
        (
            corpus::folder().join("Godette.vrm"),
            ["\"Face\"", "Two Sided."],
        ),
    ] {
        let line = format!("face-map --model {} -o map.png", word(&path));
        assert_has(&Folder::new().run(&line).out, &advice);
    }
}

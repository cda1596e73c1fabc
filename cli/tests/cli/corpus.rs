//! Real files from `../shared/models`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};
use inkhull_testkit::corpus;
use serde_json::{Value, json};

use crate::keeping::assert_nothing_lost;
use crate::model::Model;
use crate::pictures::{ink, panels};
use crate::program::{Folder, PREVIEW, bake, word};
use crate::validator;

const TOKYO: &str = "LittlestTokyo.glb";

fn find(folder: &Path, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).expect("../shared/models is missing") {
        let path = entry.unwrap().path();
        if path.is_dir() {
            find(&path, found);
        } else if path
            .extension()
            .is_some_and(|kind| kind == "glb" || kind == "gltf" || kind == "vrm")
        {
            found.push(path.into_os_string().into_string().unwrap());
        }
    }
}

fn models() -> Vec<String> {
    let mut found = Vec::new();
    find(&corpus::folder(), &mut found);
    assert!(found.len() >= 19, "{found:?}");
    found
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_bakes_and_outlines_whole_with_no_new_validator_error() {
    for path in models() {
        println!("{path}");
        let folder = Folder::new();
        let mut old = None;
        for command in ["bake", "outline"] {
            let flags = if command == "bake" { "--overwrite" } else { "" };
            folder.run(&format!(
                "{command} {} -o out.glb {flags}",
                word(path.as_ref())
            ));
            let mut errors = validator::errors(&folder.path("out.glb"));
            errors.retain(|error| {
                !old.get_or_insert_with(|| validator::errors(Path::new(&path)))
                    .contains(error)
            });
            assert_eq!(errors, [""; 0]);
            folder.run(&format!("{command} out.glb -o again.glb"));
            assert!(
                folder.read("again.glb") == folder.read("out.glb"),
                "{command:?} twice"
            );
        }

        let input = fs::read(&path).unwrap();
        if !path.ends_with(".gltf") && !path.ends_with(TOKYO) {
            let before = Model::from_glb(&input);
            let after = Model::from_glb(&inkhull_cli::bake_bytes(&input).unwrap());
            assert_nothing_lost(&before, &after);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_draco_bakes_with_closed_seams_and_whole_animations() {
    for (name, triangles) in [
        (TOKYO, 141_802),
        ("RiggedFigureDraco/RiggedFigure.gltf", 256),
    ] {
        let (folder, path) = (Folder::new(), corpus::folder().join(name));
        let flags = "-o out.glb --overwrite --keep-geometry";
        folder.run(&format!("bake {} {flags}", word(&path)));
        let (baked, input) = (folder.model("out.glb"), fs::read(&path).unwrap());
        let count = baked
            .primitives()
            .map(|primitive| baked.triangles(primitive).len());
        assert_eq!(count.sum::<usize>(), triangles);
        assert!(!baked.json.to_string().contains("draco"));

        let (mut seams, mut torn) = (0, 0);
        for primitive in baked.primitives() {
            let mut first = HashMap::new();
            let positions = baked.positions(primitive);
            for (position, offset) in positions.iter().zip(baked.offsets(primitive, None)) {
                if let Some(other) = first.insert(position.to_array().map(f32::to_bits), offset) {
                    seams += 1;
                    torn += usize::from(other.distance(offset) > 0.05);
                }
            }
        }
        // Tokyo has sheets that lie back to back, and they must part.
        assert!(seams > 200 && torn * 200 < seams, "{torn} of {seams}");

        let before = match name {
            TOKYO => Model::from_glb(&input),
            _ => Model {
                json: serde_json::from_slice(&input).unwrap(),
                bin: fs::read(path.with_file_name("RiggedFigure0.bin")).unwrap(),
            },
        };
        assert_eq!(baked.json["animations"], before.json["animations"]);
        for sampler in before.json["animations"][0]["samplers"].as_array().unwrap() {
            for keys in [&sampler["input"], &sampler["output"]] {
                assert_eq!(baked.read(keys), before.read(keys));
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_previews_show_the_model() {
    for path in models() {
        let folder = Folder::new();
        folder.run(&format!("preview {} -o out.png", word(path.as_ref())));
        let after = &panels(&folder, "out.png", 2)[1];
        let drawn = after
            .enumerate_pixels()
            .filter(|&(_, y, pixel)| pixel != after.get_pixel(0, y))
            .count();
        assert!(
            drawn > 20_000 && drawn > ink(after) * 2,
            "{path}: {drawn} pixels, {} of ink",
            ink(after)
        );
    }
}

/// Her irises are painted green here, which nothing else on her is.
#[test]
#[ignore = "needs ../shared"]
fn corpus_vita_keeps_her_eyes() {
    let mut model = Model::from_glb(&fs::read(corpus::character("Vita")).unwrap());
    let materials = model.json["materials"].as_array_mut().unwrap();
    let is_iris = |material: &&mut Value| material["name"].as_str().unwrap().contains("EyeIris");
    let iris = materials.iter_mut().find(is_iris).unwrap();
    iris["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 1, 0, 1]);
    let irises = |width: &str| -> Vec<usize> {
        let folder = Folder::with(&model);
        folder.run(&format!("{PREVIEW} --width {width}"));
        let is_green = |&&Rgb([r, g, b]): &&Rgb<u8>| g > 60 && r.max(b) < g / 2;
        let green = |panel: &RgbImage| panel.pixels().filter(is_green).count();
        panels(&folder, "out.png", 2).iter().map(green).collect()
    };
    // Against the thinnest line too, so that two blotted panels cannot pass.
    let thin = irises("1")[0];
    for width in ["3", "6"] {
        let found = irises(width);
        assert!(
            thin > 50 && found[1] * 10 >= thin.max(found[0]) * 8,
            "{thin}, {found:?}"
        );
    }
}

/// The file exists to show that its normal map is right with its own tangents, mirrored ones too.
#[test]
#[ignore = "needs ../shared"]
fn corpus_generated_tangents_match_authored_ones() {
    let mut model =
        Model::from_glb(&fs::read(corpus::folder().join("NormalTangentMirrorTest.glb")).unwrap());
    let authored = model.unset("TANGENT");
    let baked = bake(&model, "--keep-geometry");
    let generated = baked.get("TANGENT");
    assert_eq!(generated.len(), 2770);
    for (generated, authored) in generated.iter().zip(model.read(&authored)) {
        assert!(
            generated.abs_diff_eq(authored, 0.01),
            "{generated} is not {authored}"
        );
    }
}

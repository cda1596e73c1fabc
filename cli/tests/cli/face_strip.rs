//! `preview --face-map`.

use image::RgbImage;
use serde_json::json;

use crate::model::Model;
use crate::program::Folder;
use crate::shapes::{Cube, cube};

const COSINE: &[u8] = include_bytes!("../../../tests/released/cli/face-map-1-cosine.png");
pub const STRIP: &str = "preview in.glb --face-map map.png -o out.png";

fn folder(model: &Model, map: &[u8]) -> Folder {
    let folder = Folder::with(model);
    folder.write("map.png", map);
    folder
}

/// For each frame, the lit and shaded pixels across the middle of a white face.
fn rows(folder: &Folder) -> Vec<Vec<bool>> {
    let strip: RgbImage = folder.image("out.png").into_rgb8();
    let (width, height) = (strip.width() / 6, strip.height() / 2);
    let row = |frame: u32| {
        let pixel = |x: u32| strip[(frame % 6 * width + x, frame / 6 * height + 128)];
        (38..218).map(|x| pixel(x)[1] > 216).collect()
    };
    (0..12).map(row).collect()
}

#[track_caller]
pub fn assert_follows_the_masks(folder: &Folder) {
    let dark_twelfths = [0, 1, 2, 3, 6, 9, 12, 9, 6, 3, 2, 1];
    for (frame, row) in rows(folder).into_iter().enumerate() {
        let dark = row.iter().filter(|lit| !**lit).count();
        assert!(
            dark.abs_diff(15 * dark_twelfths[frame]) <= 2,
            "frame {frame}: {dark} dark pixels"
        );
        // The character's left is the viewer's right.
        assert!(
            row.is_sorted_by_key(|&lit| lit == (frame <= 6)),
            "frame {frame}"
        );
    }
}

/// A cube of the material "顔", whose first UVs are stacked, behind which is one of "Body".
fn two_materials() -> Model {
    let (cube, mut model) = (Cube::new(), cube());
    let mut body = model.first().clone();
    body["material"] = 1.into();
    let mirrored = cube.uvs.iter().enumerate();
    let mirrored: Vec<[f32; 2]> = mirrored
        .map(|(i, &[u, v])| [if i < 12 { u } else { 1.0 - u }, v])
        .collect();
    model.first_mut()["attributes"]["TEXCOORD_1"] = body["attributes"]["TEXCOORD_0"].clone();
    model.set("TEXCOORD_0", &mirrored);
    model.first_mut()["material"] = 0.into();
    model.json["materials"] = json!([{"name": "顔"}, {"name": "Body"}]);
    model.mesh(json!([body]));
    model.json["nodes"][1]["translation"] = json!([0, -5, -5]);
    model
}

#[test]
fn the_face_and_its_uv_set_can_be_chosen_and_stacked_uvs_get_a_warning() {
    let folder = folder(&two_materials(), COSINE);
    let run = |flags: &str| folder.run(&format!("{STRIP} {flags}")).err;
    assert!(run("--face-material 顔").contains("stacked"));
    assert_eq!(run("--face-material 顔 --face-uv 1"), "");
    assert_follows_the_masks(&folder);
}

#[test]
fn unclear_faces_and_unusable_maps_are_refused() {
    let folder = folder(&two_materials(), COSINE);
    let refuses = |flags: &str, cause: &str| folder.refuses(&format!("{STRIP} {flags}"), cause);
    refuses("", "--face-material which of [\"顔\", \"Body\"]");
    refuses("--face-material Face", "no material \"Face\"");
    refuses("--face-material Body --face-uv 1", "TEXCOORD_1 is missing");
    folder.refuses(
        &STRIP.replace("out.png", "./map.png"),
        "both the face map and the output",
    );

    folder.write("map.png", &COSINE[..COSINE.len() - 30]);
    refuses("", "cannot read map.png");
    let mut newer = Vec::new();
    let mut encoder = png::Encoder::new(&mut newer, 1, 1);
    encoder
        .add_text_chunk("Inkhull face map".into(), "2 cosine".into())
        .unwrap();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0])
        .unwrap();
    folder.write("map.png", &newer);
    refuses("", "needs a newer inkhull-cli");
}

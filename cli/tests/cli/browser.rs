//! The output of `outline`, drawn by three.js in Chromium with no code of ours.

use glam::Quat;
use image::{Rgb, RgbImage, imageops};
use serde_json::json;

use crate::model::Model;
use crate::node;
use crate::program::Folder;
use crate::shapes::{Cube, sheet, skin};

/// A red box with hard edges and a red sheet beside it. A clip bends both and raises the sheet.
fn actor() -> Model {
    let mut model = Cube::new().model();
    let mut flag = sheet(&mut model, 4, 1.4);
    flag["targets"] = json!([{"POSITION": model.floats(&[[0.0, 1.0, 0.0]; 25])}]);
    model.mesh(json!([flag]));
    let red = json!({"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0});
    model.push(
        "materials",
        json!({"pbrMetallicRoughness": red, "doubleSided": true}),
    );
    for mesh in 0..2 {
        model.json["meshes"][mesh]["primitives"][0]["material"] = 0.into();
    }
    let [_, tip] = skin(&mut model, |at| 0.5 + 0.4 * at.y);
    let times = model.floats(&[[0.0], [1.0]]);
    let turns = [0.0, 1.2].map(|angle| Quat::from_rotation_z(angle).to_array());
    model.json["animations"] = json!([{
        "samplers": [
            {"input": times, "output": model.floats(&turns)},
            {"input": times, "output": model.floats(&[[0.0], [1.0]])},
        ],
        "channels": [
            {"sampler": 0, "target": {"node": tip, "path": "rotation"}},
            {"sampler": 1, "target": {"node": 1, "path": "weights"}},
        ],
    }]);
    model
}

fn is_red(&Rgb([r, g, b]): &Rgb<u8>) -> bool {
    r > 150 && g < 90 && b < 90
}

/// The pixels of the body, of the ink, and of the body where it touches the paper.
fn count(frame: &RgbImage) -> [usize; 3] {
    let paper = |x: u32, y: u32| {
        frame
            .get_pixel_checked(x, y)
            .is_some_and(|p| p.0 == [255; 3])
    };
    let bare = |&(x, y, pixel): &(u32, u32, &Rgb<u8>)| {
        let near = [
            (x.wrapping_sub(2), y),
            (x + 2, y),
            (x, y.wrapping_sub(2)),
            (x, y + 2),
        ];
        is_red(pixel) && near.iter().any(|&(x, y)| paper(x, y))
    };
    [
        frame.pixels().filter(|pixel| is_red(pixel)).count(),
        frame
            .pixels()
            .filter(|pixel| pixel.0 == [0, 0, 255])
            .count(),
        frame.enumerate_pixels().filter(bare).count(),
    ]
}

#[test]
#[ignore = "needs Node.js, npm and Chromium"]
fn three_js_draws_a_closed_line_at_rest_and_in_a_clip() {
    let folder = Folder::with(&actor());
    folder.run("outline in.glb -o out.glb --width 0.08 --color 0000ff");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/three.mjs");
    let [model, picture] = ["out.glb", "out.png"].map(|name| folder.path(name));
    let arguments = [
        script.as_ref(),
        "node_modules/three".as_ref(),
        model.as_ref(),
        picture.as_ref(),
    ];
    node::run("three@0.188.0", &arguments);

    let picture = folder.image("out.png").into_rgb8();
    let frames = [0, 400].map(|left| imageops::crop_imm(&picture, left, 0, 400, 400).to_image());
    for frame in &frames {
        let [body, ink, bare] = count(frame);
        assert!(
            body > 20_000 && (3000..body / 3).contains(&ink) && bare == 0,
            "{body} {ink} {bare}"
        );
    }
    let moved = frames[0]
        .pixels()
        .zip(frames[1].pixels())
        .filter(|(a, b)| is_red(a) != is_red(b));
    assert!(moved.count() > 5000);
}

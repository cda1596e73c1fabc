//! What `demo` and `preview` draw.

use image::{Rgb, RgbImage, imageops};
use serde_json::json;

use crate::model::Model;
use crate::program::{Folder, PREVIEW, assert_has};
use crate::shapes::{CORNER, character, cube, png, sheet, texture};

/// Equal panels without the gutters between them and the labels below.
pub fn panels(folder: &Folder, name: &str, count: u32) -> Vec<RgbImage> {
    let sheet = folder.image(name).into_rgb8();
    let width = (sheet.width() + 6) / count - 6;
    (0..count)
        .map(|i| {
            imageops::crop_imm(&sheet, i * (width + 6), 0, width, sheet.height() - 128).to_image()
        })
        .collect()
}

fn is_ink(pixel: &Rgb<u8>) -> bool {
    pixel.0 == [0x1d, 0x14, 0x33]
}

pub fn ink(panel: &RgbImage) -> usize {
    panel.pixels().filter(|pixel| is_ink(pixel)).count()
}

fn is_red(&Rgb([r, g, b]): &Rgb<u8>) -> bool {
    r > 150 && g < 50 && b < 50
}

fn red(panel: &RgbImage) -> usize {
    panel.pixels().filter(|pixel| is_red(pixel)).count()
}

/// Red pixels with the paper two pixels away, past the anti-aliased edge: holes in the outline.
fn gaps(panel: &RgbImage) -> usize {
    let paper = |x: u32, y: u32| panel.get_pixel(x, y)[1] > 220;
    let is_gap = |x, y| paper(x - 2, y) || paper(x + 2, y) || paper(x, y - 2) || paper(x, y + 2);
    panel
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| is_red(pixel) && is_gap(x, y))
        .count()
}

fn preview(model: &Model, flags: &str) -> Vec<RgbImage> {
    let folder = Folder::with(model);
    assert_eq!(folder.run(&format!("{PREVIEW} {flags}")).err, "");
    assert!(folder.read("in.glb") == model.glb());
    panels(&folder, "out.png", 2)
}

#[test]
fn the_demo_draws_the_picture_in_the_docs() {
    let folder = Folder::new();
    folder.run("demo");
    let [raw, sum, even] = <[RgbImage; 3]>::try_from(panels(&folder, "demo.png", 3))
        .unwrap()
        .map(|panel| ink(&panel));
    assert!(
        raw > 2000 && even > raw * 3 / 2 && even > sum * 3 / 2,
        "{raw}, {sum} and {even} pixels of ink"
    );

    let docs = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/demo.png");
    let [drawn, docs] =
        [folder.path("demo.png"), docs.into()].map(|path| image::open(path).unwrap().into_rgb8());
    assert_eq!(drawn.dimensions(), docs.dimensions());
    // Sines differ in their last bit between platforms, which moves a sample here and there.
    let changed = drawn
        .iter()
        .zip(docs.iter())
        .filter(|(a, b)| a.abs_diff(**b) > 32)
        .count();
    assert!(
        changed < 300,
        "stale: cargo run --release -- demo -o docs/images/demo.png"
    );
}

#[test]
fn a_skinned_textured_cube_is_torn_before_and_closed_after() {
    let panels = preview(&character(), "--turn 45 --width 12");
    assert!(panels.iter().all(|panel| red(panel) > 200_000));
    let [before, after] = [0, 1].map(|i| gaps(&panels[i]));
    assert!(before > 20 && after == 0, "{before} and {after} gaps");
    // Anti-aliasing leaves many shades between ink and paper.
    let shades: std::collections::HashSet<u8> = panels[1]
        .pixels()
        .map(|pixel| pixel[1])
        .filter(|g| (60..200).contains(g))
        .collect();
    assert!(shades.len() > 8);
}

#[test]
fn the_line_has_the_width_asked_for_under_any_node_scale() {
    for (scale, method, expected) in [
        ([1.0, 1.0, 1.0], "even", 20.0 * CORNER),
        ([-0.001, 0.002, 0.0005], "even", 20.0 * CORNER),
        ([1.0, 1.0, 1.0], "sum", 20.0 / 3f32.sqrt()),
    ] {
        let mut model = character();
        model.json["nodes"][1]["scale"] = json!(scale);
        let after = &preview(&model, &format!("--turn 0 --width 20 --method {method}"))[1];
        let row = (0..after.width())
            .filter(|&x| is_ink(after.get_pixel(x, after.height() / 2)))
            .count();
        assert!(
            (row as f32 / 2.0 - expected).abs() <= 1.5,
            "{row} pixels on two sides for {method} at {scale:?}"
        );
        assert!(red(after) > 200_000);
    }
}

#[test]
fn joints_pose_a_skinned_mesh_and_its_own_node_does_not() {
    let mut model = character();
    model.json["nodes"][0]["scale"] = json!([1.0, 0.1, 1.0]);
    model.json["nodes"][1]["scale"] = json!([0.1, 1.0, 0.1]);
    let after = &preview(&model, "")[1];
    let reds = || after.enumerate_pixels().filter(|pixel| is_red(pixel.2));
    let width =
        reds().map(|pixel| pixel.0).max().unwrap() - reds().map(|pixel| pixel.0).min().unwrap();
    assert!((80..140).contains(&width), "{width}");
}

#[test]
fn a_width_mask_of_zero_draws_no_line() {
    let mut model = character();
    model.set("COLOR_0", &[[0.0; 4]; 24]);
    let folder = Folder::with(&model);
    let printed = folder.run(PREVIEW);
    assert_has(&printed.err, &["vertex alpha"]);
    for panel in panels(&folder, "out.png", 2) {
        assert!(ink(&panel) == 0 && red(&panel) > 200_000);
    }
}

#[test]
fn a_sheet_has_a_line_only_after_a_bake_with_rims() {
    let mut model = Model::new();
    let sheet = sheet(&mut model, 2, 0.0);
    model.mesh(json!([sheet]));
    let inks = |flags: &str| -> Vec<usize> { preview(&model, flags).iter().map(ink).collect() };
    assert!(matches!(inks("")[..], [0, (4000..)]));
    assert_eq!(inks("--keep-geometry"), [0, 0]);
}

#[test]
fn textures_that_cannot_be_decoded_give_base_colours_and_one_warning() {
    let mut model = cube();
    let view = model.view(b"\xabKTX 20\xbb\r\n\x1a\n");
    model.json["images"] = json!([{"bufferView": view, "mimeType": "image/ktx2"}]);
    model.json["textures"] =
        json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}, {"source": 0}]);
    let primitives = [0, 1].map(|index| {
        let surface =
            json!({"baseColorFactor": [1, 0, 0, 1], "baseColorTexture": {"index": index}});
        let mut primitive = model.first().clone();
        primitive["material"] = model
            .push("materials", json!({"pbrMetallicRoughness": surface}))
            .into();
        primitive
    });
    model.json["meshes"][0]["primitives"] = json!(primitives);
    let folder = Folder::with(&model);
    let printed = folder.run(PREVIEW).err;
    assert!(
        printed.lines().count() == 1 && printed.contains("and 1 more"),
        "{printed}"
    );
    assert!(red(&panels(&folder, "out.png", 2)[1]) > 200_000);
}

#[test]
fn cut_out_texels_hide_body_and_hull() {
    let mut model = cube();
    let view = model.view(&png([255, 0, 0, 0]));
    texture(
        &mut model,
        json!({"bufferView": view, "mimeType": "image/png"}),
    );
    model.json["materials"][0]["alphaMode"] = "MASK".into();
    let after = &preview(&model, "")[1];
    assert_eq!((ink(after), red(after)), (0, 0));
}

#[test]
fn a_texture_whose_palette_ends_within_a_colour_is_a_warning() {
    let mut model = cube();
    let view = model.view(include_bytes!(
        "../../../fuzz/seeds/mask_files/partial-palette.png"
    ));
    texture(
        &mut model,
        json!({"bufferView": view, "mimeType": "image/png"}),
    );
    let printed = Folder::with(&model).run(PREVIEW);
    assert!(printed.err.contains("left out: its palette is corrupt"));
}

#[test]
fn a_missing_texture_is_a_warning_and_broken_nodes_an_error() {
    let mut model = cube();
    texture(&mut model, json!({"uri": "lost.png"}));
    assert!(
        Folder::with(&model)
            .run(PREVIEW)
            .err
            .contains("warning: image 0 is left out")
    );
    for (node, cause) in [
        (json!({"mesh": 0, "children": [0]}), "cycle"),
        (
            json!({"mesh": 0, "children": [4]}),
            "nodes[4] does not exist",
        ),
        (
            json!({"mesh": 0, "scale": [0, 0, 0]}),
            "no triangles with a size",
        ),
    ] {
        model.json["nodes"][0] = node;
        Folder::with(&model).refuses(PREVIEW, cause);
    }
}

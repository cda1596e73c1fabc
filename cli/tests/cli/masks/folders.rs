//! Folders as artists keep them, and maps cut into masks again.

use std::fs;

use image::{DynamicImage, GrayImage};

use super::{HEIGHT, WIDTH, mask};
use crate::program::{Folder, word};

/// The largest difference between two maps, in degrees.
fn difference(a: &DynamicImage, b: &DynamicImage) -> f32 {
    let degrees = |map: &DynamicImage| -> Vec<f32> {
        let texels = map.to_luma32f().into_raw().into_iter();
        texels
            .map(|value| (1.0 - 2.0 * value).acos().to_degrees())
            .collect()
    };
    let pairs = degrees(a).into_iter().zip(degrees(b));
    pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn a_jpeg_among_the_masks_is_read_and_a_targa_is_not_passed_over() {
    let folder = Folder::with_masks(5);
    let expected = folder.map(".");
    fs::remove_file(folder.path("3.png")).unwrap();
    let picture = GrayImage::from_raw(WIDTH as u32, HEIGHT as u32, mask(2, 5)).unwrap();
    picture.save(folder.path("3.jpg")).unwrap();
    assert!(difference(&folder.map("."), &expected) < 0.5);

    fs::rename(folder.path("3.jpg"), folder.path("3.tga")).unwrap();
    folder.refuses("face-map . -o out/map.png", "3.tga");
}

#[test]
fn a_map_with_no_label_as_the_first_editor_saved_is_left_out() {
    let folder = Folder::with_masks(5);
    let expected = folder.map(".");
    expected.save(folder.path("FaceMap.png")).unwrap();
    for masks in [".", "1.png 2.png 3.png 4.png 5.png FaceMap.png"] {
        let (map, printed) = folder.try_map(masks);
        assert!(map == expected && printed.err.contains("FaceMap.png is not black and white"));
    }
}

#[test]
fn a_grey_shadow_on_white_gives_the_map_that_a_black_one_does() {
    let folder = Folder::with_masks(5);
    let expected = folder.map(".");
    for index in 0..5 {
        let grey: Vec<u8> = mask(index, 5).iter().map(|lit| 128 + lit / 2).collect();
        folder.save_grey(&format!("{}.png", index + 1), &grey);
    }
    assert!(difference(&folder.map("."), &expected) < 0.5);
}

#[test]
fn lil_toons_map_has_the_left_in_red_and_its_mirror_image_in_green() {
    let map = Folder::with_masks(3)
        .map(". --layout liltoon")
        .into_rgba16();
    for (x, y, texel) in map.enumerate_pixels() {
        assert_eq!(texel.0[1..], [map[(WIDTH as u32 - 1 - x, y)][0], 0, 65535]);
    }
    // The middle mask's edge is at 56, and lilToon's 90 degrees is a half.
    assert!(map[(55, 0)][0] < 32768 && map[(56, 0)][0] > 32768);
}

#[test]
fn exported_masks_come_back_as_the_map_and_never_replace_painted_ones() {
    for (layout, first) in [("inkhull", "cut/1.png"), ("liltoon", "cut/right/1.png")] {
        let folder = Folder::with_masks(9);
        let expected = folder.map(&format!(". --layout {layout}"));
        fs::copy(folder.path("out/map.png"), folder.path("out/kept.png")).unwrap();
        let export = "face-map --map out/kept.png --export-masks cut";
        folder.run(export);
        folder.run(export);
        assert!(difference(&folder.map(&format!("cut --layout {layout}")), &expected) < 0.6);

        fs::write(folder.path(first), "painted").unwrap();
        folder.refuses(export, "painted on");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_the_edge_does_not_scallop_along_the_chin() {
    let cases = inkhull_testkit::corpus::folder().join("../cases");
    let masks = word(&cases.join("chin"));
    let map = Folder::new()
        .map(&format!("{masks} --linear-angle"))
        .into_luma16();
    let truth = image::open(cases.join("chin-truth.png"))
        .unwrap()
        .into_luma16();
    let judged = map.iter().zip(truth.iter()).filter(|pair| *pair.1 > 0);
    let worst = judged
        .map(|(value, truth)| value.abs_diff(*truth))
        .max()
        .unwrap();
    assert!(f32::from(worst) * 180.0 / 65535.0 < 0.1);
}

#[test]
fn masks_for_both_sides_give_a_two_sided_map_and_no_word_of_a_midline() {
    let folder = Folder::new();
    for index in 0..3 {
        for side in ["left", "right"] {
            folder.save_grey(&format!("cut/{side}/{index}.png"), &mask(index, 3));
        }
    }
    let advice = folder.try_map("cut").1.out;
    assert!(
        advice.contains("Two Sided") && !advice.contains("midline"),
        "{advice}"
    );
}

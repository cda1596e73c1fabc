//! Bad input gets a message that names the file, and nothing is written.

use std::fs;

use super::mask;
use crate::program::{Folder, assert_has};

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, words: &[&str]) {
    folder.write("out/map.png", b"the old map");
    let line = format!("face-map {arguments} -o out/map.png");
    assert_has(&folder.refuses(&line, words[0]), words);
}

#[test]
fn wrong_numbers_of_masks_or_angles() {
    let folder = Folder::with_masks(65);
    assert_refused(&folder, "7.png", &["7.png is the only mask"]);
    assert_refused(&folder, ".", &["65.png", "2 to 64 masks"]);
    assert_refused(
        &folder,
        "1.png 9.png --angles 0,90,180",
        &["2 masks but 3 angles"],
    );
    assert_refused(&folder, "1.png 9.png --angles -90,90", &["-90 is outside"]);
    assert_refused(
        &folder,
        "1.png 9.png --angles 90,0 --strip out/strip.png",
        &["opposite order"],
    );
    fs::create_dir(folder.path("empty")).unwrap();
    assert_refused(&folder, "empty", &["empty holds no PNG"]);
}

#[test]
fn wrong_sizes() {
    let folder = Folder::with_masks(2);
    image::GrayImage::new(64, 32)
        .save(folder.path("small.png"))
        .unwrap();
    assert_refused(
        &folder,
        "1.png 2.png small.png",
        &["small.png is 64 x 32", "1.png is 120 x 40"],
    );
    for side in [8193, 2_000_000_000] {
        let header = png::Encoder::new(
            fs::File::create(folder.path("huge.png")).unwrap(),
            side,
            side,
        );
        drop(header.write_header().unwrap());
        assert_refused(
            &folder,
            "huge.png 2.png",
            &["huge.png", "the limit is 8192 x 8192"],
        );
    }
}

#[test]
fn missing_corrupt_and_truncated_files() {
    let folder = Folder::with_masks(3);
    assert_refused(&folder, "1.png missing.png", &["missing.png"]);
    let whole = fs::read(folder.path("2.png")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 30] ^= 0x10;
    for bytes in [
        &b""[..],
        b"8BPS, a Photoshop file",
        &whole[..20],
        &whole[..whole.len() - 30],
        &flipped,
        include_bytes!("../../../../fuzz/seeds/mask_files/partial-palette.png"),
    ] {
        fs::write(folder.path("2.png"), bytes).unwrap();
        assert_refused(
            &folder,
            "1.png 2.png 3.png",
            &["cannot read 2.png", "corrupt"],
        );
    }
}

#[test]
fn shadows_on_a_clear_layer_need_the_option() {
    let folder = Folder::new();
    for index in 0..3 {
        let pixels: Vec<u8> = mask(index, 3).iter().flat_map(|grey| [0, !grey]).collect();
        folder.save(
            &format!("{index}.png"),
            &pixels,
            png::ColorType::GrayscaleAlpha,
            png::BitDepth::Eight,
        );
    }
    assert_refused(&folder, ".", &["set transparency to lit"]);
}

#[test]
fn no_output_replaces_a_mask_or_the_other_output() {
    let folder = Folder::with_masks(3);
    for arguments in [
        "1.png 2.png 3.png -o ./2.png",
        ". -o 2.png",
        ". -o map.png --strip 2.png",
    ] {
        let line = format!("face-map {arguments}");
        folder.refuses(&line, "2.png is both a mask and an output");
    }
    assert_refused(&folder, ". --strip out/map.png", &["cannot both be"]);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_other_is() {
    let folder = Folder::with_masks(3);
    let line = "face-map . -o lost/map.png --strip strip.png";
    folder.refuses(line, "lost/map.png: its folder does not exist");
}

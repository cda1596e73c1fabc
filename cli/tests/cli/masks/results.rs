//! What the command writes.

use std::fs;

use image::ColorType as Stored;
use png::{BitDepth, ColorType};

use super::{HEIGHT, WIDTH, mask};
use crate::program::{Folder, assert_has};

/// The map's values along its top row, from 0 to 1.
fn row(map: &image::DynamicImage, channel: usize) -> Vec<f32> {
    map.to_rgba32f()
        .pixels()
        .take(WIDTH)
        .map(|pixel| pixel[channel])
        .collect()
}

#[test]
fn the_map_is_16_bit_grey_on_the_cosine_unless_asked_otherwise() {
    let folder = Folder::with_masks(3);
    // The middle mask's edge is at 56, so texel 18 is a third of the way from 0 to 90 degrees.
    let cosine = |degrees: f32| (1.0 - degrees.to_radians().cos()) / 2.0;
    for (options, stored, channel, expected) in [
        ("", Stored::L16, 0, cosine(30.0)),
        (" --bits 8", Stored::L8, 0, cosine(30.0)),
        (" --alpha", Stored::Rgba16, 3, cosine(30.0)),
        (" --alpha --bits 8", Stored::Rgba8, 3, cosine(30.0)),
        (" --linear-angle", Stored::L16, 0, 30.0 / 180.0),
        (" --angles 30,120,150", Stored::L16, 0, cosine(60.0)),
    ] {
        let map = folder.map(&format!("1.png 2.png 3.png{options}"));
        assert_eq!(
            (map.color(), map.width() as usize, map.height() as usize),
            (stored, WIDTH, HEIGHT)
        );
        assert!(
            (row(&map, channel)[18] - expected).abs() < 0.004,
            "{options}"
        );
    }
}

#[test]
fn numbered_masks_are_taken_in_order_and_others_as_given() {
    let folder = Folder::with_masks(11);
    let expected =
        folder.map("1.png 2.png 3.png 4.png 5.png 6.png 7.png 8.png 9.png 10.png 11.png");
    assert_eq!(
        folder.map("1.png 10.png 11.png 2.png 3.png 4.png 5.png 6.png 7.png 8.png 9.png"),
        expected
    );
    for stray in ["._1.png", "1.png.meta"] {
        fs::write(folder.path(stray), "not a mask").unwrap();
    }
    assert_eq!(folder.map("."), expected);

    let expected = folder.map("1.png 4.png 11.png --angles 0,50,180");
    let (map, printed) = folder.try_map("11.png 4.png 1.png --angles 180,50,0");
    assert_eq!(map, expected);
    assert_has(&printed.out, &["nearest the front in 1.png"]);
    for (name, index) in [("front.png", 0), ("側面.PNG", 3), ("back.png", 10)] {
        folder.save_grey(name, &mask(index, 11));
    }
    assert_eq!(
        folder.map("front.png 側面.PNG back.png --angles 0,50,180"),
        expected
    );
    assert_eq!(
        folder.map("back.png 側面.PNG front.png"),
        folder.map("1.png 4.png 11.png")
    );
}

#[test]
fn angles_are_read_as_people_type_them() {
    let folder = Folder::with_masks(3);
    let expected = folder.map(". --angles 0,22.5,180");
    for angles in [
        "0,␣22.5,␣180,",
        "0␣22.5␣180",
        "0°,22.5°,180°",
        "0、22.5，180",
        "0,\u{3000}22.5,\u{a0}180\n",
    ] {
        assert!(
            folder.map(&format!(". --angles {angles}")) == expected,
            "{angles}"
        );
    }
    let warning = folder.try_map(". --angles 0,1.57,3.14").1.err;
    assert_has(&warning, &["not radians"]);
    for angles in ["0 90 180", "0, 90, 180", "0;22,5;180"] {
        let line = format!("face-map . -o out/map.png --angles {angles}");
        folder.refuses(&line, "with commas and no spaces");
    }
}

#[test]
fn earlier_results_in_the_masks_folder_are_not_masks() {
    let folder = Folder::with_masks(11);
    let expected = folder.map(".");
    let glob =
        "1.png 10.png 11.png 2.png 3.png 4.png 5.png 6.png 7.png 8.png 9.png map.png strip.png";
    for masks in [".", ".", glob] {
        let line = format!("face-map {masks} -o map.png --strip strip.png");
        assert_eq!(folder.run(&line).err, "");
        assert!(folder.image("map.png") == expected);
    }
    let (map, printed) = folder.try_map(".");
    assert!(map == expected);
    assert_eq!(printed.err.matches("so it is left out").count(), 2);
    let warning = folder.try_map("1.png map.png 11.png").1.err;
    assert_has(&warning, &["map.png was written by Inkhull, but is used"]);
}

#[test]
fn masks_give_the_same_map_however_they_are_saved() {
    use BitDepth::*;
    use ColorType::*;
    let folder = Folder::new();
    let map_of = |color: ColorType,
                  depth: BitDepth,
                  hard: bool,
                  options: &str,
                  samples: &dyn Fn(&[u8]) -> Vec<u8>| {
        for index in 0..5 {
            let mut grey = mask(index, 5);
            if hard {
                grey.iter_mut().for_each(|grey| *grey = *grey / 128 * 255);
            }
            folder.save(&format!("{index}.png"), &samples(&grey), color, depth);
        }
        folder.map(&format!(".{options}"))
    };

    let expected = map_of(Grayscale, Eight, false, "", &<[u8]>::to_vec);
    for depth in [Eight, Sixteen] {
        type Pixel = fn(u8) -> Vec<u8>;
        let layouts: [(ColorType, &str, Pixel); 6] = [
            (Grayscale, "", |grey| vec![grey]),
            (GrayscaleAlpha, "", |grey| vec![grey, 255]),
            (Rgb, "", |grey| vec![grey; 3]),
            (Rgba, "", |grey| vec![grey, grey, grey, 255]),
            (Rgba, "", |grey| vec![255, 255, 255, grey]),
            (Rgba, " --transparency lit", |grey| {
                vec![0, 0, 0, 255 - grey]
            }),
        ];
        for (color, options, pixel) in layouts {
            let widen = |sample: u8| vec![sample; depth as usize / 8];
            let samples = |grey: &[u8]| {
                grey.iter()
                    .copied()
                    .flat_map(pixel)
                    .flat_map(widen)
                    .collect()
            };
            assert!(
                map_of(color, depth, false, options, &samples) == expected,
                "{color:?} {depth:?}"
            );
        }
    }
    assert!(
        map_of(Indexed, Eight, false, "", &|grey| grey
            .iter()
            .map(|grey| !grey)
            .collect())
            == expected
    );

    let expected = map_of(Grayscale, Eight, true, "", &<[u8]>::to_vec);
    for (depth, color) in [One, Two, Four]
        .into_iter()
        .flat_map(|depth| [(depth, Grayscale), (depth, Indexed)])
    {
        let bits = depth as usize;
        let pack = |byte: &[u8]| {
            byte.iter()
                .fold(0, |packed, grey| packed << bits | grey >> (8 - bits))
        };
        let flip = if color == Indexed { 255 } else { 0 };
        let samples = |grey: &[u8]| {
            grey.chunks(8 / bits)
                .map(|byte| pack(byte) ^ flip)
                .collect()
        };
        assert!(
            map_of(color, depth, true, "", &samples) == expected,
            "{color:?} {depth:?}"
        );
    }
}

#[test]
fn masks_that_are_not_nested_get_a_warning_with_the_pair_the_count_and_the_place() {
    let folder = Folder::with_masks(4);
    let mut stray = mask(2, 4);
    stray[7 * WIDTH + 10..][..3].fill(255);
    folder.save_grey("3.png", &stray);
    for masks in ["1.png 2.png 3.png 4.png", "4.png 3.png 2.png 1.png"] {
        let warning = folder.try_map(masks).1.err;
        assert_eq!(warning.lines().count(), 1);
        let texels = "3 texels are lit in 3.png but dark in 2.png";
        assert_has(&warning, &["warning: ", texels, "(11, 7)"]);
    }
}

#[test]
fn the_strip_shows_the_light_going_round_and_mirrors_the_far_side() {
    let folder = Folder::with_masks(3);
    for options in ["", " --linear-angle --bits 8 --alpha"] {
        folder.map(&format!(". --strip out/strip.png{options}"));
        let strip = folder.image("out/strip.png").into_rgb8();
        let (width, height) = (strip.width() / 6, strip.height() / 2);
        let lit = |frame: u32| -> Vec<bool> {
            (0..width)
                .map(|x| strip[(frame % 6 * width + x, frame / 6 * height + 128)][0] > 230)
                .collect()
        };
        let share = |frame: u32| lit(frame).iter().filter(|&&lit| lit).count() as f32 / 240.0;
        assert_eq!([share(0), share(6)], [1.0, 0.0]);
        assert!((share(3) - 64.0 / 120.0).abs() < 0.01 && lit(3)[240] && !lit(3)[16]);
        assert!(lit(3).iter().eq(lit(9).iter().rev()));
    }
}

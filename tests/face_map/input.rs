//! How pixels are read, and what is refused.

use inkhull::face_map::{Builder, Curve, Format, Mask, Transparency};
use inkhull::{Error, ErrorKind};

use crate::{Series, face, samples};

/// The map of `series` with each grey value rewritten by `pixel`.
fn repainted<const N: usize>(
    series: &Series,
    transparency: Transparency,
    pixel: impl Fn(u8) -> [u8; N],
) -> Result<Vec<u16>, Error> {
    let mut builder = Builder::new(series.masks.len(), None, transparency)?;
    for (index, mask) in series.masks.iter().enumerate() {
        let pixels: Vec<u8> = mask.iter().flat_map(|&grey| pixel(grey)).collect();
        builder.add(Mask {
            pixels: &pixels,
            channels: N,
            ..series.mask(index)
        })?;
    }
    let mut bytes = vec![0; 2 * series.width * series.height];
    builder.write(Format::Grey16, Curve::Cosine, &mut bytes)?;
    Ok(samples(&bytes))
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn every_pixel_layout_gives_the_same_map() {
    use Transparency::{Auto, Lit};
    let series = face([130, 70]);
    let expected = Ok(series.map(None).0);
    assert_eq!(repainted(&series, Auto, |grey| [grey, 255]), expected);
    assert_eq!(repainted(&series, Auto, |grey| [grey; 3]), expected);
    assert_eq!(
        repainted(&series, Lit, |grey| [grey, grey, grey, 255]),
        expected
    );
    assert_eq!(
        repainted(&series, Auto, |grey| [255, 255, 255, grey]),
        expected
    );
    assert_eq!(repainted(&series, Lit, |grey| [0, 255 - grey]), expected);
}

#[test]
fn series_that_could_only_give_a_wrong_map_are_refused() {
    let series = face([130, 70]);
    assert_refused(
        repainted(&series, Transparency::Auto, |grey| [0, 0, 0, 255 - grey]),
        "set transparency to lit",
    );
    assert_refused(
        repainted(&series, Transparency::Auto, |grey| [grey, 0, 0]),
        "no mask has a lit texel",
    );

    let mut out = vec![7; 130 * 70];
    let backward = series.builder(Some(&[180.0, 150.0, 120.0, 90.0, 60.0, 30.0, 0.0]));
    assert_refused(
        backward.write(Format::Grey8, Curve::Cosine, &mut out),
        "opposite order",
    );
    assert!(out.iter().all(|&byte| byte == 7));
}

#[test]
fn bad_counts_and_angles_are_refused() {
    let new =
        |count: usize, angles: Option<&[f32]>| Builder::new(count, angles, Transparency::Auto);
    for count in [0, 1, 65] {
        assert_refused(new(count, None), "2 to 64 masks");
    }
    assert_refused(new(3, Some(&[0.0, 90.0])), "3 masks but 2 angles");
    for angle in [-1.0, 181.0, f32::NAN] {
        assert_refused(new(2, Some(&[0.0, angle])), "outside 0 to 180");
    }
    assert_refused(new(3, Some(&[0.0, 90.0, 45.0])), "45 follows 90");
    assert_refused(new(2, Some(&[30.0, 30.0])), "30 follows 30");
}

#[test]
fn a_refused_mask_leaves_the_builder_as_it_was() {
    let series = face([130, 70]);
    let mut builder = Builder::new(7, None, Transparency::Auto).unwrap();
    let mut out = vec![0; 2 * 130 * 70];
    for index in 0..7 {
        assert_refused(
            builder.write(Format::Grey16, Curve::Cosine, &mut out),
            "of the 7 masks",
        );
        let mask = series.mask(index);
        let mut refuses = |[width, height]: [usize; 2], channels: usize, words: &str| {
            let wrong = Mask {
                width,
                height,
                channels,
                ..mask
            };
            assert_refused(builder.add(wrong), words);
        };
        refuses([8193, 70], 1, "the limit is 8192");
        refuses([130, 0], 1, "no texels");
        refuses([130, 70], 5, "channels is 5");
        refuses([130, 70], 3, "9100 bytes");
        if index > 0 {
            refuses([70, 130], 1, "but the first is 130 x 70");
        }
        builder.add(mask).unwrap();
    }
    assert_refused(builder.add(series.mask(0)), "already");
    assert_refused(
        builder.write(Format::Grey8, Curve::Cosine, &mut out),
        "needs 9100",
    );
    builder
        .write(Format::Grey16, Curve::Cosine, &mut out)
        .unwrap();
    assert_eq!(samples(&out), series.map(None).0);
}

#[test]
fn a_large_dithered_mask_is_refused() {
    let pixels = [[0, 255].repeat(2048), [255, 0].repeat(2048)]
        .concat()
        .repeat(2048);
    let mut builder = Builder::new(2, None, Transparency::Auto).unwrap();
    let error = builder
        .add(Mask {
            pixels: &pixels,
            width: 4096,
            height: 4096,
            channels: 1,
        })
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn the_longest_side_is_measured_without_overflow() {
    for size in [[8192, 3], [3, 8192]] {
        let along = |x: f64, y: f64| if size[0] > 3 { x } else { y };
        let series = Series::paint(size, 2, |mask, x, y| along(x, y) - [1.0, 8191.0][mask]);
        let map = samples(&series.bytes(None, Format::Grey16, Curve::Angle).0);
        for ((x, y), value) in crate::centres(size[0], size[1]).zip(map) {
            let truth = ((along(x, y) - 1.0) / 8190.0).clamp(0.0, 1.0);
            assert!(
                (f64::from(value) - 65535.0 * truth).abs() <= 1.0,
                "at {x}, {y}"
            );
        }
    }
}

//! `face-map` on painted masks.

mod folders;
mod refusals;
mod results;

use std::fs;

use image::DynamicImage;
use inkhull_testkit::corpus;
use png::{BitDepth, ColorType};

use crate::program::{Folder, Printed, word};

const WIDTH: usize = 120;
const HEIGHT: usize = 40;

impl Folder {
    /// With `1.png`, `2.png` and so on, from all white to all black.
    pub fn with_masks(count: usize) -> Self {
        let folder = Self::new();
        for index in 0..count {
            folder.save_grey(&format!("{}.png", index + 1), &mask(index, count));
        }
        folder
    }

    fn save_grey(&self, name: &str, pixels: &[u8]) {
        self.save(name, pixels, ColorType::Grayscale, BitDepth::Eight);
    }

    fn save(&self, name: &str, samples: &[u8], color: ColorType, depth: BitDepth) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut encoder =
            png::Encoder::new(fs::File::create(path).unwrap(), WIDTH as u32, HEIGHT as u32);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        if color == ColorType::Indexed {
            // From white down to black, so that an index is not its brightness.
            let last = (1 << depth as u32) - 1;
            let palette: Vec<u8> = (0..=last)
                .flat_map(|index| [(255 - index * 255 / last) as u8; 3])
                .collect();
            encoder.set_palette(palette);
        }
        encoder
            .write_header()
            .unwrap()
            .write_image_data(samples)
            .unwrap();
    }

    /// The map of a run that must succeed, and what it printed.
    #[track_caller]
    fn try_map(&self, arguments: &str) -> (DynamicImage, Printed) {
        fs::create_dir_all(self.path("out")).unwrap();
        let printed = self.run(&format!("face-map {arguments} -o out/map.png"));
        (self.image("out/map.png"), printed)
    }

    /// The map of a run that must succeed without a warning.
    #[track_caller]
    fn map(&self, arguments: &str) -> DynamicImage {
        let (map, printed) = self.try_map(arguments);
        assert_eq!(printed.err, "");
        map
    }
}

/// An upright, anti-aliased edge that crosses the image from left to right, unevenly.
fn mask(index: usize, count: usize) -> Vec<u8> {
    let edge = WIDTH as f32 * (index as f32 / (count - 1) as f32).powf(1.1);
    let row: Vec<u8> = (0..WIDTH)
        .map(|x| (255.0 * (x as f32 + 1.0 - edge)).round() as u8)
        .collect();
    row.repeat(HEIGHT)
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_thresholding_the_map_gives_each_painted_mask_back() {
    for (series, count) in [("face", 9), ("shapes", 3)] {
        let source = corpus::folder().join("../masks").join(series);
        let masks = fs::read_dir(&source).unwrap();
        let mut masks = Vec::from_iter(masks.map(|entry| entry.unwrap().path()));
        masks.sort();
        assert_eq!(masks.len(), count);
        let map = Folder::new().try_map(&word(&source)).0.into_luma16();

        // The last file is the frontal light.
        for (step, path) in masks.iter().rev().enumerate() {
            let threshold =
                (1.0 - (std::f64::consts::PI * step as f64 / (count - 1) as f64).cos()) / 2.0;
            let mask = image::open(path).unwrap().into_luma8();
            let lit = |x: u32, y: u32| mask.get_pixel_checked(x, y).map(|pixel| pixel[0] >= 128);
            for (x, y, value) in map.enumerate_pixels() {
                let shaded = Some(value[0] > 0 && f64::from(value[0]) / 65535.0 >= threshold);
                if shaded != lit(x, y) {
                    let around = [
                        lit(x.wrapping_sub(1), y),
                        lit(x + 1, y),
                        lit(x, y.wrapping_sub(1)),
                        lit(x, y + 1),
                    ];
                    assert!(
                        around.contains(&shaded),
                        "{} at {x}, {y} is not on an edge",
                        path.display()
                    );
                }
            }
        }
    }
}

//! Any series of masks, stored map or list of files, through the C ABI, gives a result or a message.

#![no_main]

use std::ptr::{null, null_mut};

use inkhull_fuzz::*;
use inkhull_testkit::abi::succeeded;
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let input = &mut Unstructured::new(bytes);
    let runs = [make_map, make_map, make_map, from_texels, order, check_uvs];
    let run = input.choose(&runs).expect("several to choose from");
    run(input).expect("input that has run out reads as zeros");
});

/// For each format, and for one that does not exist.
const TEXEL_BYTES: [usize; 5] = [2, 1, 8, 4, 1];

fn info(input: &mut Unstructured, [width, height]: [u32; 2]) -> Result<Info> {
    let (layout, repeats) = (input.int_in_range(0..=3)?, input.int_in_range(0..=1)?);
    Ok([32, width, height, layout, input.arbitrary()?, repeats, 0, 0])
}

/// Runs of one value, as paint makes them.
fn pixels(input: &mut Unstructured, len: usize) -> Result<Vec<u8>> {
    let mut pixels = Vec::new();
    while pixels.len() < len && !input.is_empty() {
        let (value, run): (u8, u8) = input.arbitrary()?;
        pixels.resize(pixels.len() + 1 + usize::from(run), value);
    }
    pixels.resize(len, 0);
    pixels.shrink_to_fit();
    Ok(pixels)
}

fn make_map(input: &mut Unstructured) -> Result<()> {
    let count = input.int_in_range(0..=6)?;
    let mut angles = None;
    if input.arbitrary()? {
        let mut angle = |_| {
            Ok(match input.arbitrary::<u8>()? {
                degrees @ ..=180 => degrees.into(),
                _ => input.arbitrary()?,
            })
        };
        angles = Some((0..count).map(&mut angle).collect::<Result<Vec<f32>>>()?);
    }
    let angles = angles.as_deref().map_or(null(), <[f32]>::as_ptr);
    let transparency = input.int_in_range(0..=3)?;
    let options = Options([size_of::<Options>() as u32, count, transparency], angles);
    let (format, curve) = (input.int_in_range(0..=4)?, input.int_in_range(0..=2)?);
    let [width, height] = [input.int_in_range(0..=140)?, input.int_in_range(0..=20)?];
    let texels = (width * height) as usize;
    let mut map = null_mut();
    // SAFETY: the angles are null, or one for each mask.
    if !succeeded(unsafe { inkhull_face_map_create(&options, &mut map) }) {
        return Ok(());
    }

    let threshold = 128 ^ input.int_in_range(0..=300)?;
    // SAFETY: the map is live.
    let is_set = succeeded(unsafe { inkhull_face_map_set_threshold(map, threshold) });
    let threshold = if is_set { threshold } else { 128 };

    // In how many masks each texel is lit, while that is plain to see.
    let mut lit = Some(vec![0; texels]);
    for _ in 0..count {
        let channels = input.int_in_range(1..=5)?;
        let pixels = pixels(input, texels * channels as usize)?;
        // SAFETY: the map is live, and the pixels are as many as said.
        succeeded(unsafe {
            inkhull_face_map_add_mask(map, pixels.as_ptr(), width, height, channels)
        });
        lit = lit.filter(|_| channels == 1);
        for (masks, pixel) in lit.iter_mut().flatten().zip(pixels) {
            *masks += u32::from(u32::from(pixel) >= threshold);
        }
    }
    let texel_bytes = TEXEL_BYTES[format as usize];
    let mut out = vec![0xa5; texels * texel_bytes];
    let mut report = [0u32; 3 + 63 * 4];
    report[0] = size_of_val(&report) as u32;
    let (info, right) = (
        info(input, [width, height])?,
        *input.choose(&[null_mut(), map])?,
    );
    // SAFETY: the map is live until it is destroyed, and the outputs are as long as said.
    let written = unsafe {
        // The second texture is painted over the first.
        let [mut base, mut over] = [null_mut(); 2];
        let status = inkhull_face_texture_from_masks(map, right, null_mut(), &info, &mut base);
        if succeeded(status) {
            let status = inkhull_face_texture_from_masks(map, null_mut(), base, &info, &mut over);
            finish(input, status, over)?;
            finish(input, inkhull_face_texture_info(base, &mut [32; 8]), base)?;
        }
        let (to, report) = (out.as_mut_ptr(), report.as_mut_ptr());
        let status = inkhull_face_map_write(map, format, curve, to, out.len(), report);
        inkhull_face_map_destroy(map);
        succeeded(status)
    };
    assert!(written || out.iter().all(|&byte| byte == 0xa5));
    for (texel, &masks) in out
        .chunks(texel_bytes)
        .zip(lit.iter().flatten())
        .filter(|_| written)
    {
        assert_eq!(texel.iter().all(|&byte| byte == 0), masks == 0);
        assert_eq!(texel.iter().all(|&byte| byte == 255), masks == count);
    }
    Ok(())
}

fn check_uvs(input: &mut Unstructured) -> Result<()> {
    let vertices: Vec<([f32; 3], [f32; 2])> = input.arbitrary()?;
    let indices: Vec<u8> = input.arbitrary()?;
    let (positions, uvs): (Vec<[f32; 3]>, Vec<[f32; 2]>) = vertices.into_iter().unzip();
    let indices: Vec<u32> = indices.into_iter().map(u32::from).collect();
    let [count, corners] = [uvs.len(), indices.len()].map(|count| count as u32);
    let (positions, uvs, indices) = (positions.as_ptr(), uvs.as_ptr(), indices.as_ptr());
    // SAFETY: each array is as long as said.
    succeeded(unsafe {
        inkhull_face_map_uvs_stacked(positions, uvs, count, indices, corners, &mut 0)
    });
    Ok(())
}

fn from_texels(input: &mut Unstructured) -> Result<()> {
    let size @ [width, height] = [input.int_in_range(0..=20)?, input.int_in_range(0..=5)?];
    let (info, mut texture) = (info(input, size)?, null_mut());
    let (format, curve) = (input.int_in_range(0..=4)?, input.int_in_range(0..=2)?);
    let mut texels = vec![0; (width * height) as usize * TEXEL_BYTES[format as usize]];
    input.fill_buffer(&mut texels)?;
    // SAFETY: the texels are as many as `info` says.
    unsafe {
        let status = inkhull_face_texture_read(texels.as_ptr(), format, curve, &info, &mut texture);
        finish(input, status, texture)
    }
}

/// No file is taken twice.
fn order(input: &mut Unstructured) -> Result<()> {
    let (mut names, mut surveys, mut files) = (Vec::new(), [[0; 256]; 12], Vec::new());
    for survey in &mut surveys[..input.int_in_range(0..=12)?] {
        let pixels: [u8; 8] = input.arbitrary()?;
        let (channels, clear) = (input.int_in_range(1..=4)?, input.int_in_range(0..=3)?);
        // SAFETY: the pixels are no fewer than said.
        let status = unsafe {
            inkhull_face_map_survey(pixels.as_ptr(), 8 / channels, 1, channels, clear, survey)
        };
        let survey = if succeeded(status) {
            survey.as_ptr()
        } else {
            null()
        };
        names.push(c_string(input)?);
        files.push(File(
            names[files.len()].as_ptr(),
            survey,
            input.int_in_range(0..=1)?,
        ));
    }
    let mut series = [0u32; 3 + 128 + 512];
    series[0] = size_of_val(&series) as u32;
    let (count, is_folder) = (files.len() as u32, input.int_in_range(0..=1)?);
    // SAFETY: the files are as many as said, and `series` is as large as its struct.
    let status =
        unsafe { inkhull_face_map_order(files.as_ptr(), count, is_folder, series.as_mut_ptr()) };
    if succeeded(status) {
        let mut order = [&series[3..][..series[2] as usize], &[count]].concat();
        order.sort_unstable();
        assert!(order.is_sorted_by(|a, b| a < b) && order.last() == Some(&count));
        assert!((1..256).contains(&series[1]));
    }
    Ok(())
}

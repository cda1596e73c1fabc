//! The face map's C ABI, which two fuzzers call, declared as a foreign caller would.

use std::ffi::{CString, c_char, c_void};

use inkhull_testkit::abi::{OK, succeeded};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// `InkhullFaceModel`.
#[repr(C)]
pub struct Model {
    /// Its size, then the vertices, triangles and materials.
    pub counts: [u32; 4],
    /// Positions, UVs and head weights.
    pub vertices: [*const f32; 3],
    /// Indices and materials.
    pub triangles: [*const u32; 2],
    pub names: *const *const c_char,
    pub axes: [[f32; 3]; 2],
    pub left_handed: u32,
}

/// `InkhullFaceShape`: size, width, height, roundness, nose and lilToon.
#[repr(C)]
pub struct Shape(pub [u32; 3], pub [f32; 2], pub u32);

/// `InkhullFaceFile`: name, survey and label.
#[repr(C)]
pub struct File(pub *const c_char, pub *const u32, pub u32);

/// `InkhullFaceTextureInfo`: size, width, height, layout, the mirror center's bits, and flags.
pub type Info = [u32; 8];
/// A map that is being built, or a texture.
pub type Handle = *mut c_void;

/// `InkhullFaceMapOptions`: size, mask count, transparency and angles.
#[repr(C)]
pub struct Options(pub [u32; 3], pub *const f32);

/// Declares functions that return a status, by the types of their arguments.
macro_rules! entry_points {
    ($($name:ident($($argument:ty),*);)*) => {
        unsafe extern "C" {
            $(pub fn $name($(_: $argument),*) -> i32;)*
        }
    };
}

entry_points! {
    inkhull_face_find(&Model, &mut u32);
    inkhull_face_map_create(&Options, &mut Handle);
    inkhull_face_map_set_threshold(Handle, u32);
    inkhull_face_map_add_mask(Handle, *const u8, u32, u32, u32);
    inkhull_face_map_write(Handle, u32, u32, *mut u8, usize, *mut u32);
    inkhull_face_map_survey(*const u8, u32, u32, u32, u32, &mut [u32; 256]);
    inkhull_face_map_order(*const File, u32, u32, *mut u32);
    inkhull_face_map_uvs_stacked(*const [f32; 3], *const [f32; 2], u32, *const u32, u32, &mut u32);
    inkhull_face_texture_from_model(&Model, u32, &Shape, &mut Handle);
    inkhull_face_texture_from_masks(Handle, Handle, Handle, &Info, &mut Handle);
    inkhull_face_texture_read(*const u8, u32, u32, &Info, &mut Handle);
    inkhull_face_texture_info(Handle, &mut Info);
    inkhull_face_texture_write(Handle, u32, u32, *mut u8, usize);
    inkhull_face_texture_write_face_mask(Handle, *mut u8, usize);
    inkhull_face_texture_write_mask(Handle, u32, f32, *mut u8, usize);
}

unsafe extern "C" {
    pub fn inkhull_face_map_destroy(map: Handle);
    fn inkhull_face_texture_destroy(texture: Handle);
}

pub fn c_string(input: &mut Unstructured) -> Result<CString> {
    let words = [
        "1", "0", "９", ".", "-", " ", "face", "顔", ".png", ".jpg", ".tga",
    ];
    let mut text = Vec::new();
    for _ in 0..input.int_in_range(0..=6)? {
        let byte: u8 = input.arbitrary()?;
        text.extend(
            words
                .get(usize::from(byte % 12))
                .map_or(&[byte][..], |it| it.as_bytes()),
        );
    }
    Ok(CString::new(text).expect("no zero, which reads as a word"))
}

/// Whatever was made can be written in every way, and a later mask has no more light.
///
/// # Safety
/// `texture` is null or live. It is destroyed.
pub unsafe fn finish(input: &mut Unstructured, status: i32, texture: Handle) -> Result<()> {
    assert_eq!(succeeded(status), !texture.is_null());
    if texture.is_null() {
        return Ok(());
    }
    let ((side, degrees), mut info) = (input.arbitrary()?, [32; 8]);
    // SAFETY: the texture is live until it is destroyed, and the outputs are as long as said.
    unsafe {
        assert_eq!(inkhull_face_texture_info(texture, &mut info), OK);
        let count = (info[1] * info[2]) as usize;
        let [mut map, mut early, mut late] = [8, 1, 1].map(|bytes| vec![0; bytes * count]);
        let mask = |degrees: f32, out: &mut [u8]| {
            inkhull_face_texture_write_mask(texture, side, degrees, out.as_mut_ptr(), count)
        };
        succeeded(mask(degrees, &mut early));
        let statuses = [
            inkhull_face_texture_write(texture, 2, 0, map.as_mut_ptr(), map.len()),
            inkhull_face_texture_write_face_mask(texture, early.as_mut_ptr(), count),
            mask(45.0, &mut early),
            mask(90.0, &mut late),
        ];
        inkhull_face_texture_destroy(texture);
        assert_eq!(statuses, [OK; 4]);
        assert!(early.iter().zip(late).all(|(&early, late)| early >= late));
    }
    Ok(())
}

//! The sample as files that Unity imports, each with its import settings.

use std::fmt::Write;

use anyhow::{Context, Result};
use png::{BitDepth, ColorType};

use crate::masks::{MASK_SIDE, face_map, masks};
use crate::{ALBEDO_SIDE, Piece};

/// Users' scenes refer to the assets by GUID, so an asset's number must never change.
#[derive(Clone, Copy)]
enum Asset {
    Model,
    Map,
    Library,
    Albedo(usize),
    Material(usize),
    Mask(usize),
}

impl Asset {
    fn guid(self) -> String {
        let number = match self {
            Self::Model => 0,
            Self::Map => 1,
            Self::Library => 2,
            Self::Albedo(piece) => 0x10 + piece,
            Self::Material(piece) => 0x20 + piece,
            Self::Mask(index) => 0x30 + index,
        };
        format!("7c1e5ad2b94f4e03a6d8f05b3e92c7{number:02x}")
    }
}

pub fn files(pieces: &[Piece]) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    let mut add = |name: &str, bytes: Vec<u8>, asset: Asset| {
        let importer = match asset {
            Asset::Model => &model_importer(pieces)?,
            Asset::Library => "DefaultImporter:\n  externalObjects: {}\n",
            Asset::Material(_) => {
                "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n"
            }
            texture => &texture_importer(texture),
        };
        let guid = asset.guid();
        let meta = format!(
            "fileFormatVersion: 2\nguid: {guid}\n{importer}  userData: \n  assetBundleName: \n  assetBundleVariant: \n"
        );
        files.extend([(format!("{name}.meta"), meta.into()), (name.into(), bytes)]);
        anyhow::Ok(())
    };
    add("Head.obj", obj(pieces)?.into(), Asset::Model)?;
    let map: Vec<u8> = face_map()?.into_iter().flat_map(u16::to_be_bytes).collect();
    let map = png(&map, MASK_SIDE, ColorType::Grayscale, BitDepth::Sixteen)?;
    add("FaceMap.png", map, Asset::Map)?;
    for (at, mask) in masks().iter().enumerate() {
        let mask = png(mask, MASK_SIDE, ColorType::Grayscale, BitDepth::Eight)?;
        add(&format!("Masks/{}.png", at + 1), mask, Asset::Mask(at))?;
    }
    let mut library = String::new();
    for (at, piece @ Piece { name, .. }) in pieces.iter().enumerate() {
        let albedo = png(&piece.albedo, ALBEDO_SIDE, ColorType::Rgb, BitDepth::Eight)?;
        add(&format!("{name}.png"), albedo, Asset::Albedo(at))?;
        let material = material(piece, at)?.into();
        add(&format!("{name}.mat"), material, Asset::Material(at))?;
        writeln!(library, "newmtl {name}\nKd 1 1 1\nmap_Kd {name}.png")?;
    }
    add("Head.mtl", library.into(), Asset::Library)?;
    Ok(files)
}

fn png(samples: &[u8], side: usize, color: ColorType, depth: BitDepth) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side as u32, side as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header()?.write_image_data(samples)?;
    Ok(bytes)
}

/// OBJ is right-handed: Unity negates X and reverses each triangle on import, so this does too.
fn obj(pieces: &[Piece]) -> Result<String> {
    let mut text = "mtllib Head.mtl\n".to_owned();
    let mut first = 1;
    for Piece { name, part, .. } in pieces {
        for (([x, y, z], [nx, ny, nz]), [u, v]) in
            part.positions.iter().zip(&part.normals).zip(&part.uvs)
        {
            writeln!(
                text,
                "v {:.5} {y:.5} {z:.5}\nvn {:.3} {ny:.3} {nz:.3}\nvt {u:.4} {v:.4}",
                -x, -nx
            )?;
        }
        writeln!(text, "g {name}\nusemtl {name}")?;
        for triangle in part.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| first + index as usize);
            writeln!(text, "f {a}/{a}/{a} {c}/{c}/{c} {b}/{b}/{b}")?;
        }
        first += part.positions.len();
    }
    Ok(text)
}

fn model_importer(pieces: &[Piece]) -> Result<String> {
    let mut text = "ModelImporter:\n  serializedVersion: 21300\n  externalObjects:\n".to_owned();
    for (index, piece) in pieces.iter().enumerate() {
        let (name, guid) = (piece.name, Asset::Material(index).guid());
        write!(
            text,
            "  - first:
      type: UnityEngine:Material
      assembly: UnityEngine.CoreModule
      name: {name}
    second: {{fileID: 2100000, guid: {guid}, type: 2}}
"
        )?;
    }
    Ok(text
        + "  materials:
    materialImportMode: 1
    materialLocation: 1
  meshes:
    globalScale: 1
    meshCompression: 0
  tangentSpace:
    normalImportMode: 0
    tangentImportMode: 3
  animationType: 0
")
}

/// The map is linear, clamped, uncompressed R16 (format 9) with no mipmaps. The rest is colour.
fn texture_importer(asset: Asset) -> String {
    let (color, format) = if matches!(asset, Asset::Map) {
        (0, 9)
    } else {
        (1, -1)
    };
    format!(
        "TextureImporter:
  externalObjects: {{}}
  serializedVersion: 11
  mipmaps:
    enableMipMap: {color}
    sRGBTexture: {color}
  maxTextureSize: 2048
  textureSettings:
    serializedVersion: 2
    filterMode: 1
    wrapU: 1
    wrapV: 1
  textureType: 0
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 2048
    textureFormat: {format}
    textureCompression: 0
    overridden: 0
"
    )
}

fn material(piece: &Piece, index: usize) -> Result<String> {
    let meta = crate::package().join(format!("Shaders/{}.shader.meta", piece.shader));
    let meta = std::fs::read_to_string(&meta)
        .with_context(|| format!("cannot read {}", meta.display()))?;
    let shader = meta
        .lines()
        .find_map(|line| line.strip_prefix("guid: "))
        .context("the shader has no GUID")?;
    let mut text = format!(
        "%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  serializedVersion: 6
  m_ObjectHideFlags: 0
  m_Name: {}
  m_Shader: {{fileID: 4800000, guid: {shader}, type: 3}}
  m_CustomRenderQueue: -1
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
",
        piece.name
    );
    let map = (piece.shader == "Face").then_some(("_FaceMap", Asset::Map));
    for (name, texture) in std::iter::once(("_BaseMap", Asset::Albedo(index))).chain(map) {
        let guid = texture.guid();
        text += &format!(
            "    - {name}:
        m_Texture: {{fileID: 2800000, guid: {guid}, type: 3}}
        m_Scale: {{x: 1, y: 1}}
        m_Offset: {{x: 0, y: 0}}\n"
        );
    }
    writeln!(text, "    m_Floats:")?;
    for (name, value) in piece.floats {
        writeln!(text, "    - {name}: {value}")?;
    }
    writeln!(text, "    m_Colors:")?;
    for (name, [r, g, b, a]) in piece.colors {
        writeln!(text, "    - {name}: {{r: {r}, g: {g}, b: {b}, a: {a}}}")?;
    }
    Ok(text)
}

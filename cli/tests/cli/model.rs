//! A glTF writer and reader that shares no code with the program's.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Vec3, Vec4};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Model {
    pub json: Value,
    pub bin: Vec<u8>,
}

pub fn number(value: &Value) -> usize {
    value
        .as_u64()
        .unwrap_or_else(|| panic!("{value} is not an index")) as usize
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        BASE64_STANDARD.encode(bytes)
    )
}

/// A GLB of these chunks, which must already be padded.
pub fn glb(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut body = Vec::new();
    for (kind, data) in chunks {
        body.extend([&(data.len() as u32).to_le_bytes(), &kind[..], data].concat());
    }
    [
        b"glTF\x02\0\0\0",
        &(body.len() as u32 + 12).to_le_bytes()[..],
        &body,
    ]
    .concat()
}

impl Model {
    pub fn new() -> Self {
        Self {
            json: json!({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}),
            bin: Vec::new(),
        }
    }

    pub fn push(&mut self, key: &str, item: Value) -> usize {
        let items = [list(&self.json[key]), &[item]].concat();
        self.json[key] = items.into();
        list(&self.json[key]).len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len()});
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.bin.len()}]);
        self.push("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let view = self.view(bytemuck::cast_slice(values.as_flattened()));
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<f64> {
            let column = |i: usize| values.iter().map(move |value| value[i]).reduce(pick);
            (0..N).map(|i| column(i).unwrap().into()).collect()
        };
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let accessor = json!({
            "bufferView": view, "componentType": 5126, "count": values.len(), "type": kind,
            "min": bound(f32::min), "max": bound(f32::max),
        });
        self.push("accessors", accessor)
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(bytemuck::cast_slice(indices));
        self.push("accessors", json!({"bufferView": view, "componentType": 5125, "count": indices.len(), "type": "SCALAR"}))
    }

    /// Components of 1 or 2 bytes. The caller makes a vertex attribute's elements a multiple of 4.
    pub fn integers(&mut self, component: usize, kind: &str, values: &[u32]) -> usize {
        let size = if component <= 5121 { 1 } else { 2 };
        let bytes = values
            .iter()
            .flat_map(|value| value.to_le_bytes().into_iter().take(size));
        let view = self.view(&bytes.collect::<Vec<u8>>());
        let count = values.len() / kind.strip_prefix("VEC").map_or(1, |n| n.parse().unwrap());
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": count, "type": kind}),
        )
    }

    pub fn accessor(&self, index: &Value) -> &Value {
        &self.json["accessors"][number(index)]
    }

    /// Of an indexed list.
    pub fn triangles(&self, primitive: &Value) -> Vec<[usize; 3]> {
        let indices = self.read(&primitive["indices"]);
        indices
            .as_chunks()
            .0
            .iter()
            .map(|corners| corners.map(|i| i.x as usize))
            .collect()
    }

    /// Adds a mesh on a node of the scene.
    pub fn mesh(&mut self, primitives: Value) {
        let mesh = self.push("meshes", json!({"name": "Prop", "primitives": primitives}));
        let node = self.push("nodes", json!({"mesh": mesh}));
        self.json["scenes"][0]["nodes"]
            .as_array_mut()
            .unwrap()
            .push(node.into());
    }

    /// The first primitive of the first mesh.
    pub fn first(&self) -> &Value {
        &self.json["meshes"][0]["primitives"][0]
    }

    pub fn first_mut(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the first primitive an attribute.
    pub fn set<const N: usize>(&mut self, name: &str, values: &[[f32; N]]) {
        self.first_mut()["attributes"][name] = self.floats(values).into();
    }

    /// Takes one away, and returns its accessor.
    pub fn unset(&mut self, name: &str) -> Value {
        let attributes = self.first_mut()["attributes"].as_object_mut().unwrap();
        attributes.remove(name).unwrap()
    }

    /// An attribute of the first primitive.
    pub fn get(&self, name: &str) -> Vec<Vec4> {
        self.read(&self.first()["attributes"][name])
    }

    pub fn positions(&self, primitive: &Value) -> Vec<Vec3> {
        self.vectors(&primitive["attributes"]["POSITION"])
    }

    /// The first primitive's corners, as its index list has them.
    pub fn corners(&self) -> Vec<u32> {
        let indices = self.read(&self.first()["indices"]);
        indices.iter().map(|index| index.x as u32).collect()
    }

    pub fn primitives(&self) -> impl Iterator<Item = &Value> {
        list(&self.json["meshes"])
            .iter()
            .flat_map(|mesh| list(&mesh["primitives"]))
    }

    pub fn text(&self) -> Vec<u8> {
        let mut text = serde_json::to_vec(&self.json).unwrap();
        text.resize(text.len().next_multiple_of(4), b' ');
        text
    }

    pub fn glb(&self) -> Vec<u8> {
        glb(&[(b"JSON", &self.text()), (b"BIN\0", &self.bin)])
    }

    /// A .gltf whose first buffer is at `uri`.
    pub fn gltf(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        serde_json::to_vec_pretty(&json).unwrap()
    }

    pub fn from_glb(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(8)), (&b"glTF"[..], bytes.len()));
        let end = 20 + word(12);
        Self {
            json: serde_json::from_slice(&bytes[20..end]).unwrap(),
            bin: bytes[end + 8..][..word(end)].to_vec(),
        }
    }

    pub fn view_bytes(&self, view: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][number(view)];
        assert_eq!(view["buffer"], 0);
        &self.bin[view["byteOffset"].as_u64().unwrap_or(0) as usize..]
            [..number(&view["byteLength"])]
    }

    /// Element `i` of the data that `owner` locates, padded with zeros to four components.
    fn element(&self, owner: &Value, format: &Value, i: usize) -> Vec4 {
        let width = format["type"]
            .as_str()
            .and_then(|kind| kind.strip_prefix("VEC"))
            .map_or(1, |n| n.parse().unwrap());
        type Read = fn(&[u8]) -> f32;
        let (size, top, read): (usize, f32, Read) = match number(&format["componentType"]) {
            5120 => (1, 127.0, |b| f32::from(b[0] as i8)),
            5121 => (1, 255.0, |b| f32::from(b[0])),
            5122 => (2, 32767.0, |b| f32::from(i16::from_le_bytes([b[0], b[1]]))),
            5123 => (2, 65535.0, |b| f32::from(u16::from_le_bytes([b[0], b[1]]))),
            5125 => (4, 1.0, |b| {
                u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32
            }),
            _ => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
        };
        let mut element = Vec4::ZERO;
        if let Some(view) = owner.get("bufferView") {
            let stride = self.json["bufferViews"][number(view)]
                .get("byteStride")
                .map_or(size * width, number);
            let bytes =
                &self.view_bytes(view)[owner.get("byteOffset").map_or(0, number) + i * stride..];
            (0..width).for_each(|c| element[c] = read(&bytes[c * size..]));
        }
        if format["normalized"] == true {
            element / top
        } else {
            element
        }
    }

    pub fn read(&self, accessor: &Value) -> Vec<Vec4> {
        let accessor = &self.json["accessors"][number(accessor)];
        let mut values: Vec<Vec4> = (0..number(&accessor["count"]))
            .map(|i| self.element(accessor, accessor, i))
            .collect();
        let sparse = &accessor["sparse"];
        for i in 0..sparse.get("count").map_or(0, number) {
            let at = self.element(&sparse["indices"], &sparse["indices"], i).x as usize;
            values[at] = self.element(&sparse["values"], accessor, i);
        }
        values
    }

    pub fn vectors(&self, accessor: &Value) -> Vec<Vec3> {
        self.read(accessor)
            .into_iter()
            .map(Vec4::truncate)
            .collect()
    }

    /// The `even` offsets by the classic decode, as other people's shaders do it, with a morph
    /// target applied in full if one is given.
    pub fn offsets(&self, primitive: &Value, target: Option<&Value>) -> Vec<Vec3> {
        let [normals, tangents, colors] = ["NORMAL", "TANGENT", "COLOR_0"].map(|name| {
            let mut values = self.read(&primitive["attributes"][name]);
            if let Some(deltas) = target.and_then(|target| target.get(name)) {
                values
                    .iter_mut()
                    .zip(self.read(deltas))
                    .for_each(|(value, delta)| *value += delta);
            }
            values
        });
        let offset = |i: usize| {
            let (n, t) = (
                normals[i].truncate().normalize(),
                tangents[i].truncate().normalize(),
            );
            let v = colors[i] * 2.0 - 1.0;
            (t * v.x + n.cross(t) * tangents[i].w * v.y + n * v.z) * 2.0
        };
        (0..colors.len()).map(offset).collect()
    }
}

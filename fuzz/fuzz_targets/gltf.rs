//! Any file given to `bake`, `outline` or `preview` gets a result or a message, and a result can be
//! given again. The seeds have open borders, skins, morphs, and Draco and meshopt streams.

#![no_main]

use inkhull_cli::{bake_bytes, outline_bytes, preview_bytes};
use inkhull_testkit::Random;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use serde_json::{Value, json};

fuzz_target!(|bytes: &[u8]| {
    // One command for each input. A picture costs a hundred bakes, so few files get one.
    let command = match bytes.len() % 64 {
        0 => return drop(preview_bytes(bytes)),
        1..24 => outline_bytes,
        _ => bake_bytes,
    };
    if let Ok(output) = command(bytes) {
        command(&output).expect("our own output");
    }
});

// Changing bytes seldom leaves valid JSON, so most mutations change one value in it instead.
fuzz_mutator!(|bytes: &mut [u8], len: usize, room: usize, seed: u32| {
    let random = &mut Random::new(seed.into());
    if let Ok(mut root) = serde_json::from_slice::<Value>(&bytes[..len])
        && random.below(8) > 0
    {
        let other = descend(&mut root, random).clone();
        mutate(descend(&mut root, random), other, random);
        let text = root.to_string();
        if text.len() <= room {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(bytes, len, room)
});

/// A random part of `value`, most often a leaf.
fn descend<'a>(value: &'a mut Value, random: &mut Random) -> &'a mut Value {
    let len = value
        .as_array()
        .map(Vec::len)
        .or(value.as_object().map(|map| map.len()));
    let Some(len @ 1..) = len.filter(|_| random.below(12) > 0) else {
        return value;
    };
    let child = match value {
        Value::Object(map) => map.values_mut().nth(random.below(len)).unwrap(),
        array => &mut array[random.below(len)],
    };
    descend(child, random)
}

fn mutate(value: &mut Value, other: Value, random: &mut Random) {
    const NUMBERS: [u64; 10] = [
        5120,
        5121,
        5122,
        5123,
        5125,
        5126,
        1 << 28,
        1 << 32,
        1 << 62,
        u64::MAX,
    ];
    const TYPES: [&str; 6] = ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT3", "MAT4"];
    match (random.below(8), value) {
        (0, value) => *value = other,
        (1, value) => {
            *value = json!([null, true, -1, 0.5, 1e39, [], {}, ""])[random.below(8)].take()
        }
        (2..5, Value::Array(items)) if !items.is_empty() => items.push(items[0].clone()),
        (_, Value::Array(items)) => drop(items.pop()),
        (_, Value::Object(map)) => map.retain(|_, _| random.below(4) > 0),
        (_, Value::String(text)) if text.starts_with("data:") && text.is_ascii() => {
            let at = random.below(text.len());
            text.replace_range(at..=at, random.pick(&["A", "/", "f", "w", "B", "Q"]));
        }
        (_, Value::String(text)) => *text = random.pick(&TYPES).into(),
        (2 | 3, value) => *value = random.pick(&NUMBERS).into(),
        (4, value) => *value = random.below(400).into(),
        (_, value) => *value = random.below(12).into(),
    }
}

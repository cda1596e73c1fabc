//! The portable lanes and those of this CPU, each against plain floats and slices.

use std::array::from_fn;

use super::*;

const ODD: [f32; 8] = [
    0.0,
    -0.0,
    1.5,
    -7.0,
    1e-40,
    f32::MAX,
    f32::NEG_INFINITY,
    f32::NAN,
];

fn results<L: Lanes>(a: L, b: L) -> [L; 14] {
    let flag = |mask| L::select(mask, 1.0, 2.0);
    [
        a + b,
        a - b,
        a * b,
        a / b,
        -a,
        a.sqrt(),
        a.abs(),
        a.sign(),
        a.larger(b),
        a.only(a.above(b)),
        flag(a.at_least(b)),
        flag(a.equals(b)),
        flag(a.below(b) | !a.above(0.0)),
        flag(a.below(b) & a.above(0.0)),
    ]
}

fn arithmetic<L: Wide>() {
    let bits = |value: f32| (!value.is_nan()).then_some(value.to_bits());
    for b in ODD {
        for (at, lanes) in results(L::from(ODD), b.into()).into_iter().enumerate() {
            let found: [f32; 8] = lanes.into();
            let expected = ODD.map(|a| bits(results(a, b)[at]));
            assert_eq!(found.map(bits), expected, "result {at} with {b}");
        }
    }
    let numbers = ODD.map(f32::to_bits);
    for b in numbers {
        let (x, y) = (L::Bits::from(numbers), L::Bits::from(b));
        let mixed = ((L::shift_left(x, 3) + y) * x - L::shift_right(x, 5)) ^ y;
        let mix = |a: u32| {
            (a << 3)
                .wrapping_add(b)
                .wrapping_mul(a)
                .wrapping_sub(a >> 5)
                ^ b
        };
        assert_eq!(mixed.into(), numbers.map(mix));
        let lanes = |mask| from_fn(|lane| L::flags(mask) >> lane & 1 == 1);
        assert_eq!(lanes(L::same(x, y)), numbers.map(|a| a == b));
        assert_eq!(lanes(L::reaches(x, b)), numbers.map(|a| a >= b));
    }
}

#[test]
fn every_lane_has_the_bits_of_a_plain_float_or_integer() {
    arithmetic::<Portable>();
    wide!(L => arithmetic::<L>());
}

/// In a build with debug assertions, a read past the end of `items` panics.
fn moves<L: Wide, const N: usize>() {
    for len in 1..40 {
        let items = Vec::from_iter((0..len).map(|at| from_fn::<_, N, _>(|i| (4 * at + i) as f32)));
        let check = |columns: [L; 4], place: &dyn Fn(usize) -> usize| {
            for (lane, row) in L::rows(columns).iter().enumerate() {
                assert_eq!(row[..N], items[place(lane)], "{len} items of {N}");
            }
        };
        for first in 0..len {
            check(load(&items, first), &|lane| (first + lane).min(len - 1));
            let places =
                from_fn(|lane| [0, 1, 2].map(|at| (5 * lane + at) as u32 % (first as u32 + 1)));
            for (at, columns) in gather(&items, &places).into_iter().enumerate() {
                check(columns, &|lane| places[lane][at] as usize);
            }
        }
    }
}

#[test]
fn items_load_right_up_to_the_end_of_their_slice() {
    fn all<L: Wide>() {
        moves::<L, 1>();
        moves::<L, 2>();
        moves::<L, 3>();
        moves::<L, 4>();
    }
    all::<Portable>();
    wide!(L => all::<L>());
}

#[test]
#[should_panic = "out of bounds"]
fn a_place_past_the_end_is_not_read() {
    wide!(L => L::rows(look_up::<L, 3>(&[[0.0; 3]; 20], &[1, u32::MAX], 0)));
}

fn filters<L: Wide>() {
    for (flags, len) in (0..=u8::MAX).zip((1..30).cycle()) {
        let kept = |at: &u32| flags >> (at % 8) & 1 == 1;
        let mut out = vec![0; len];
        let count = filter::<L>(&mut out, |first| {
            let lanes = L::Bits::from(from_fn(|lane| u32::from(kept(&(lane as u32)))));
            (counting::<L>(first), L::same(lanes, 1.into()))
        });
        assert_eq!(out[..count], Vec::from_iter((0..len as u32).filter(kept)));
    }
}

#[test]
fn a_filter_keeps_its_numbers_in_order() {
    filters::<Portable>();
    wide!(L => filters::<L>());
}
